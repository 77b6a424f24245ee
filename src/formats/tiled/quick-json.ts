import { type Fields, isFields } from "../source.ts";

/** A list shorter than this many characters is left to `JSON.parse`. */
const SHORTEST = 500;
const SPACE = 32;
const COMMA = 44;
const ZERO = 48;

/**
 * Parses JSON as `JSON.parse` does, but that a Tiled map's lists of cells come as `Uint32Array`s. Those are nearly all
 * of a large file, and scanning their digits is quicker and makes no list of numbers on the way.
 */
export function parseWithCells(text: string): unknown {
  const lists: Uint32Array[] = [];
  const opening = /"data":\s*\[/g;
  let rest = "";
  let copied = 0;
  while (opening.test(text)) {
    const start = opening.lastIndex;
    const end = text.indexOf("]", start);
    if (end < 0) break;
    opening.lastIndex = end;
    const gids = end - start < SHORTEST ? undefined : scan(text, start, end);
    if (!gids) continue;
    rest += `${text.slice(copied, start - 1)}{"#":${lists.push(gids)}}`;
    copied = end + 1;
  }
  const root: unknown = JSON.parse(rest + text.slice(copied));
  if (lists.length === 0) return root;

  const nodes: Fields[] = isFields(root) && root.tilesets ? [root] : [];
  let placed = 0;
  for (const node of nodes) {
    for (const inner of [node.layers, node.chunks].flat()) if (isFields(inner)) nodes.push(inner);
    const gids = node !== root && isFields(node.data) && lists[(node.data["#"] as number) - 1];
    if (gids && ++placed) node.data = gids;
  }
  // Some list was not a layer's, and so must stay as it is.
  return placed === lists.length ? root : JSON.parse(text);
}

/** The numbers of the list whose `]` is at `end`, or undefined unless they are all gids. */
function scan(text: string, start: number, end: number): Uint32Array | undefined {
  const gids = new Uint32Array(((end - start) >> 1) + 1);
  let count = 0;
  for (let at = start; ;) {
    let code = text.charCodeAt(at++);
    while (code <= SPACE) code = text.charCodeAt(at++);
    let value = code - ZERO;
    if (value >>> 0 > 9) return undefined;
    for (code = text.charCodeAt(at++); (code - ZERO) >>> 0 <= 9; code = text.charCodeAt(at++))
      value = value * 10 + code - ZERO;
    if (value > 0xffffffff) return undefined;
    gids[count++] = value;
    while (code <= SPACE) code = text.charCodeAt(at++);
    if (code !== COMMA) return at > end ? gids.subarray(0, count) : undefined;
  }
}
