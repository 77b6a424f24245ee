import type { MapImage } from "../../core/image.ts";
import type { SheetFrame } from "../../core/sprite-sheet.ts";
import { boolean, count, integer, maybe, number, text } from "../scalars.ts";
import { schemaOf, where } from "../schema.ts";
import { isFields, type Source } from "../source.ts";
import { splitName } from "./names.ts";

/** A frame, with its name and its place in the file. */
export interface NamedFrame {
  readonly name: string;
  readonly at: Source;
  frame: SheetFrame;
}

/** Aseprite's default. TexturePacker's files have no timing. */
const DURATION = 100;

const FRAME = schemaOf({
  rotated: maybe(boolean),
  duration: maybe(where(number, "more than 0 milliseconds", (value) => value > 0)),
});
const RECT = schemaOf({ w: count, h: count, x: count, y: count });
const TRIM = schemaOf({ w: maybe(count), h: maybe(count), x: integer, y: integer });
const SIZE = schemaOf({ w: count, h: count });
const PIVOT = schemaOf({ y: number, x: number });

/** Reads the frames that lie in one image, as a hash or as an array. */
export function readFrames(source: Source, image: MapImage): NamedFrame[] {
  const named = isFields(source.value)
    ? inOrder(source.members())
    : source.map((item): [string, Source] => [item.at("filename").parse(text), item]);
  return named.map(([name, at]) => ({ name, at, frame: readFrame(at, image) }));
}

/** A hash has no sure order: a tool may sort its keys, and JavaScript lists "10" before "09". One series goes by its numbers. */
function inOrder(members: [string, Source][]): [string, Source][] {
  const parts = members.map((member) => ({ member, ...splitName(member[0]) }));
  if (parts.some(({ stem, index }) => index < 0 || stem !== parts[0]!.stem)) return members;
  return parts.toSorted((a, b) => a.index - b.index).map(({ member }) => member);
}

function readFrame(source: Source, image: MapImage): SheetFrame {
  const { rotated = false, duration = DURATION } = source.parse(FRAME);
  const { x, y, w, h } = source.at("frame").parse(RECT);
  // A rotated frame gives the size that it has once it is turned back.
  const [width, height] = rotated ? [h, w] : [w, h];
  if (!image.failure && (x + width > image.width || y + height > image.height)) {
    throw source
      .at("frame")
      .error(
        "invalid",
        `The frame reaches to ${x + width}, ${y + height}, outside its image of ${image.width}x${image.height}. Export both files again.`,
      );
  }
  const [trimmed, whole] = [source.at("spriteSourceSize"), source.at("sourceSize")];
  const trim = trimmed.absent ? { x: 0, y: 0, w, h } : trimmed.parse(TRIM);
  const full = whole.absent ? { w, h } : whole.parse(SIZE);
  // Aseprite counts its inner padding in the frame, and nowhere else.
  const spare = w - (trim.w ?? w);
  const padding = spare > 0 && spare % 2 === 0 && spare === h - (trim.h ?? h) ? spare / 2 : 0;
  const pivot = source.at(source.at("anchor").absent ? "pivot" : "anchor");
  const anchor = pivot.absent ? undefined : pivot.parse(PIVOT);
  return {
    image,
    x: x + padding,
    y: y + padding,
    width: width - 2 * padding,
    height: height - 2 * padding,
    rotated,
    trimLeft: trim.x,
    trimTop: trim.y,
    fullWidth: full.w,
    fullHeight: full.h,
    anchorX: anchor?.x,
    anchorY: anchor?.y,
    duration,
  };
}

/** Gives frames the pivot of the first of Aseprite's slices that has one. Each key holds until the next. */
export function applySlicePivots(slices: Source, frames: readonly NamedFrame[]): void {
  const keys = slices
    .map((slice) => slice.at("keys").items())
    .find((list) => list.some((key) => !key.at("pivot").absent));
  if (!keys) return;
  const starts = new Map(keys.map((key) => [key.at("frame").parse(count), key]));
  let key: Source | undefined;
  frames.forEach((named, index) => {
    key = starts.get(index) ?? key;
    if (!key || key.at("pivot").absent) return;
    const [corner, pivot] = [key.at("bounds").parse(PIVOT), key.at("pivot").parse(PIVOT)];
    named.frame = {
      ...named.frame,
      anchorX: (corner.x + pivot.x) / (named.frame.fullWidth || 1),
      anchorY: (corner.y + pivot.y) / (named.frame.fullHeight || 1),
    };
  });
}
