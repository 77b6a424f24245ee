import {
  applyEdits,
  type FormattingOptions,
  type JSONPath,
  findNodeAtLocation,
  modify,
  parseTree,
  parse,
  type ParseError,
} from "#jsonc-parser";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { resolveReference } from "../core/location.ts";
import { pathFrom } from "../core/path-from.ts";
import { textOf } from "../formats/document.ts";
import { type Fields, isFields } from "../formats/source.ts";

/** A map is added with only `to`, taken out with only `from`, and moved with both. */
export interface WorldChange {
  /** The location of the map's file. */
  readonly map: string;
  /** Where it lies now, which tells it from another copy of the same map. */
  readonly from?: Point | undefined;
  /** Where it is to lie, in whole pixels. A size of 0 leaves the one in the file. */
  readonly to?: Rect | undefined;
}

const EMPTY = `{
    "maps": [],
    "onlyShowAdjacentMaps": false,
    "type": "world"
}
`;
/** Tiled keeps positions in 32 bits. */
const FARTHEST = 2 ** 31 - 1;

/** Gives the bytes of the `.world` at a location after a change, with the rest of its text as it was. With no bytes it makes one. */
export async function changeWorld(
  bytes: Uint8Array | undefined,
  location: string,
  { map, from, to }: WorldChange,
): Promise<Uint8Array> {
  let text = bytes ? await textOf(bytes) : EMPTY;
  const maps = mapsOf(text, location);
  // Formatting rewrites whole lines, so only a new map is formatted, and only among maps that have lines of their own.
  const set = (path: JSONPath, value: unknown, formattingOptions?: FormattingOptions): void =>
    void (text = applyEdits(text, modify(text, ["maps", ...path], value, { formattingOptions })));
  const refuse = (reason: string): TilewrightError =>
    new TilewrightError("conflict", reason, { file: location });
  const rect = to && { height: to.height, width: to.width, x: to.x, y: to.y };
  if (rect && !Object.values(rect).every((value) => Number.isInteger(value) && Math.abs(value) <= FARTHEST))
    throw badArgument("A map's place in a world must be in whole pixels, within 2^31 of 0.");

  const fileName = pathFrom(location, map, undefined, false);
  const copies = [...maps.keys()].filter((index) => {
    const written = maps[index]!.fileName;
    return typeof written === "string" && resolveReference(written, location).includes(map);
  });
  if (!from && copies.length > 0) throw refuse(`${quote(fileName)} is in this world already.`);
  if (!from && rect) set([-1], { fileName, ...rect }, formattingOf(text));
  if (from) {
    const there = copies.filter(
      (index) => (maps[index]!.x ?? 0) === from.x && (maps[index]!.y ?? 0) === from.y,
    );
    const meant = copies.length === 1 ? copies : there;
    if (meant.length === 0) throw refuse(`${quote(fileName)} is no longer at that place in this world.`);
    if (!rect && meant.length === maps.length) throw refuse("A world must keep at least one map.");
    for (const index of meant.toReversed()) {
      if (!rect) text = withoutMap(text, index);
      for (const [key, value] of Object.entries(rect ?? {}))
        if (value !== maps[index]![key] && (value !== 0 || key === "x" || key === "y"))
          set([index, key], value);
    }
  }
  return new TextEncoder().encode(text);
}

function mapsOf(text: string, file: string): Fields[] {
  const errors: ParseError[] = [];
  const root: unknown = parse(text, errors, { allowTrailingComma: true });
  const maps = isFields(root) && (root.maps ?? []);
  if (errors.length > 0 || !Array.isArray(maps) || !maps.every(isFields))
    throw new TilewrightError("syntax", "The world's file is damaged, so it is left as it is.", { file });
  const { patterns } = root as Fields;
  if (Array.isArray(patterns) && patterns.length > 0)
    throw new TilewrightError("unsupported", "Patterns place this world's maps by their names.", { file });
  return maps;
}

/** jsonc-parser's own removal takes the last item to be followed by one space. */
function withoutMap(text: string, index: number): string {
  const items = findNodeAtLocation(parseTree(text)!, ["maps"])!.children!;
  const [before, item, after] = [items[index - 1], items[index]!, items[index + 1]];
  const start = after ? item.offset : before!.offset + before!.length;
  return text.slice(0, start) + text.slice(after ? after.offset : item.offset + item.length);
}

function formattingOf(text: string): FormattingOptions | undefined {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0];
  if (!indent || /"fileName"[^\n]*"fileName"/.test(text)) return undefined;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return { insertSpaces: indent[0] === " ", tabSize: indent.length, eol };
}
