import { type Layer, type Region, TilewrightError } from "tilewright";
import type { Transaction } from "tilewright/edit";
import { LayerSpace } from "../stage/layer-space.ts";
import { drawing } from "../state/app.ts";
import { addLayer, createLayer, refusalOf } from "../state/layers.ts";
import { messageOf, tell } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { picker } from "./select.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";
import { paintWithPalette, tool } from "./toolbox.ts";

/** Takes the tool in hand through its gestures, each in a transaction. */
export class GestureRunner {
  readonly #session: Session;
  #open:
    { gesture: Gesture; transaction: Transaction; selection: Region | undefined; used: Tool } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  get gesture(): Gesture | undefined {
    return this.#open?.gesture;
  }

  /** Where the tool in hand would work now, if there is a layer for it. */
  get space(): LayerSpace | undefined {
    const used = tool.peek();
    const layer = this.#layerFor(used);
    return layer || used.on !== "tile" ? new LayerSpace(this.#session, layer) : undefined;
  }

  press(pointer: Pointer): void {
    if (this.#open) return;
    const session = this.#session;
    const used = pointer.secondary && tool.peek().on === "tile" ? picker : tool.peek();
    if (pointer.secondary && used.on === "object") return;
    const transaction = session.history.begin(used.name);
    this.#open = { gesture: {}, transaction, selection: session.selection.peek(), used };
    drawing.value = true;
    this.#guard(() => {
      const layer = this.#layerFor(used) ?? this.#addLayerFor(used);
      const refusal =
        !layer && used.on === "tile"
          ? "Select a tile layer to use this tool."
          : layer && !used.harmless && refusalOf(layer, used.on === "marks");
      const started = refusal || used.start(new LayerSpace(session, layer), pointer, transaction);
      if (typeof started !== "string") return void (this.#open!.gesture = started);
      this.cancel();
      tell(started, "warning");
    });
  }

  move(pointer: Pointer): void {
    this.#guard(() => this.gesture?.move?.(pointer));
  }

  release(pointer: Pointer): void {
    this.#guard(() => this.gesture?.release?.(pointer) || this.finish());
  }

  /** Ends a gesture, and keeps what it has done. */
  finish(): void {
    const open = this.#open;
    open?.gesture.finish?.();
    open?.transaction.commit();
    this.#end();
    if (open?.used === picker) paintWithPalette();
  }

  /** Ends a gesture, and takes back what it has done. */
  cancel(): void {
    if (!this.#open) return;
    this.#open.transaction.cancel();
    this.#session.selection.value = this.#open.selection;
    this.#end();
  }

  #end(): void {
    this.#open = undefined;
    drawing.value = false;
  }

  #guard(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.cancel();
      if (!(error instanceof TilewrightError)) throw error;
      tell(messageOf(error), "warning");
    }
  }

  #layerFor({ on }: Tool): Layer | undefined {
    const { map, layer } = this.#session;
    const current = layer.peek();
    if (on !== "marks") return current?.type === on ? current : undefined;
    const isMarks = (each: Layer | undefined): boolean => each?.type === "tile" && each.marks;
    if (isMarks(current)) return current;
    return map.allLayers().findLast((each) => isMarks(each) && each.elevation === (current?.elevation ?? 0));
  }

  #addLayerFor({ on, harmless }: Tool): Layer | undefined {
    const { map, layer } = this.#session;
    if (on !== "marks") return on === "object" && !harmless ? addLayer(this.#session, "object") : undefined;
    const marks = createLayer(map, "collision");
    if (layer.peek()?.elevation) marks.elevation = layer.peek()!.elevation;
    return map.addLayer(marks);
  }
}
