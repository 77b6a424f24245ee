import { Properties, TileLayer, TileMap, Tileset } from "tilewright";

export const SPOTS = { corner: [1, 3, 5, 7], edge: [0, 2, 4, 6], mixed: [0, 1, 2, 3, 4, 5, 6, 7] };

/** A layer whose tileset has a tile, twice over, for each pattern of some values that `keep` lets through. */
export function ground(type, values, keep = () => true, { transformations, ...layout } = {}) {
  const patterns = SPOTS[type]
    .reduce(
      (all, spot) => all.flatMap((marks) => values.map((value) => marks.with(spot, value))),
      [Array(8).fill(0)],
    )
    .filter((marks) => marks.some(Boolean) && keep(marks));
  const tileset = new Tileset({ image: { width: 512, height: 512, pixels: undefined }, tileWidth: 16 });
  const common = { className: "", tile: -1, properties: new Properties() };
  const colors = ["A", "B", "C"]
    .slice(0, Math.max(...values))
    .map((name) => ({ ...common, name, color: undefined, probability: 1 }));
  const tiles = new Map([...patterns, ...patterns].entries());
  Object.assign(tileset, { transformations, wangSets: [{ ...common, name: "Land", type, colors, tiles }] });
  const layer = new TileMap({ width: 8, height: 8, tilesets: [tileset], ...layout }).addLayer(
    new TileLayer("Ground"),
  );
  return { layer, marksAt: (col, row) => tiles.get(layer.get(col, row) - 1) ?? Array(8).fill(0) };
}

export const isBlob = (marks) =>
  SPOTS.corner.every((spot) => !marks[spot] || (marks[spot - 1] && marks[(spot + 1) % 8]));
