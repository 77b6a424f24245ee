import { quote } from "../../core/errors.ts";
import type { ObjectTemplate } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { same } from "../same.ts";
import { objectsOf } from "./pairing.ts";
import type { Referee } from "./referee.ts";
import { decide, mapVersions, type Side, SIDES } from "./versions.ts";

/** Each version has read its own copy of a template. Gives the one that all instances are to have, by location. */
export function mergeTemplates(maps: Record<Side, TileMap>, referee: Referee): Map<string, ObjectTemplate> {
  const lists = mapVersions(
    maps,
    (map) =>
      new Map(objectsOf(map).flatMap(({ template }) => (template ? [[template.location, template]] : []))),
  );
  const merged = new Map<string, ObjectTemplate>();
  for (const location of new Set(SIDES.flatMap((side) => [...lists[side]!.keys()]))) {
    const copies = mapVersions(lists, (list) => list.get(location));
    const read = mapVersions(copies, (copy) => (copy.ownFile?.state === "missing" ? undefined : copy));
    const { base, ours = base ?? read.theirs, theirs = base ?? ours } = read;
    // A template's own file is merged apart, as text. A copy in a `.twmap` is not.
    const side =
      decide({ base, ours, theirs }, (a, b) => same(a?.object, b?.object)) ??
      (ours?.ownFile?.state === "held"
        ? referee.clash({ field: "template" }, `both sides changed ${quote(location)}`)
        : referee.winner);
    merged.set(location, { base, ours, theirs }[side] ?? copies.ours ?? copies.theirs ?? copies.base!);
  }
  return merged;
}
