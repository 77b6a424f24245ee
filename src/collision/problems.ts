import { quote, TilewrightError } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import { groupOf } from "../core/layer-lineage.ts";
import type { MapObject } from "../core/map-object.ts";
import { plainName } from "../core/named-property.ts";
import type { Property } from "../core/properties.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import type { Tile } from "../core/tile.ts";
import type { Doubt, Subject } from "./rule-values.ts";
import { type CollisionRules, type PropertyHolder, RuleBook } from "./rules.ts";
import { substanceOf } from "./tile-shapes.ts";

/** Something whose properties the rules read, and where an author finds it. */
interface RuleSite {
  readonly subject: Subject;
  readonly on: PropertyHolder;
  readonly file: string | undefined;
  readonly where: string;
  /** For a shape, its tile; for a template's object, the instance. */
  readonly within?: Subject;
}

/**
 * Lists what may not collide as its author meant: each property of a rule whose value the rule does not take, and each
 * of a tile's collision shapes that has no area. `rules` are those that you give to `createCollision`. The list
 * includes empty values that count as true.
 *
 * @example for (const { message } of findCollisionProblems(map)) console.log(message);
 */
export function findCollisionProblems(map: TileMap, rules: Partial<CollisionRules> = {}): TilewrightError[] {
  return placeCollisionProblems(checkMap(map), rules).map(({ error }) => error);
}

/** The same, each with the part of the map in which its author finds it. */
export function placeCollisionProblems(
  map: TileMap,
  rules: Partial<CollisionRules> = {},
): { error: TilewrightError; subject: Subject }[] {
  const problems: { error: TilewrightError; subject: Subject }[] = [];
  const doubts: Doubt[] = [];
  const book = new RuleBook(rules, (doubt) => doubts.push(doubt));
  // A default reaches many things, and is listed at the first: where it is set, or else the first of its class.
  const listed = new Set<Property>();
  for (const site of sitesOf(map)) {
    const subject = site.within ?? site.subject;
    book.read(site.subject, site.on);
    for (const doubt of doubts.splice(0)) {
      if (!listed.has(doubt.property)) problems.push({ error: describeDoubt(site, doubt), subject });
      listed.add(doubt.property);
    }
    if (site.on === "shape" && isStray(site.subject as MapObject))
      problems.push({ error: describeStray(site), subject });
  }
  return problems;
}

/** Makes a listener that warns of the first property of each name that a map's rules have to ignore. */
export function warnOfDoubts(map: TileMap, warn: (warning: TilewrightError) => void): (doubt: Doubt) => void {
  const names = new Set<string>();
  return (doubt) => {
    if (doubt.counted || names.has(plainName(doubt.name))) return;
    names.add(plainName(doubt.name));
    for (const site of sitesOf(map))
      if (site.subject === doubt.subject) return warn(describeDoubt(site, doubt));
  };
}

function describeDoubt({ file, where }: RuleSite, doubt: Doubt): TilewrightError {
  const { name, property, fromClass, wanted, counted } = doubt;
  const { type, value } = property;
  const kind = wanted === "flag" ? "true or false" : "a number of 0 or more";
  const shown =
    type === "class" ? "a class" : type === "object" ? "an object" : value === "" ? "empty" : quote(value);
  const what = counted
    ? "it has no value, and counts as true. Make it true or false."
    : `it is ${shown}, so collision ignores it. Make it ${kind}, or rename it.`;
  const from = fromClass ? " (from its class)" : "";
  return new TilewrightError("invalid", `In ${where}, property ${quote(name)}${from}: ${what}`, { file });
}

/** Points and text mark places on a tile. So did a named box of no size, before Tiled had points. */
function isStray(shape: MapObject): boolean {
  if (shape.shape === "point" || shape.text) return false;
  const isMarker =
    shape.shape === "rectangle" && !shape.width && !shape.height && (shape.name || shape.className);
  return !isMarker && substanceOf(shape) !== "whole";
}

function describeStray({ subject, file, where }: RuleSite): TilewrightError {
  const { shape } = subject as MapObject;
  const what =
    shape === "polyline" ? "length. Delete it." : "area. Delete it, or draw a polyline for a thin wall.";
  return new TilewrightError("invalid", `In ${where}: this ${shape} has no ${what}`, { file });
}

/** What gives defaults comes before what takes them. */
function* sitesOf(map: TileMap): Generator<RuleSite> {
  for (const { tileset } of map.tilesets) {
    const file = tileset.location ?? map.location;
    const inTileset = `tileset ${quote(tileset.name)}`;
    yield { subject: tileset, on: "tileset", file, where: inTileset };
    for (const tile of tileset.tiles.values()) {
      const where = `${inTileset}, tile ${tile.id}`;
      yield { subject: tile, on: "tile", file, where };
      for (const [index, shape] of tile.shapes.entries()) {
        yield* templatesOf(shape, tile);
        yield {
          subject: shape,
          on: "shape",
          file,
          where: `${where}, shape ${shape.id || index + 1}`,
          within: tile,
        };
      }
    }
  }
  const file = map.location;
  for (const layer of map.allLayers()) {
    if (layer.type === "image") continue;
    const where = `layer ${quote(pathOf(layer))}`;
    yield { subject: layer, on: "layer", file, where };
    for (const object of layer.type === "object" ? layer.objects : []) {
      yield* templatesOf(object, object);
      yield { subject: object, on: "object", file, where: `${where}, object ${object.id}` };
    }
  }
}

function* templatesOf({ template }: MapObject, within: Tile | MapObject): Generator<RuleSite> {
  if (!template) return;
  yield* templatesOf(template.object, within);
  yield {
    subject: template.object,
    on: "object",
    file: template.location,
    where: "the template's object",
    within,
  };
}

function pathOf(layer: Layer): string {
  const group = groupOf(layer);
  return group ? `${pathOf(group)}/${layer.name}` : layer.name;
}
