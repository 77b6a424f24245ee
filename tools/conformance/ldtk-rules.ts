// Takes the tiles that LDtk's rules painted out of a level, has ours paint them again, and compares the two.

import { type Layer, loadMap, type TileLayer, type TileMap, withFlips } from "tilewright";
import { applyRules } from "tilewright/edit";

/** What came of repainting the auto-layers of some levels. */
export interface Repainting {
  layers: number;
  /** How many tiles LDtk saved in them. */
  tiles: number;
  /** How many of those came back, in the same place and order. */
  matched: number;
  /** The layers whose tiles come back only as an earlier LDtk paints them, which keeps them when a project is upgraded. */
  older: string[];
  problems: string[];
}

/** How LDtk painted before 1.5, 1.3.4 and 1.3. */
const EARLIER = [
  { needsValuesNear: false },
  { needsValuesNear: false, picksByFlip: false },
  { needsValuesNear: false, picksByFlip: false, paintsEachFlip: false },
];

/** Repaints one level of a project. */
export async function repaint(file: string, level: string): Promise<Repainting> {
  const map = await loadMap(file, { level, decodeImages: false, onWarning: () => undefined });
  const layers = map.allLayers().filter(({ properties }) => properties.has("ldtk:rules"));
  const saved = layers.map((layer) => tilesOf(map, layer));
  for (const plane of layers.flatMap(planesOf)) plane.fill(0);
  applyRules(map);

  const result: Repainting = { layers: layers.length, tiles: 0, matched: 0, older: [], problems: [] };
  layers.forEach((layer, index) => {
    const [before, after] = [saved[index]!, tilesOf(map, layer)];
    const [missing, extra] = [without(before, after), without(after, before)];
    result.tiles += before.size;
    result.matched += before.size - missing.size;
    if (missing.size + extra.size === 0) return;
    const rules = JSON.parse(layer.properties.get("ldtk:rules") as string) as object;
    const isOlder = EARLIER.some((ways) => {
      layer.properties.set("ldtk:rules", JSON.stringify({ ...rules, ...ways }));
      applyRules(map);
      const again = tilesOf(map, layer);
      return again.size === before.size && without(before, again).size === 0;
    });
    if (isOlder) return void result.older.push(layer.name);
    const [lost = "none"] = missing;
    const [gained = "none"] = extra;
    result.problems.push(
      `layer ${layer.name}: of ${before.size} tiles the rules miss ${missing.size} (${lost}) and add ${extra.size} (${gained})`,
    );
  });
  return result;
}

function planesOf(layer: Layer): TileLayer[] {
  const layers = layer.type === "group" ? layer.layers.filter(({ visible }) => visible) : [layer];
  return layers.filter((each) => each.type === "tile");
}

/** Each tile as text. Its depth stands for its order among those that it overlaps. */
function tilesOf(map: TileMap, layer: Layer): Set<string> {
  const tiles = new Set<string>();
  for (const plane of planesOf(layer)) {
    const { offsetX, offsetY, opacity, properties } = plane;
    plane.forEach((gid, col, row) => {
      const { tileset, id } = map.resolve(gid)!;
      const { x, y, width, height } = tileset.sourceOf(id) ?? {};
      const at = [col * map.tileWidth + offsetX, row * map.tileHeight + offsetY];
      const flips = (gid - withFlips(gid)) / 2 ** 30;
      tiles.add(
        JSON.stringify({
          at,
          from: [x, y, width, height],
          flips,
          opacity,
          depth: properties.get("ldtk:depth"),
        }),
      );
    });
  }
  return tiles;
}

function without(all: ReadonlySet<string>, others: ReadonlySet<string>): Set<string> {
  return new Set([...all].filter((each) => !others.has(each)));
}
