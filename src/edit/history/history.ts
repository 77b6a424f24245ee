import { badArgument, checkKeys, checkWhole, quote } from "../../core/errors.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { Recorder, recorderOf } from "./recorder.ts";
import type { Run } from "./reverts.ts";

/** How to make an {@link EditHistory}. */
export interface EditHistoryOptions {
  /** How many steps it keeps. Default: 1,000. */
  limit?: number | undefined;
  /** Called when a step has been added, undone or redone, and when steps have been forgotten. */
  onChange?: (() => void) | undefined;
}

/** Changes that become one step. Once it has ended, its methods do nothing. */
export interface Transaction {
  /** Ends it, and keeps its changes. With none it makes no step. */
  commit(): void;
  /** Ends it, and takes its changes back. */
  cancel(): void;
  /** Takes its changes back and stays open, as to redraw a shape that is being dragged. */
  reset(): void;
}

interface Step {
  readonly label: string;
  /** The `state` of the map once the step is done. */
  readonly state: number;
  runs: Run[];
}

interface OpenStep {
  readonly label: string;
  runs: Run[];
  /** Tells the map's observers that its transaction is over, and whether that was taken back. */
  end: (isUndone: boolean) => void;
}

/**
 * Undo and redo of every change to a map, its layers, objects and tilesets, however it is made. A step holds only what
 * changed. Changes outside a transaction become one step when the running code has finished. What comes from outside,
 * as a patch with an origin or through `untracked`, is never taken back.
 *
 * A map has one history at a time. It does not record changes to a layer or object that is in no map, nor changes
 * inside a value such as a tile's shape.
 *
 * After changes from outside, `undo`, `redo` and `cancel` take back:
 * - a cell, its data, a field or a property, if it still holds what the step put there;
 * - the move of a layer or object, if it is still in that parent and its old parent is still in the map;
 * - an added layer, unless others have added to what it holds;
 * - an added object, even if others have changed it, and redo brings it back with their changes;
 * - an added tileset or a tileset's new tiles, unless others have used those tiles;
 * - a growth of the map, unless others have put tiles or data in the new part.
 *
 * A tileset from outside always stays. A resize from outside clears the history, unless it only adds room to the right
 * or below. A step that shifted the map is forgotten, with those before it, once a cell or an object is placed from
 * outside. `onChange` is called in both cases.
 *
 * @example
 * const history = new EditHistory(map);
 * history.transact("Dig", () => ground.set(3, 4, 0));
 * history.undo();
 */
export class EditHistory {
  readonly #map: TileMap;
  readonly #limit: number;
  readonly #onChange: (() => void) | undefined;
  readonly #recorder: Recorder;
  readonly #stop: () => void;
  readonly #done: Step[] = [];
  readonly #undone: Step[] = [];
  /** The open transactions, outermost first. */
  readonly #open: OpenStep[] = [];
  #firstState = 0;
  #lastState = 0;

  constructor(map: TileMap, options: EditHistoryOptions = {}) {
    checkKeys("EditHistory", options, ["limit", "onChange"]);
    if (recorderOf(checkMap(map)))
      throw badArgument("This map has a history already. Destroy that one first.");
    this.#limit = checkWhole("A history's limit", options.limit ?? 1000, 1);
    this.#onChange = options.onChange;
    this.#map = map;
    this.#recorder = new Recorder(map, () => queueMicrotask(() => this.#settle()));
    this.#stop = map.observe(this.#recorder);
  }

  /** The label of the step that `undo` would take back, or undefined if there is none. */
  get undoLabel(): string | undefined {
    this.#settle();
    return this.#done.at(-1)?.label;
  }

  /** The label of the step that `redo` would make again, or undefined if there is none. */
  get redoLabel(): string | undefined {
    this.#settle();
    return this.#undone.at(-1)?.label;
  }

  /** A number for the map as it stands, which undo and redo bring back. Keep it when you save, to tell unsaved work. */
  get state(): number {
    this.#settle();
    return this.#done.at(-1)?.state ?? this.#firstState;
  }

  /** Runs a function as one step, and gives its result. If it throws, its changes are taken back. */
  transact<T>(label: string, change: () => T): T {
    const transaction = this.begin(label);
    try {
      const result = change();
      if (result instanceof Promise)
        throw badArgument("transact can't wait for a promise. Use begin(), and commit() when it is done.");
      transaction.commit();
      return result;
    } finally {
      transaction.cancel();
    }
  }

