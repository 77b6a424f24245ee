// Where a platformer's hero can stand, in a map that may have been edited since the game was written.

import { findObject, type Point, type Rect, type TileMap } from "tilewright";
import type { Collision } from "tilewright/collision";

const [WIDTH, HEIGHT] = [10, 20];
/** In pixels: how finely, and how far, to look for room. */
const [STRIDE, REACH] = [4, 512];

/** Where the hero's feet begin: at the map's object named "start". */
export function startOf(map: TileMap): Point {
  const start = findObject(map, { name: "start" });
  if (!start) throw new Error(`${map.location} has no object named "start", where the hero begins.`);
  return { x: start.x, y: start.y };
}

/** Whether the hero is inside something solid. Only the middle counts, since a corner may reach into a slope. */
export function isBuried(collision: Collision, { x, y }: Point): boolean {
  return collision.overlaps({ x: x - 1, y: y - HEIGHT + 4, width: 2, height: HEIGHT - 8 });
}

/** The place for the hero's feet that is nearest to a point, with room to stand and ground below, inside an area. */
export function findFooting(collision: Collision, near: Point, area: Rect): Point {
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  const fits = ({ x, y }: Point): boolean =>
    x >= area.x &&
    x <= right &&
    y - HEIGHT >= area.y &&
    y <= bottom &&
    !collision.overlaps({ x: x - WIDTH / 2, y: y - HEIGHT, width: WIDTH, height: HEIGHT - 1 }) &&
    collision.floorBelow(x, y - 1, bottom - y + 1) < Infinity;
  const from = {
    x: Math.max(area.x, Math.min(near.x, right)),
    y: Math.max(area.y, Math.min(near.y, bottom)),
  };
  for (let distance = 0; distance <= REACH; distance += STRIDE) {
    for (let across = -distance; across <= distance; across += STRIDE) {
      const down = distance - Math.abs(across);
      const found = [-down, down].map((dy) => ({ x: from.x + across, y: from.y + dy })).find(fits);
      if (found) return found;
    }
  }
  throw new Error(
    `${collision.map.location} has no ground for the hero to stand on near (${Math.round(near.x)}, ${Math.round(near.y)}).`,
  );
}
