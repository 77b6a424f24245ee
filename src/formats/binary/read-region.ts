import type { Region } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { Gids } from "../tiled/scan-gids.ts";
import { ByteReader, Damage } from "./bytes.ts";
import { REGION_SIDE } from "./constants.ts";
import { guessCells, GUESSED, LISTED } from "./guesser.ts";

const reused = new Int32Array(REGION_SIDE ** 2);

/** The highest tile id in a region, from its palette. `firstgids` are those of the file's tilesets. */
export function highestIdIn(bytes: Uint8Array, firstgids: readonly number[]): number {
  return readPalette(new ByteReader(bytes), firstgids).reduce(
    (most, gid) => Math.max(most, gid & ID_MASK),
    0,
  );
}

/** Decodes a region into its gids, row by row. */
export function readRegion(bytes: Uint8Array, { width, height }: Region, firstgids: readonly number[]): Gids {
  const from = new ByteReader(bytes);
  const palette = readPalette(from, firstgids);
  const cells = reused.subarray(0, width * height);
  const method = from.uint();
  if (method === LISTED) from.uints(cells);
  else if (method === GUESSED) readGuessed(from, cells, width, palette.length);
  else throw new Damage(`its cells are stored by the unknown method ${method}`);
  if (from.left > 0) throw new Damage("it has more cells than its size allows");

  return lookUp(cells, palette);
}

function lookUp(cells: Int32Array, palette: Int32Array): Gids {
  const gids = new (palette.some((gid) => gid >>> 16) ? Uint32Array : Uint16Array)(cells.length);
  for (let at = 0; at < cells.length; at++) {
    const index = cells[at]!;
    if (index >>> 0 >= palette.length) throw new Damage("a cell is not in its palette");
    gids[at] = palette[index]!;
  }
  return gids;
}

function readPalette(from: ByteReader, firstgids: readonly number[]): Int32Array {
  const gids = [0];
  for (let groups = from.count(); groups > 0; groups--) {
    const [tileset, flips] = [from.uint(), from.uint()];
    let id = tileset === 0 ? 0 : firstgids[tileset - 1];
    if (id === undefined || flips > 15)
      throw new Damage("its palette names a tileset or a flip that does not exist");
    for (let tiles = from.count(); tiles > 0; tiles--) {
      id += from.uint();
      if (id > ID_MASK) throw new Damage("its palette has a tile id over 2^28");
      gids.push(flips * 2 ** 28 + id);
    }
  }
  return Int32Array.from(gids);
}

function readGuessed(from: ByteReader, cells: Int32Array, width: number, kinds: number): void {
  const runs = new ByteReader(from.raw(from.uint()));
  let run = runs.uint();
  guessCells(cells, width, kinds, (guess) => {
    if (run-- > 0) return guess;
    const cell = from.uint() | 0;
    run = runs.uint();
    return cell;
  });
  if (run > 0 || runs.left > 0) throw new Damage("it has more cells than its size allows");
}
