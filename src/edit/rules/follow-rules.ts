import { keep } from "../../core/derived.ts";
import { badArgument, checkKeys } from "../../core/errors.ts";
import type { Cell, Region } from "../../core/geometry.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { followCovers } from "../../grid/stacks/covers.ts";
import { type ApplyRulesOptions, lastBeyond, originOf, settingOf } from "./apply-rules.ts";
import { type Setting, valueOf } from "./auto-layer.ts";
import { Follower } from "./follower.ts";

/** How to follow rules. */
export interface FollowRulesOptions extends Pick<ApplyRulesOptions, "beyond"> {
  /**
   * In a world: whether rules see the values of the loaded maps next door, so that a change near a border reaches across
   * it. Default: true, except in an LDtk project's own world, where LDtk paints each level by itself.
   */
  join?: boolean | undefined;
}

/** What is needed of a `World`. */
interface Maps {
  readonly format: string;
  readonly maps: readonly TileMap[];
  entryOf(map: TileMap): { readonly depth: number } | undefined;
  on(type: "load" | "unload", listener: (event: { readonly map: TileMap }) => void): () => void;
}

/** No rule or tile reaches a map from further away than this, in cells. */
const NEAR = 256;

const followed = new WeakSet<TileMap>();

/**
 * Paints the auto-layers of a map, or of each map that a world loads, and keeps them up to date. Only the cells that a
 * change can reach are redone: before the next draw or collision query, or else once the running code has finished.
 * What it paints is no edit, so undo, patches and a world's saved edits hold only the values. Returns a function
 * that stops it.
 *
 * @example
 * followRules(map);
 * map.tileLayer("Walls").set(3, 4, 0);
 */
export function followRules(target: TileMap | Maps, options: FollowRulesOptions = {}): () => void {
  checkKeys("followRules", options, ["beyond", "join"]);
  const world = "entryOf" in Object(target) ? (target as Maps) : undefined;
  const joins = !!world && (options.join ?? world.format !== "ldtk");
  const followers = new Map<TileMap, { follower: Follower; stop: () => void }>();
  let isDirty = false;

  const neighboursOf = (map: TileMap): TileMap[] =>
    [...followers.keys()].filter(
      (other) =>
        other !== map && isNear(map, other) && world!.entryOf(other)?.depth === world!.entryOf(map)?.depth,
    );
  /** By map, for as long as no map comes or goes. */
  const neighbours = new Map<TileMap, TileMap[]>();
  const nextTo = (map: TileMap): TileMap[] => {
    if (!neighbours.has(map)) neighbours.set(map, joins ? neighboursOf(map) : []);
    return neighbours.get(map)!;
  };

  const settingFor = (map: TileMap): Setting => {
    const zero = { col: 0, row: 0 };
    const origin = originOf(map) ?? (joins && world.format !== "ldtk" ? cellOf(map) : zero);
    const own = settingOf(origin, options.beyond ?? lastBeyond.get(map));
    if (!joins) return own;
    return {
      origin,
      beyond: (col, row, layer) =>
        valueAmong(nextTo(map), map, col, row, layer) ?? own.beyond?.(col, row, layer),
    };
  };

  const settle = (): void => {
    if (!isDirty) return;
    isDirty = false;
    for (const [map, { follower }] of followers)
      for (const region of follower.takeChanges())
        for (const other of nextTo(map)) followers.get(other)!.follower.noteBeyond(moved(region, map, other));
    for (const { follower } of followers.values()) follower.paint();
  };

  const add = (map: TileMap): void => {
    if (followed.has(map)) throw badArgument("This map follows its rules already. Stop that first.");
    followed.add(map);
    followCovers(map);
    const follower = new Follower(map, () => settingFor(map));
    const stop = keep(map, { hear: (mutation) => follower.hear(mutation) && (isDirty = true), settle });
    followers.set(map, { follower, stop });
    neighbours.clear();
    isDirty = true;
  };
  const remove = (map: TileMap): void => {
    followers.get(map)?.stop();
    if (followers.delete(map)) followed.delete(map);
    neighbours.clear();
  };

  const stops = [
    world?.on("load", ({ map }) => {
      add(map);
      try {
        settle();
      } catch (error) {
        remove(map);
        throw error;
      }
    }),
    world?.on("unload", ({ map }) => {
      settle();
      remove(map);
    }),
  ];
  const stop = (): void => {
    for (const each of stops) each?.();
    for (const map of followers.keys()) remove(map);
  };
  try {
    for (const map of world?.maps ?? [checkMap(target as TileMap)]) add(map);
    settle();
  } catch (error) {
    stop();
    throw error;
  }
  return () => {
    try {
      settle();
    } finally {
      stop();
    }
  };
}

/** Where a map's first cell lies in its world. */
function cellOf({ x, y, tileWidth, tileHeight }: TileMap): Cell {
  return { col: Math.round(x / tileWidth), row: Math.round(y / tileHeight) };
}

/** A region of one map's cells, in those of another. */
function moved(region: Region, from: TileMap, to: TileMap): Region {
  const [a, b] = [cellOf(from), cellOf(to)];
  return { ...region, col: region.col + a.col - b.col, row: region.row + a.row - b.row };
}

function isNear(map: TileMap, other: TileMap): boolean {
  if (!other.bounds || other.tileWidth !== map.tileWidth) return false;
  const { col, row, width, height } = moved(other.bounds, other, map);
  return Math.max(col - map.width, row - map.height, -col - width, -row - height) < NEAR;
}

function valueAmong(
  others: readonly TileMap[],
  map: TileMap,
  col: number,
  row: number,
  name: string,
): number | undefined {
  const first = cellOf(map);
  for (const other of others) {
    const x = first.col + col - Math.round(other.x / other.tileWidth);
    const y = first.row + row - Math.round(other.y / other.tileHeight);
    if (x < 0 || y < 0 || x >= other.width || y >= other.height) continue;
    const layer = other.layers.find((each) => each.name === name) ?? other.findLayer(name);
    if (layer?.type === "tile") return valueOf(other, layer.get(x, y));
  }
  return undefined;
}
