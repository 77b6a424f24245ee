// The dungeon is a function of a seed and a place, so a piece is the same whenever it is made.

import { generateWorld, ObjectLayer, TileLayer, type Tileset, type World } from "tilewright";
import type { Collision } from "tilewright/collision";
import { fillTerrain } from "tilewright/edit";
import { Lighting, type LightingOptions } from "tilewright/light";
import { TILES } from "./tiles.ts";

/** The cells along a piece, which holds one room. */
const SIDE = 14;
/** The middle of the first room, on the ground. */
export const START = { x: SIDE * 8, y: SIDE * 8 };

/** An endless grid of halls and grottoes. Some of the passages between them are walled up. */
export function createDungeon(tileset: Tileset, seed: number): World {
  /** A repeatable number from 0 to 1. */
  const chance = (...keys: number[]): number =>
    keys.reduce((state, key) => {
      const mixed = Math.imul(state ^ key, 0x9e3779b1);
      return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 1;
    }, seed) /
    2 ** 31;
  const wave = (col: number, row: number): number =>
    Math.sin(col / 4 + 2 * Math.sin(row / 5 + seed)) * Math.sin(row / 3 + 2 * Math.sin(col / 7));
  const isGrotto = (x: number, y: number): boolean => (x !== 0 || y !== 0) && chance(x, y, 0) < 0.4;

  function isOpen(col: number, row: number): boolean {
    const [x, y] = [Math.floor(col / SIDE), Math.floor(row / SIDE)];
    const [across, down] = [col + 0.5 - (x + 0.5) * SIDE, row + 0.5 - (y + 0.5) * SIDE];
    if (Math.abs(down) < 1 && chance(x + Number(across > 0), y, 1) < 0.75) return true;
    if (Math.abs(across) < 1 && chance(x, y + Number(down > 0), 2) < 0.75) return true;
    if (isGrotto(x, y)) return Math.hypot(across, down) < 5.3 + 1.5 * wave(2 * col, 2 * row);
    return Math.abs(across) < 4 + 2 * chance(x, y, 3) && Math.abs(down) < 3 + 2 * chance(x, y, 4);
  }

  return generateWorld({
    tilesets: [tileset],
    layers: ["Floor", "Decor"],
    pieceWidth: SIDE,
    pieceHeight: SIDE,
    generate({ map, col: left, row: top }) {
      const [x, y] = [left / SIDE, top / SIDE];
      const walls = map.addLayer(new TileLayer("Walls", { properties: { solid: true } }));
      const things = map.addLayer(new ObjectLayer("Things"));
      const moss = isGrotto(x, y) ? 0.09 : 0.01;
      fillTerrain(map.tileLayer("Floor"), "Floor", (col, row) => (wave(col, row) > 0.35 ? "Moss" : "Stone"));
      fillTerrain(walls, "Walls", (col, row) => (isOpen(col, row) ? null : "Wall"), { seed });

      const decorate = (col: number, row: number, tile: number): void =>
        map.tileLayer("Decor").set(col, row, tile + 1);
      const place = (col: number, row: number, tile: number): unknown =>
        things.addObject({ gid: tile + 1, x: col * 16, y: (row + 1) * 16, width: 16, height: 16 });
      // The first room has no slimes, and they thicken from there.
      const danger = Math.min(0.15, 0.05 * Math.hypot(x, y));
      for (let row = 0; row < SIDE; row++) {
        for (let col = 0; col < SIDE; col++) {
          if (walls.get(col, row) !== 0) continue;
          const luck = chance(left + col, top + row, 5);
          if (luck < moss) decorate(col, row, luck < moss * 0.6 ? TILES.mushroom : TILES.crystal);
          else if (luck < moss + 0.015) decorate(col, row, TILES.bones);
          else if (luck > 1 - danger) place(col, row, TILES.slime);
        }
      }
      if (!isGrotto(x, y)) for (const col of [4, 9]) decorate(col, 4, TILES.brazier);
      place(5 + Math.floor(4 * chance(x, y, 6)), chance(x, y, 7) < 0.5 ? 5 : 8, TILES.gem);
    },
  });
}

/** The gloom, in which the braziers, gems and mushrooms glow by their tiles' `light` property. */
export function lightDungeon(collision: Collision, options?: LightingOptions): Lighting {
  return new Lighting(collision, { ambient: "#4a5080", remembered: "#3c4268", ...options });
}
