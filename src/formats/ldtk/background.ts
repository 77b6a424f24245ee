import type { Rect } from "../../core/geometry.ts";
import { ImageLayer } from "../../core/image-layer.ts";
import type { Layer } from "../../core/layer.ts";
import { ObjectLayer } from "../../core/object-layer.ts";
import { text } from "../scalars.ts";
import type { Source } from "../source.ts";
import { readImage } from "./image.ts";
import type { Level } from "./levels.ts";
import type { LdtkReading } from "./reading.ts";
import { readFour, readPair } from "./scalars.ts";

/** No LDtk name holds a space, so this is no other layer's. */
const NAME = "Background image";

/** A pattern that needs more copies than this is an image layer, which repeats beyond the level too. */
const MOST_COPIES = 4096;

/** A part of the image, and the box of the level that shows it. */
interface BackgroundCopy {
  readonly crop: Rect;
  readonly box: Rect;
}

/** Reads a level's background image. An image layer can't crop or scale, so where that is needed it is tile objects. */
export async function readBackground(
  { project, palette }: LdtkReading,
  level: Level,
  source: Source,
): Promise<Layer | undefined> {
  const [path, placing] = [source.at("bgRelPath"), source.at("__bgPos")];
  if (path.absent || path.value === "") return undefined;
  const from = path.parse(text);
  const image = await readImage(project, path, from);
  // LDtk stores no placing for an image that it could not load itself.
  if (placing.absent) return undefined;
  const [left, top] = readPair(placing.at("topLeftPx"));
  const [scaleX, scaleY] = readPair(placing.at("scale"));
  const exact = readFour(placing.at("cropRect"));
  const [x, y, width, height] = exact.map(Math.round) as typeof exact;
  if (Math.min(width, height, scaleX, scaleY) <= 0) return undefined;
  project.context.spend("layers", 1, path);

  const crop = { x, y, width, height };
  const repeats = source.get("bgPos") === "Repeat";
  const isWhole = width === image.width && height === image.height && scaleX === 1 && scaleY === 1;
  if (repeats ? (level.width / width + 1) * (level.height / height + 1) > MOST_COPIES : isWhole)
    return new ImageLayer(NAME, {
      image,
      offsetX: left - x,
      offsetY: top - y,
      repeatX: repeats,
      repeatY: repeats,
    });

  const box = { x: left, y: top, width: snap(exact[2] * scaleX), height: snap(exact[3] * scaleY) };
  const copies = repeats ? repeat(crop, Math.round(left), Math.round(top), level) : [{ crop, box }];
  const cuts = copies.map((copy) => ({ ...copy.crop, from, image }));
  const gids = await palette.cut(cuts, path, { name: NAME, objectAlignment: "topleft" });
  const layer = new ObjectLayer(NAME, { drawOrder: "index" });
  copies.forEach((copy, index) => layer.addObject({ ...copy.box, gid: gids[index]! }));
  return layer;
}

/** Takes the error of floating point out of a size that is meant to be whole. */
function snap(pixels: number): number {
  return Math.round(pixels * 1000) / 1000;
}

/** Copies of a picture all over a level, one of them at `left`, `top`, cut off at the level's edges. */
function repeat(crop: Rect, left: number, top: number, level: Level): BackgroundCopy[] {
  const columns = strips(left, crop.width, level.width);
  return strips(top, crop.height, level.height).flatMap(([y, skipY, height]) =>
    columns.map(([x, skipX, width]) => ({
      crop: { x: crop.x + skipX, y: crop.y + skipY, width, height },
      box: { x, y, width, height },
    })),
  );
}

function strips(
  anchor: number,
  period: number,
  end: number,
): [start: number, skipped: number, length: number][] {
  const found: [number, number, number][] = [];
  for (let at = anchor - Math.ceil(anchor / period) * period; at < end; at += period) {
    const start = Math.max(0, at);
    found.push([start, start - at, Math.min(end, at + period) - start]);
  }
  return found;
}
