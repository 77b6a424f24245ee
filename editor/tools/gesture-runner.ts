import { type Layer, TilewrightError } from "tilewright";
import { LayerSpace } from "../stage/layer-space.ts";
import { drawing } from "../state/app.ts";
import { addLayer, createLayer, marksFor, refusalOf } from "../state/layers.ts";
import { messageOf, tell } from "../state/messages.ts";
import type { Session, Step } from "../state/session.ts";
import { picker } from "./select.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";
import { paintWithPalette, tool } from "./toolbox.ts";

/** Takes the tool in hand through its gestures, each in a transaction. */
export class GestureRunner {
  readonly #session: Session;
  #open: { gesture: Gesture; step: Step; used: Tool } | undefined;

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
    const used = pointer.secondary && ["tile", "map"].includes(tool.peek().on) ? picker : tool.peek();
    if (pointer.secondary && used.on === "object") return;
    const step = session.begin(used.name);
    this.#open = { gesture: {}, step, used };
    drawing.value = true;
    this.#guard(() => {
      const started = this.#start(used, pointer, step);
      if (typeof started === "string") {
        this.cancel();
        return tell(started, "warning");
      }
      this.#open!.gesture = started;
      // What the press has selected stays selected if its drag is undone.
      if (used.harmless) step.keepChoices();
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
    if (!open) return;
    const { history } = this.#session;
    const { state } = history;
    this.#guard(() => open.gesture.finish?.());
    if (!this.#open) return;
    open.step.commit();
    this.#end();
    const why = state === history.state && open.gesture.whyNothing?.();
    if (why) tell(why, "warning");
    else if (open.used === picker) paintWithPalette();
  }

  /** Ends a gesture, and takes back what it has done. */
  cancel(): void {
    if (!this.#open) return;
    this.#open.step.cancel();
    this.#end();
  }

  #start(used: Tool, pointer: Pointer, step: Step): Gesture | string {
    const session = this.#session;
    const usual = this.#layerFor(used) ?? this.#addLayerFor(used);
    const other = used.layerAt?.(new LayerSpace(session, usual), pointer);
    const layer = other ?? usual;
    if (!layer && used.on === "tile") return "Select a tile layer to use this tool.";
    const isFree = used.harmless || used.on === "map";
    const refusal = layer && !isFree && refusalOf(layer, used.on === "marks" || other !== undefined);
    if (refusal) return refusal;
    if (!used.harmless) session.putDown();
    return used.start(new LayerSpace(session, layer), pointer, step);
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
    if (on === "marks") return marksFor(map, current);
    return on === "map" || current?.type === on ? current : undefined;
  }

  #addLayerFor({ on, harmless }: Tool): Layer | undefined {
    const { map, layer } = this.#session;
    if (on !== "marks") return on === "object" && !harmless ? addLayer(this.#session, "object") : undefined;
    const marks = createLayer(map, "collision");
    if (layer.peek()?.elevation) marks.elevation = layer.peek()!.elevation;
    return map.addLayer(marks);
  }
}
