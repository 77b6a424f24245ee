import type { Point, Rect } from "../core/geometry.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { viewOf } from "../grid/map-view.ts";
import { loadWorldOn } from "../io/load-world.ts";
import { Loading } from "../io/loading.ts";
import { webPlatform } from "../io/web-platform.ts";
import { inspectFile, readWorldFile } from "../io/world-file.ts";
import type { LoadWorldOptions } from "../io/world-options.ts";
import type { WorldEntry } from "../world/entry.ts";
import { cellsFrame } from "../world/placing.ts";

/** Where the maps of a world lie, with none of them read. */
export interface WorldLayout {
  /** An LDtk world's identifier, or the name of a `.world` without its extension. */
  readonly name: string;
  /** How many worlds its file has. With several, a level is named as `World/Level`. */
  readonly worldCount: number;
  /** What places its maps: a list in a `.world`, patterns in one, or an LDtk project. */
  readonly placedBy: "list" | "patterns" | "ldtk";
  /** Whether its file asks an editor to show only the maps that touch the one being edited. */
  readonly onlyAdjacent: boolean;
  /** Its maps. A size that the file leaves out is 0. */
  readonly entries: readonly WorldEntry[];
  /** Reads a map, without moving it to its place. Those that are loaded share their tilesets and images. */
  load(entry: WorldEntry): Promise<TileMap>;
  /** Lets go of a map. */
  unload(entry: WorldEntry): void;
}

/** How a map lies round the point at which a world puts it, in pixels of its picture. */
export interface MapFootprint {
  /** The rectangle of its cells. */
  readonly cells: Rect;
  /** The origin of its ground. */
  readonly origin: Point;
}

/** Reads a Tiled world, or each world of an LDtk project that has levels. */
export async function readWorldLayouts(
  bytes: Uint8Array,
  options: LoadWorldOptions & Required<Pick<LoadWorldOptions, "location" | "read">>,
): Promise<WorldLayout[]> {
  const { value } = await readWorldFile(bytes, new Loading(webPlatform, options.location, options));
  const root = (value ?? {}) as { patterns?: unknown[]; onlyShowAdjacentMaps?: unknown };
  const { worlds, levels } = await inspectFile(webPlatform, root, options);
  const names = worlds.filter((name) => levels.some((level) => level.startsWith(`${name}/`)));
  const layouts: WorldLayout[] = [];
  for (const name of names.length > 0 ? names : [undefined]) {
    const world = await loadWorldOn(webPlatform, root, { ...options, world: name, apart: true });
    layouts.push({
      name: world.name,
      worldCount: Math.max(1, worlds.length),
      placedBy: world.format === "ldtk" ? "ldtk" : root.patterns?.length ? "patterns" : "list",
      onlyAdjacent: root.onlyShowAdjacentMaps === true,
      entries: world.entries,
      load: (entry) => world.load(entry),
      unload: (entry) => world.unload(entry),
    });
  }
  return layouts;
}

/** The room that a map takes in a world, as Tiled measures it. The map's own position and scale play no part. */
export function footprintOf(map: TileMap): MapFootprint {
  const { e, f } = viewOf(checkMap(map)).fromGround;
  return { cells: cellsFrame(map), origin: { x: e, y: f } };
}
