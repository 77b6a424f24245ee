import { type Fields, isFields } from "../source.ts";
import { type Gids, scanGids } from "./scan-gids.ts";

/** A list shorter than this many characters is left to `JSON.parse`. */
const SHORTEST = 500;

/**
 * Parses JSON as `JSON.parse` does, but that a Tiled map's lists of cells come as typed arrays. Those are nearly all
 * of a large file, and scanning their digits is quicker and makes no list of numbers on the way.
 */
export function parseWithCells(text: string): unknown {
  const lists: Gids[] = [];
  const opening = /"data":\s*\[/g;
  let rest = "";
  let copied = 0;
  while (opening.test(text)) {
    const start = opening.lastIndex;
    const end = text.indexOf("]", start);
    if (end < 0) break;
    opening.lastIndex = end;
    const gids = end - start < SHORTEST ? undefined : scanGids(text.slice(start, end));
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
