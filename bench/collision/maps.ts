import { TileLayer, TileMap } from "tilewright";
import { seeded } from "../frames/workload.ts";

/** The side of a cell, in pixels. */
export const CELL = 16;

/** A square of cells, of which a share are blocked at random. */
export function scatter(side: number, share: number): Uint8Array {
  const random = seeded(7);
  return Uint8Array.from({ length: side * side }, () => Number(random() < share));
}

/** The usual cellular cave: noise, smoothed by taking the majority of each 3x3 block. Its edges count as rock. */
export function cave(side: number): Uint8Array {
  let cells = scatter(side, 0.47);
  for (let pass = 0; pass < 5; pass++) {
    const old = cells;
    cells = old.map((_, index) => {
      let rock = 0;
      for (let near = 0; near < 9; near++) {
        const col = (index % side) + (near % 3) - 1;
        const row = Math.floor(index / side) + Math.floor(near / 3) - 1;
        rock += col < 0 || row < 0 || col >= side || row >= side ? 1 : old[row * side + col]!;
      }
      return Number(rock >= 5);
    });
  }
  return cells;
}

/** A map whose one layer, `Collision`, holds some cells. */
export function mapOf(cells: Uint8Array): TileMap {
  const side = Math.sqrt(cells.length);
  const map = new TileMap({ width: side, height: side, tileWidth: CELL });
  map.addLayer(new TileLayer("Collision")).write(map.bounds!, cells);
  return map;
}

/** The milliseconds that some work takes. */
export function time(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
