import { type Point, randomGid, type Scenario, seeded, TILES, VIEW, type Workload } from "./workload.ts";

/** How many sprites a rich map has. */
export const SPRITES = 1000;

/** A change to one cell. */
export interface Edit {
  layer: number;
  col: number;
  row: number;
  gid: number;
}

/** What an engine is to draw. `x` and `y` are the point of the picture at the centre. */
export interface Frame extends Point {
  zoom: number;
  /** In milliseconds. */
  time: number;
  /** To be made first. */
  edits: readonly Edit[];
  /** Where each sprite's feet are. They are sorted by y, and then by index. */
  sprites: readonly Point[];
}

/** The tile that a sprite shows: a still, cut-out one of the first sheet. */
export function spriteGid(index: number): number {
  return TILES / 2 + 2 + (index % (TILES / 2 - 1));
}

/** A frame of a scenario. The camera moves about 8 pixels of the screen from one to the next, by fractions. */
export function frameAt(workload: Workload, { zoom, edits }: Scenario, index: number): Frame {
  const { start, fills, tileWidth, tileHeight, rich } = workload;
  const x = start.x + (index * 7.3) / zoom;
  const y = start.y + (index * 3.1) / zoom;
  const random = seeded(Math.imul(index, 0x9e3779b1));
  const habit = seeded(4);
  const stroll = (side: number): number =>
    Math.round((Math.sin(habit() * 1000 + index * 0.005) * side) / 2.1);
  return {
    x,
    y,
    zoom,
    time: 1000 + index * 20,
    edits: Array.from({ length: edits }, () => {
      const layer = Math.floor(random() * fills.length);
      const col = Math.floor((x + (random() - 0.5) * VIEW.width) / tileWidth);
      const row = Math.floor((y + (random() - 0.5) * VIEW.height) / tileHeight);
      return { layer, col, row, gid: randomGid(workload, layer, random) };
    }),
    sprites: Array.from({ length: rich ? SPRITES : 0 }, () => ({
      x: Math.round(x) + stroll(VIEW.width),
      y: Math.round(y) + stroll(VIEW.height),
    })),
  };
}
