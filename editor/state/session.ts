import { batch, type Signal, signal, untracked } from "@preact/signals";
import {
  Camera,
  type Layer,
  type MapChange,
  type MapObject,
  type Point,
  type Region,
  type TileMap,
  TilewrightError,
} from "tilewright";
import type { EditHistory, Transaction } from "tilewright/edit";
import { Viewport, type ZoomRange } from "../../navigation/viewport.ts";
import type { MapDocument } from "../project/map-document.ts";
import { Brush } from "./brush.ts";
import type { CellSet } from "./cell-set.ts";
import type { Float } from "./float.ts";
import { messageOf, tell } from "./messages.ts";
import { counted } from "./words.ts";

const ZOOMS: ZoomRange = {
  steps: [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32],
  least: 1 / 64,
};

/** As many steps as a history keeps. */
const MOST_STEPS = 1000;

/** What is selected at some moment. */
interface Choices {
  readonly layer: Layer | undefined;
  readonly selection: CellSet | undefined;
  readonly float: Float | undefined;
  readonly objects: readonly MapObject[];
}

/** A transaction that, when it is cancelled or undone, also brings back what was selected as it began. */
export interface Step extends Transaction {
  /** Makes what is selected now that which comes back. */
  keepChoices(): void;
}

/** How a map is being worked on: its view, its brush and what is selected in it. */
export class Session {
  readonly document: MapDocument;
  readonly map: TileMap;
  readonly history: EditHistory;
  readonly brush: Brush;
  /** It has no size until the stage has first shown the map. */
  readonly camera = new Camera({ width: 0, height: 0 });
  readonly viewport = new Viewport(this.camera, ZOOMS, () => this.lookAt(this.camera));
  /** Where the pointer is over the stage, if it is. */
  pointer: Point | undefined;
  readonly layer = signal<Layer>();
  /** The selected cells, which are the same for every layer. */
  readonly selection = signal<CellSet>();
  readonly objects = signal<readonly MapObject[]>([]);
  /** These are given a new box at each change, since the map and the camera themselves stay the same things. */
  readonly #watchedMap: Signal<{ map: TileMap }>;
  readonly #watchedCamera = signal({ camera: this.camera });
  readonly #stopListening: () => void;
  readonly #float = signal<Float>();
  /** What was selected on either side of each step, by the history's state after it. */
  readonly #steps = new Map<number, { before: Choices; after: Choices }>();
  #recent: readonly Layer[] = [];
  /** The map's cells when the selection was last known to be right. */
  #bounds: Region | undefined;
  #openSteps = 0;

  constructor(document: MapDocument) {
    const { map } = (this.document = document);
    this.map = this.viewport.map = map;
    this.#watchedMap = signal({ map });
    this.history = document.history;
    this.brush = new Brush(map);
    this.#bounds = map.bounds;
    this.select(firstToPaint(map));
    this.brush.suit(this.layer.peek());
    const stops = [map.onChange((changes) => this.#onChanges(changes)), this.#followHistory()];
    this.#stopListening = () => stops.forEach((stop) => stop());
  }

  /** The selected tiles, if they have been lifted and not yet put down. */
  get float(): Float | undefined {
    const float = this.#float.value;
    return float?.cells === this.selection.value && float?.layer === this.layer.value ? float : undefined;
  }

  /** The layers of the map that have been selected, the latest first. */
  get recentLayers(): Layer[] {
    return this.#recent.filter((layer) => layer.map === this.map);
  }

  /** The map, for a component that is to be drawn again when anything but its cells changes. */
  watch(): TileMap {
    return this.#watchedMap.value.map;
  }

  /** The camera, for whatever is to follow its moves. */
  watchCamera(): Camera {
    return this.#watchedCamera.value.camera;
  }

  /** Reads all that the stage shows of this, for an effect that is to draw it again. */
  watchChoices(): unknown[] {
    const { layer, selection, objects, brush } = this;
    return [
      layer,
      selection,
      objects,
      this.#float,
      brush.stamp,
      brush.marks,
      brush.saved,
      brush.savedMoves,
      brush.terrain,
    ].map(({ value }) => value);
  }

  /** Moves the camera, and tells those who watch it. */
  lookAt({ x, y }: Point): void {
    this.#watchedCamera.value = { camera: Object.assign(this.camera, { x, y }) };
  }

  /** Opens a step that lasts until it is ended, as for a stroke. One that is opened inside another joins it. */
  begin(label: string): Step {
    const { history } = this;
    const { state } = history;
    const transaction = history.begin(label);
    let before = this.#choices();
    let isOpen = true;
    this.#openSteps++;
    const end = (isKept: boolean): void => {
      if (!isOpen) return;
      isOpen = false;
      this.#openSteps--;
      if (isKept) transaction.commit();
      else transaction.cancel();
      if (!isKept) this.#restore(before);
      else if (history.state !== state) this.#remember(state, before);
    };
    return {
      commit: () => end(true),
      cancel: () => end(false),
      reset: () => transaction.reset(),
      keepChoices: () => void (before = this.#choices()),
    };
  }

  /** Makes a change as one step. If the library refuses it, the user is told, and nothing changes. */
  edit<T>(label: string, change: () => T): T | undefined {
    const step = this.begin(label);
    try {
      const result = change();
      step.commit();
      return result;
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
      tell(messageOf(error), "warning");
      return undefined;
    } finally {
      step.cancel();
    }
  }

  /** Takes the last step back, and selects what was selected before it. */
  undo(): void {
    const step = this.#steps.get(this.history.state);
    if (this.history.undo() && step) this.#restore(step.before);
  }

  /** Makes the step again, and selects what was selected after it. */
  redo(): void {
    const step = this.history.redo() && this.#steps.get(this.history.state);
    if (step) this.#restore(step.after);
  }

  /** Makes a layer the one that is edited. */
  select(layer: Layer | undefined): void {
    if (layer === this.layer.peek()) return;
    batch(() => {
      this.putDown();
      this.objects.value = [];
      this.#setLayer(layer);
    });
  }

  /** Selects other cells, once any tiles that float have been put down. */
  selectCells(cells: CellSet | undefined): void {
    batch(() => {
      this.putDown();
      this.selection.value = cells?.within(this.map.bounds);
    });
  }

  /** Makes floating tiles the selection. */
  hold(float: Float): void {
    batch(() => {
      this.#float.value = float;
      this.selection.value = float.cells;
    });
  }

  /** Lets floating tiles be where they are, and forgets what was beneath them. They stay selected. */
  putDown(): void {
    const lost = untracked(() => this.float)?.overhang;
    this.#letGo();
    if (lost)
      tell(`${counted(lost, "tile")} fell beyond the map's edge. Undo takes the move back.`, "warning");
  }

  /** Stops following the map. */
  close(): void {
    this.#stopListening();
  }

  #setLayer(layer: Layer | undefined): void {
    this.layer.value = layer;
    if (layer) this.#recent = [...new Set([layer, ...this.recentLayers])];
  }

  #letGo(): void {
    batch(() => {
      this.#float.value = undefined;
      this.selection.value = this.selection.peek()?.within(this.map.bounds);
    });
  }

  #choices(): Choices {
    const { layer, selection, objects } = this;
    return untracked(() => ({
      layer: layer.value,
      selection: selection.value,
      float: this.float,
      objects: objects.value,
    }));
  }

