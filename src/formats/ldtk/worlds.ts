import type { Source } from "../source.ts";
import type { WorldPlan } from "../world-plan.ts";
import { levelsOf } from "./levels.ts";
import "../common-code.ts";

/** Where the levels of each of a project's worlds lie. It reads no other file. */
export function planLdtkWorlds(project: Source): WorldPlan[] {
  return levelsOf(project).worlds.map((world) => ({
    name: world.name,
    maps: world.levels.map(({ name, id, x, y, width, height, depth }) => ({
      name,
      id,
      x,
      y,
      width,
      height,
      depth,
    })),
  }));
}