  /** Opens a transaction that lasts until it is ended, as for a stroke. One that is opened inside another joins it. */
  begin(label: string): Transaction {
    if (typeof label !== "string") throw badArgument(`A step's label is text, not ${quote(label)}.`);
    this.#settle();
    this.#gather();
    const frame: OpenStep = { label, runs: [], end: this.#recorder.announce() };
    this.#open.push(frame);
    this.#recorder.busy = this.#recorder.open = true;
    const finish = (keep: boolean, end: boolean): void => {
      if (!this.#open.includes(frame)) return;
      while (this.#open.at(-1) !== frame) this.#close();
      this.#gather();
      if (!keep) this.#recorder.takeBack(frame.runs.splice(0), false);
      if (end) this.#close(!keep);
      else {
        frame.end(true);
        frame.end = this.#recorder.announce();
      }
      // A tileset may have grown meanwhile, in a way that was not taken back.
      this.#map.ranges.separate();
    };
    return {
      commit: () => finish(true, true),
      cancel: () => finish(false, true),
      reset: () => finish(false, false),
    };
  }

  /** Takes the last step back, and returns whether there was one. It throws while a transaction is open. */
  undo(): boolean {
    return this.#turn(this.#done, this.#undone);
  }

  /**
   * Makes the last step that was undone again, and returns whether there was one. It throws while a transaction is
   * open.
   */
  redo(): boolean {
    return this.#turn(this.#undone, this.#done);
  }

  /** Runs a function whose changes are no step, such as a fade. Undo and redo leave them alone. */
  untracked<T>(change: () => T): T {
    return this.#recorder.run(change, false);
  }

  /** Forgets every step. */
  clear(): void {
    this.#firstState = this.state;
    this.#done.length = this.#undone.length = 0;
    this.#onChange?.();
  }

  /** Stops recording, and forgets every step. */
  destroy(): void {
    this.#stop();
    for (const { end } of this.#open.toReversed()) end(false);
    this.#recorder.take();
    this.#done.length = this.#undone.length = this.#open.length = 0;
  }

  #turn(from: Step[], to: Step[]): boolean {
    const [open] = this.#open;
    if (open) throw badArgument(`The transaction ${quote(open.label)} is open. Commit or cancel it first.`);
    this.#settle();
    const step = from.pop();
    if (!step) return false;
    to.push(step);
    // Taking a step back is recorded too, and that is the way to make it again.
    step.runs = this.#recorder.takeBack(step.runs, true);
    this.#map.ranges.separate();
    this.#onChange?.();
    return true;
  }

  /** Makes a step of the changes that were in no transaction. */
  #settle(): void {
    if (this.#recorder.busy) return;
    this.#push({ label: "Edit", runs: this.#recorder.take() });
    if (!this.#recorder.mayOutdate) return;
    this.#recorder.mayOutdate = false;
    // The steps that lie beyond an outdated one count on its being taken back.
    const [done, undone] = [this.#done, this.#undone].map((steps) =>
      steps.splice(
        0,
        steps.findLastIndex(({ runs }) => runs.some((run) => this.#recorder.isOutdated(run))) + 1,
      ),
    );
    this.#firstState = done!.at(-1)?.state ?? this.#firstState;
    if (done!.length + undone!.length > 0) this.#onChange?.();
  }

  /** Moves what has been recorded into the innermost transaction. */
  #gather(): void {
    const frame = this.#open.at(-1);
    if (!frame) return;
    frame.runs = frame.runs.concat(this.#recorder.take());
    frame.runs.splice(0, frame.runs.findLastIndex((run) => this.#recorder.isOutdated(run)) + 1);
  }

  #close(isUndone = false): void {
    this.#gather();
    const frame = this.#open.pop()!;
    const outer = this.#open.at(-1);
    frame.end(isUndone);
    this.#recorder.busy = this.#recorder.open = outer !== undefined;
    if (outer) outer.runs = outer.runs.concat(frame.runs);
    else {
      this.#push(frame);
      this.#settle();
    }
  }

  #push({ label, runs }: Pick<Step, "label" | "runs">): void {
    if (runs.length === 0) return;
    this.#undone.length = 0;
    this.#done.push({ label, runs, state: ++this.#lastState });
    if (this.#done.length > this.#limit) this.#firstState = this.#done.shift()!.state;
    this.#onChange?.();
  }
}