  /** Also remembers what was selected round steps that are made on the history itself, such as a resize. */
  #followHistory(): () => void {
    let [last, newest] = [this.history.state, this.history.state];
    return this.document.steps.subscribe(() => {
      const { state } = this.history;
      if (state > newest && !this.#steps.has(state)) this.#remember(last, this.#choices());
      [last, newest] = [state, Math.max(newest, state)];
    });
  }

  #remember(previous: number, before: Choices): void {
    const steps = this.#steps;
    // Steps that were undone can't be redone now.
    for (const state of steps.keys()) if (state > previous || steps.size > MOST_STEPS) steps.delete(state);
    this.#followSize();
    const step = { before, after: this.#choices() };
    steps.set(this.history.state, step);
    // A command may select what it has made once its step is over.
    queueMicrotask(() => (step.after = this.#choices()));
  }

  #restore({ layer, selection, float, objects }: Choices): void {
    batch(() => {
      if (layer?.map === this.map) this.#setLayer(layer);
      this.#bounds = this.map.bounds;
      this.selection.value = selection;
      this.objects.value = objects;
      if (float?.isIntact()) this.#float.value = float;
      else this.#letGo();
      this.#dropMissing();
    });
  }

  /** A resize may have moved every cell, so the selection goes. */
  #followSize(): void {
    const { bounds } = this.map;
    if (bounds?.width !== this.#bounds?.width || bounds?.height !== this.#bounds?.height)
      this.selection.value = undefined;
    this.#bounds = bounds;
  }

  /** Lets go of a layer or objects that the map no longer has. */
  #dropMissing(): void {
    const { map } = this;
    if (this.layer.peek()?.map !== map) this.#setLayer(this.recentLayers[0] ?? firstToPaint(map));
    const kept = this.objects.peek().filter((object) => object.layer?.map === map);
    if (kept.length < this.objects.peek().length) this.objects.value = kept;
  }

  #onChanges(changes: readonly MapChange[]): void {
    batch(() => {
      const { map, float } = this;
      const isTouched = changes.some(
        (change) => !("layer" in change) || change.layer === float?.layer || change.type === "layer-removed",
      );
      if (float && isTouched && this.#openSteps === 0 && !float.isIntact()) {
        this.#letGo();
        if (float.layer.map && map.bounds === this.#bounds)
          tell("The floating tiles were put down, since the map changed under them.", "warning");
      }
      this.#followSize();
      if (changes.every(({ type }) => type === "cells")) return;
      this.#dropMissing();
      this.brush.follow();
      this.#watchedMap.value = { map };
    });
  }
}

function firstToPaint(map: TileMap): Layer | undefined {
  const layers = map.allLayers();
  return (
    layers.find((layer) => layer.type === "tile" && layer.visible && !layer.locked && !layer.marks) ??
    layers[0]
  );
}
