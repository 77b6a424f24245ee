import { parseColor } from "../../core/color.ts";
import type { MapObject, ObjectText } from "../../core/map-object.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import { identity, multiply, transformPoint } from "../../grid/affine.ts";
import {
  isInView,
  type ObjectItem,
  objectsToDraw,
  OUTLINE_WIDTH,
  type ShapeItem,
  type TextItem,
} from "../object-list.ts";
import { snapIfWhole } from "../pixel-snap.ts";
import type { Entry } from "../scene.ts";
import type { Shot } from "../shot.ts";
import { paintText } from "../text.ts";
import { poseIndexAt } from "../tile-art.ts";
import type { Device } from "./device.ts";
import type { Sheet } from "./sheets.ts";

/** Text, set at a number of texels for each pixel of the map. */
interface Label {
  readonly sheet: Sheet;
  readonly text: ObjectText;
  readonly width: number;
  readonly height: number;
  readonly resolution: number;
}

const MAX_LABEL_SIDE = 2048;

/** Draws the tiles, text and shapes of an object layer. */
export class ObjectPass {
  readonly #device: Device;
  readonly #shot: Shot;
  readonly #labels = new WeakMap<MapObject, Label>();
  readonly #matrix = identity();

  constructor(device: Device, shot: Shot) {
    this.#device = device;
    this.#shot = shot;
  }

  draw({ layer, opacity, tint }: Entry<ObjectLayer>): void {
    const { batch, target } = this.#device;
    const { scene, shapes, visible, scale, smoothing, toCanvas, time } = this.#shot;
    const items = objectsToDraw(layer, scene.art, shapes);
    const faded = opacity < 1 || (layer.blendMode === "add" && items.some((item) => item.opacity < 1));
    let kind: ObjectItem["kind"] | undefined;

    for (const item of items) {
      if (!isInView(item, visible, scale)) continue;
      if (item.kind !== kind) {
        kind = item.kind;
        batch.flush();
        // As in Tiled, only tiles take the layer's tint and blend mode.
        target.setBlend(kind === "tile" ? layer.blendMode : "normal", faded);
        batch.begin(opacity, kind === "tile" ? tint : undefined, smoothing || kind === "text");
      }
      batch.quads.color = packColor(1, 1, 1, item.opacity);
      if (item.kind === "tile") {
        const pose = item.art.poses[poseIndexAt(item.art, time)];
        if (pose) batch.add(pose.source, multiply(toCanvas, pose.transform, this.#matrix));
      } else if (item.kind === "text") {
        this.#addText(item);
      } else {
        this.#addShape(item, item.opacity);
      }
    }
    batch.flush();
  }

  #addText(item: TextItem): void {
    if (!(item.width > 0 && item.height > 0)) return;
    const { sheet, resolution } = this.#labelOf(item);
    const transform = multiply(this.#shot.toCanvas, item.transform, this.#matrix);
    multiply(transform, { a: 1 / resolution, b: 0, c: 0, d: 1 / resolution, e: 0, f: 0 }, transform);
    if (!this.#shot.smoothing) snapIfWhole(transform);
    this.#device.batch.quads.addRect(
      sheet,
      { x: 0, y: 0, width: sheet.width, height: sheet.height },
      transform,
    );
  }

  #labelOf(item: TextItem): Label {
    const { sheets, cache, createSurface } = this.#device;
    const { object, text, width, height } = item;
    const { scale } = this.#shot;
    // In steps, so that zooming seldom sets the text again.
    const wanted = scale >= 1 ? Math.ceil(scale - 1e-6) : 2 ** Math.ceil(Math.log2(scale));
    const resolution = Math.min(wanted, Math.min(MAX_LABEL_SIDE, sheets.pieceSide) / Math.max(width, height));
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

  #addShape({ line, color }: ShapeItem, opacity: number): void {
    const { quads } = this.#device.batch;
    const [red, green, blue, alpha] = parseColor(color);
    const points = line.map(({ x, y }) => transformPoint(this.#shot.toCanvas, x, y));
    quads.color = packColor(red, green, blue, alpha * opacity);
    for (let i = 1; i < points.length; i++)
      quads.addLine(points[i - 1]!.x, points[i - 1]!.y, points[i]!.x, points[i]!.y, OUTLINE_WIDTH);
  }
}

function packColor(red: number, green: number, blue: number, alpha: number): number {
  return (
    Math.round(red * 255) |
    (Math.round(green * 255) << 8) |
    (Math.round(blue * 255) << 16) |
    (Math.round(alpha * 255) << 24)
  );
}
