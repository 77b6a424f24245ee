/** The canvas, in pixels. */
export const VIEW = { width: 1280, height: 720 };
/** Tiles along the side of a sheet. Its top half is opaque, for the ground, and the rest is cut out. */
export const COLUMNS = 16;
/** Tiles in a sheet. */
export const TILES = COLUMNS * COLUMNS;
/** The first tile of each half of a rich map's sheet plays itself and the next three, for this long each. */
export const ANIMATION = { frames: 4, duration: 100 };

/** A pan at some zoom, with some edits in view before each frame. */
export interface Scenario {
  name: string;
  zoom: number;
  edits: number;
}

/** A map, and what is done with it. */
export interface Workload {
  orientation: "orthogonal" | "isometric" | "hexagonal";
  /** Cells along the map's side. */
  side: number;
  tileWidth: number;
  tileHeight: number;
  /** The share of each layer's cells that hold a tile. */
  fills: readonly number[];
  sheets: number;
  /** Whether tiles are flipped and animated, and sprites walk under the last layer. */
  rich: boolean;
  /** Where the camera starts, in the picture. */
  start: Point;
  scenarios: readonly Scenario[];
}

/** A position, in pixels. */
export interface Point {
  x: number;
  y: number;
}

const base: Workload = {
  orientation: "orthogonal",
  side: 1024,
  tileWidth: 16,
  tileHeight: 16,
  fills: [1, 0.3, 0.1, 0.05],
  sheets: 1,
  rich: false,
  start: { x: 4000, y: 4000 },
  scenarios: [
    { name: "panning, zoom 1", zoom: 1, edits: 0 },
    { name: "panning, zoom 0.25", zoom: 0.25, edits: 0 },
    { name: "100 edits a frame", zoom: 1, edits: 100 },
  ],
};

/** These are small because Phaser visits every cell of an isometric map in each frame. */
function small(name: string, changes: Partial<Workload>): Workload {
  return {
    ...base,
    side: 256,
    start: { x: 1500, y: 1500 },
    scenarios: [{ name, zoom: 1, edits: 0 }],
    ...changes,
  };
}

/** Every workload, by name. */
export const WORKLOADS = {
  base,
  rich: small("rich map", { fills: [1, 0.3, 0.1, 0.05, 0.3, 0.1, 0.05, 0.1], sheets: 3, rich: true }),
  isometric: small("isometric", { orientation: "isometric", tileWidth: 32, start: { x: 3800, y: 1800 } }),
  hexagonal: small("hexagonal", { orientation: "hexagonal", tileWidth: 32, tileHeight: 32 }),
};

/** The name of a workload. */
export type WorkloadName = keyof typeof WORKLOADS;

/** A seeded source of numbers from 0 up to 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The gids of each layer. */
export function makeLayers(workload: Workload): Uint32Array[] {
  const random = seeded(1);
  return workload.fills.map((fill, layer) =>
    new Uint32Array(workload.side ** 2).map(() => (random() < fill ? randomGid(workload, layer, random) : 0)),
  );
}

/** A tile for a layer. On a rich map 5% are animated, and a quarter of the rest flipped. */
export function randomGid({ rich, sheets }: Workload, layer: number, random: () => number): number {
  const below = (count: number): number => Math.floor(random() * count);
  const first = 1 + (layer === 0 ? 0 : TILES / 2);
  if (!rich) return first + below(TILES / 2);
  const animated = first + below(sheets) * TILES;
  if (random() < 0.05) return animated;
  return animated + 1 + below(TILES / 2 - 1) + (random() < 0.25 ? (1 + below(7)) * 2 ** 29 : 0);
}

/** Which sheet a gid is from, where in it, and how it shows. */
export function decode(
  { rich, tileWidth, tileHeight }: Workload,
  gid: number,
): { sheet: number; u: number; v: number; flips: number; animated: boolean } {
  const index = (gid & 0xfffffff) - 1;
  const id = index % TILES;
  return {
    sheet: Math.floor(index / TILES),
    u: (id % COLUMNS) * tileWidth,
    v: Math.floor(id / COLUMNS) * tileHeight,
    flips: gid >>> 29,
    animated: rich && id % (TILES / 2) === 0,
  };
}

/** The top-left corner of a cell's tile, in the picture as Tiled lays it out. */
export function cornerOf(
  { orientation, side, tileWidth, tileHeight }: Workload,
  col: number,
  row: number,
): Point {
  if (orientation === "orthogonal") return { x: col * tileWidth, y: row * tileHeight };
  if (orientation === "hexagonal")
    return { x: (col + (row % 2) / 2) * tileWidth, y: row * tileHeight * 0.75 };
  return { x: ((col - row + side - 1) * tileWidth) / 2, y: ((col + row) * tileHeight) / 2 };
}
