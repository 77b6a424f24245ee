import type { Cell } from "../../core/geometry.ts";
import { isJson } from "../../core/json.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { renumbering } from "../../core/tileset-list.ts";
import { CellView, STILL } from "../compare/cell-view.ts";
import { pairLayers, pairObjects, pairTilesets } from "../compare/pairing.ts";
import { findShift, isResized } from "../compare/shift.ts";

/** A running game's data may be anything. */
class JsonView extends CellView {
  override allData(): ReturnType<CellView["allData"]> {
    return super.allData().filter(({ data }) => isJson(data));
  }
}

/** How far a resize has moved what a map holds, as far as two versions of it tell. */
export function shiftBetween(before: TileMap, after: TileMap): Cell {
  if (!isResized(before, after)) return STILL;
  const firstgids = new Map(Array.from(pairTilesets(before, after), ([a, b]) => [a, b.firstgid]));
  const renumber = renumbering(before, firstgids);
  const layers = [...pairLayers(before, after)]
    .filter(([layer]) => layer.type === "tile")
    .map(
      ([a, b]) =>
        [new JsonView(a as TileLayer, renumber), new JsonView(b as TileLayer, (gid) => gid)] as const,
    );
  return findShift({ before, after, layers, objects: pairObjects(before, after) }) ?? STILL;
}
