import type { MapObject, ObjectText } from "../../core/map-object.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import { type Affine, identity, multiply, transformPoint } from "../../grid/affine.ts";
import type { DrawState } from "../draw-state.ts";
import { type ObjectItem, objectsToDraw, OUTLINE_WIDTH, type TextItem } from "../object-list.ts";
import { snapIfWhole } from "../pixel-snap.ts";
import type { SceneEntry } from "../scene.ts";
import { paintText } from "../text.ts";
import { poseIndexAt } from "../tile-art.ts";
import type { QuadDevice } from "./quad-device.ts";
import type { QuadPen } from "./quad-pen.ts";
import type { GpuSheet } from "./sheets.ts";

/** Text, set at a number of texels for each pixel of the map. */
interface Label {
  readonly sheet: GpuSheet;
  readonly text: ObjectText;
  readonly width: number;
  readonly height: number;
  readonly resolution: number;
}

const MAX_LABEL_SIDE = 2048;

/** Draws the tiles, text and shapes of an object layer. */
export class ObjectPass {
  readonly #device: QuadDevice;
  readonly #state: DrawState;
  readonly #pen: QuadPen;
  readonly #labels = new WeakMap<MapObject, Label>();
  readonly #matrix = identity();

  constructor(device: QuadDevice, state: DrawState, pen: QuadPen) {
    this.#pen = pen;
    this.#device = device;
    this.#state = state;
  }

  draw({ layer, blendMode, opacity, coloring }: SceneEntry<ObjectLayer>, tiles: boolean): void {
    const { batch, target } = this.#device;
    const { scene, shapes, smoothing, time } = this.#state;
    const items = objectsToDraw(layer, scene.art, shapes);
    const faded = opacity < 1 || (blendMode === "add" && items.some((item) => item.opacity < 1));
    let kind: ObjectItem["kind"] | undefined;

    for (const item of items) {
      const toCanvas = tiles || item.kind !== "tile" ? this.#state.placeObject(item) : undefined;
      if (!toCanvas) continue;
      if (item.kind !== kind) {
        kind = item.kind;
        batch.flush();
        // As in Tiled, only tiles take the layer's colours and blend mode.
        target.setBlend(kind === "tile" ? blendMode : "normal", faded);
        batch.begin(opacity, kind === "tile" ? coloring : undefined, smoothing || kind === "text");
      }
      batch.quads.setColor(item.opacity);
      if (item.kind === "tile") {
        const pose = item.art.poses[poseIndexAt(item.art, time)];
        if (pose) batch.add(pose.source, multiply(toCanvas, pose.transform, this.#matrix));
      } else if (item.kind === "text") {
        this.#addText(item, toCanvas);
      } else {
        const points = item.line.map(({ x, y }) => transformPoint(toCanvas, x, y));
        this.#pen.line(points, item.color, OUTLINE_WIDTH, item.opacity);
      }
    }
    batch.flush();
  }

  #addText(item: TextItem, toCanvas: Affine): void {
    if (!(item.width > 0 && item.height > 0)) return;
    const { sheet, resolution } = this.#labelOf(item);
    const transform = multiply(toCanvas, item.transform, this.#matrix);
    multiply(transform, { a: 1 / resolution, b: 0, c: 0, d: 1 / resolution, e: 0, f: 0 }, transform);
    if (!this.#state.smoothing) snapIfWhole(transform);
    this.#device.batch.quads.addRect(
      sheet,
      { x: 0, y: 0, width: sheet.width, height: sheet.height },
      transform,
    );
  }

  #labelOf(item: TextItem): Label {
    const { sheets, cache, createSurface } = this.#device;
    const { object, text, width, height } = item;
    const { scale } = this.#state;
    // In steps, so that zooming seldom sets the text again.
    const wanted = scale >= 1 ? Math.ceil(scale - 1e-6) : 2 ** Math.ceil(Math.log2(scale));
    const resolution = Math.min(wanted, Math.min(MAX_LABEL_SIDE, sheets.sliceSide) / Math.max(width, height));
    let label = this.#labels.get(object);
    if (
      !label?.sheet.alive ||
      label.text !== text ||
      label.resolution !== resolution ||
      label.width !== width ||
      label.height !== height
    ) {
      if (label && label.sheet.usedAt !== cache.now) cache.drop(label.sheet);
      const context = createSurface(
        Math.ceil(width * resolution - 1e-6) || 1,
        Math.ceil(height * resolution - 1e-6) || 1,
        true,
      );
      context.scale(resolution, resolution);
      paintText(context, item);
      this.#labels.set(
        object,
        (label = { sheet: sheets.fromCanvas(context.canvas), text, width, height, resolution }),
      );
    }
    label.sheet.usedAt = cache.now;
    return label;
  }
}
