import type { Region } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { ByteReader, Damage } from "./bytes.ts";
import { REGION_SIDE } from "./constants.ts";
import { Guesser, GUESSED, LISTED } from "./guesser.ts";

let reused: Uint32Array | undefined;

/** Decodes a region into its gids, row by row. The next call overwrites them. */
export function readRegion(
  bytes: Uint8Array,
  { width, height }: Region,
  tilesets: readonly MapTileset[],
): Uint32Array {
  const from = new ByteReader(bytes);
  const palette = readPalette(from, tilesets);
  const cells = (reused ??= new Uint32Array(REGION_SIDE ** 2)).subarray(0, width * height);
  const method = from.uint();
  if (method === LISTED) readListed(from, cells);
  else if (method === GUESSED) readGuessed(from, cells, new Guesser(cells, width, palette.length));
  else throw new Damage(`its cells are stored by the unknown method ${method}`);
  if (from.left > 0) throw new Damage("it has more cells than its size allows");

  return lookUp(cells, palette);
}

// Each loop over cells is a function of its own, so that it is compiled once and not again when another is first run.
function readListed(from: ByteReader, cells: Uint32Array): void {
  for (let at = 0; at < cells.length; at++) cells[at] = from.uint();
}

function lookUp(cells: Uint32Array, palette: Uint32Array): Uint32Array {
  for (let at = 0; at < cells.length; at++) {
    const index = cells[at]!;
    if (index >= palette.length) throw new Damage("a cell is not in its palette");
    cells[at] = palette[index]!;
  }
  return cells;
}

function readPalette(from: ByteReader, tilesets: readonly MapTileset[]): Uint32Array {
  const gids = [0];
  for (let groups = from.count(); groups > 0; groups--) {
    const [tileset, flips] = [from.uint(), from.uint()];
    let id = tileset === 0 ? 0 : tilesets[tileset - 1]?.firstgid;
    if (id === undefined || flips > 15)
      throw new Damage("its palette names a tileset or a flip that does not exist");
    for (let tiles = from.count(); tiles > 0; tiles--) {
      id += from.uint();
      if (id > ID_MASK) throw new Damage("its palette has a tile id over 2^28");
      gids.push(flips * 2 ** 28 + id);
    }
  }
  return Uint32Array.from(gids);
}

function readGuessed(from: ByteReader, cells: Uint32Array, guesser: Guesser): void {
  const runs = new ByteReader(from.raw(from.uint()));
  let run = runs.uint();
  for (let at = 0; at < cells.length; at++) {
    const guess = guesser.guess();
    if (run-- > 0) guesser.settle(guess);
    else {
      guesser.settle(from.uint());
      run = runs.uint();
    }
  }
  if (run > 0 || runs.left > 0) throw new Damage("it has more cells than its size allows");
}
