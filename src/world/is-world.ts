// All that a renderer, a camera or a collision imports of worlds, so that a page with none does not carry their code.

import { checkMap, type TileMap } from "../core/tile-map.ts";
import type { World } from "./world.ts";

/** Whether a value is a world. */
export function isWorld(value: TileMap | World): value is World {
  return (value as Partial<World> | undefined)?.isWorld === true;
}

/** The map by which something's ground is measured: itself, or a world's grid. Throws for anything else. */
export function groundOf(value: TileMap | World): TileMap {
  return isWorld(value) ? value.grid : checkMap(value);
}
