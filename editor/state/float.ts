import type { Cell, MapTileset, Point, Region, TileLayer } from "tilewright";
import { drawStamp, Stamp } from "tilewright/edit";
import { around, CellSet, checkSpread, holds } from "./cell-set.ts";
import { blankLayer, ID_COUNT, isStaggered, scratchLayer } from "./scratch.ts";

/** A flip, or a turn clockwise (1) or back (-1). */
export type FlipOrTurn = "horizontal" | "vertical" | 1 | -1;

/** What was lifted from a cell. Both may be missing, since empty cells are part of a selection's shape. */
interface Piece {
  readonly gid: number;
  readonly data: unknown;
}

/** What a float carries. */
interface Load {
  /** In place of a tile's id, each selected cell has the number of its piece. So the library flips and turns it all. */
  readonly shape: Stamp;
  readonly pieces: readonly Piece[];
  /** The numbering of the pieces' gids. */
  readonly tilesets: readonly MapTileset[];
}

/** The cells that a float covers, as they were without it. */
interface Beneath {
  /** Row by row, over the float's region. */
  readonly gids: Uint32Array;
  readonly data: ReadonlyMap<number, unknown>;
}

/**
 * Selected tiles that have been lifted. They are written in their layer, so they are drawn, saved and undone like any
 * others; this remembers what lies beneath them and what hangs over the map's edge. It never changes: a move gives another.
 *
 * A float keeps its shape on hexagonal and staggered maps. It goes on floating through a save, a change of tool or of
 * map, and a change on disk that leaves its cells and the map's size alone. Undo takes it one move back, and floats it
 * again if it had been put down. When it is put down, the user is told how many tiles fell beyond the edge.
 */
export class Float {
  readonly layer: TileLayer;
  /** The top left of its shape. */
  readonly at: Cell;
  /** The selection, which may reach beyond the map. */
  readonly cells: CellSet;
  readonly #load: Load;
  /** Its shape as it lies on `#region`. */
  readonly #laid: Stamp;
  readonly #region: Region;
  readonly #bounds: Region | undefined;
  /** The numbering of the gids beneath. */
  readonly #tilesets: readonly MapTileset[];
  /** Missing while it lies where it was lifted from. */
  #beneath: Beneath | undefined;

  private constructor(layer: TileLayer, load: Load, at: Cell) {
    const map = layer.map!;
    const { shape } = load;
    this.layer = layer;
    this.at = { col: at.col, row: at.row };
    this.#load = load;
    this.#bounds = map.bounds;
    this.#tilesets = map.tilesets;
    this.#laid = shape;
    this.#region = { ...this.at, width: shape.width, height: shape.height };
    if (isStaggered(map)) {
      // In a row that is shifted the other way, the same shape takes other columns.
      const sheet = blankLayer(map);
      drawStamp(sheet, at, shape);
      this.#laid = Stamp.copy(sheet, (this.#region = around(this.#region, 1)));
    }
    this.cells = CellSet.gather((add) => this.#forEach((_code, col, row) => add(col, row)))!;
  }

  /** Takes hold of some cells of a layer. Nothing changes yet. */
  static lift(layer: TileLayer, cells: CellSet): Float {
    const bounds = checkSpread(cells.bounds);
    const codes = layer.read(bounds);
    const indexOf = ({ col, row }: Cell): number => (row - bounds.row) * bounds.width + col - bounds.col;
    const data = new Map(
      layer.allData().flatMap((cell) => (cells.has(cell.col, cell.row) ? [[indexOf(cell), cell.data]] : [])),
    );
    const pieces: Piece[] = [{ gid: 0, data: undefined }];
    const plain = new Map<number, number>();
    codes.forEach((value, index) => {
      const isSelected = cells.has(
        bounds.col + (index % bounds.width),
        bounds.row + Math.floor(index / bounds.width),
      );
      if (!isSelected) return void (codes[index] = 0);
      const gid = value % ID_COUNT;
      let number = data.has(index) ? undefined : plain.get(gid);
      number ??= pieces.push({ gid, data: data.get(index) }) - 1;
      if (!data.has(index)) plain.set(gid, number);
      codes[index] = value - gid + number;
    });
    const sheet = blankLayer(layer.map!);
    sheet.write(bounds, codes);
    return new Float(
      layer,
      { shape: Stamp.copy(sheet, bounds), pieces, tilesets: layer.map!.tilesets },
      bounds,
    );
  }

  /** Whether it carries any tile. */
  get hasTiles(): boolean {
    return this.#load.pieces.some(({ gid }) => gid !== 0);
  }

  /** Whether it carries neither tiles nor the data of cells. */
  get isEmpty(): boolean {
    return !this.hasTiles && this.#load.pieces.every(({ data }) => data === undefined);
  }

  /** How many of its tiles lie beyond the map's edge. */
  get overhang(): number {
    let count = 0;
    this.#forEach(
      (code, col, row) => (count += Number(!holds(this.#bounds, col, row) && this.#piece(code).gid !== 0)),
    );
    return count;
  }

  /** Whether the map still shows it as it was left. If not, something else has written there, and it must not be taken up. */
  isIntact(): boolean {
    const { map } = this.layer;
    if (!map || map.bounds?.width !== this.#bounds?.width || map.bounds?.height !== this.#bounds?.height)
      return false;
    const known = new Set(map.tilesets.map(({ tileset }) => tileset));
    if (![...this.#load.tilesets, ...this.#tilesets].every(({ tileset }) => known.has(tileset))) return false;
    const shown = this.layer.read(this.#region);
    let isSame = true;
    this.#forEachShown((gid, data, col, row, index) => {
      isSame &&= gid === 0 || shown[index] === gid;
      isSame &&= data === undefined || JSON.stringify(this.layer.getData(col, row)) === JSON.stringify(data);
    });
    return isSame;
  }

  /** Its tiles to paint with, those beyond the edge too. */
  toStamp(): Stamp {
    const { map, marks } = this.layer;
    const sheet = marks ? blankLayer(map!) : scratchLayer(map!);
    const gidOf = this.#gidReader();
    this.#forEach((code, col, row) => sheet.set(col, row, gidOf(code)));
    return Stamp.copy(sheet, this.cells.bounds);
  }

  /** Takes it off its layer, which shows what was beneath again. */
  takeUp(): void {
    const { layer } = this;
    const renumber = this.#renumbering(this.#tilesets);
    const gids = layer.read(this.#region);
    this.#forEachShown((gid, data, col, row, index) => {
      if (gid !== 0) gids[index] = renumber(this.#beneath?.gids[index] ?? 0);
      if (data !== undefined) layer.setData(col, row, this.#beneath?.data.get(index));
    });
    layer.write(this.#region, gids);
  }

  /** Shows its tiles with their top left at a cell. Unless it has been taken up, a copy stays behind. */
  putAt(at: Cell): Float {
    return new Float(this.layer, this.#load, at).#show();
  }

  /** The same, flipped or turned about its middle. */
  putMoved(move: FlipOrTurn): Float {
    const { shape: old } = this.#load;
    const shape = moved(old, move);
    // Whole halves, so that any run of turns that brings the shape back brings its place back too.
    const at = {
      col: this.at.col + (old.width >> 1) - (shape.width >> 1),
      row: this.at.row + (old.height >> 1) - (shape.height >> 1),
    };
    return new Float(this.layer, { ...this.#load, shape }, at).#show();
  }

  #show(): this {
    const { layer } = this;
    const beneath = { gids: layer.read(this.#region), data: new Map<number, unknown>() };
    const gids = beneath.gids.slice();
    this.#forEachShown((gid, data, col, row, index) => {
      if (gid !== 0) gids[index] = gid;
      if (data === undefined) return;
      beneath.data.set(index, layer.getData(col, row));
      layer.setData(col, row, structuredClone(data));
    });
    layer.write(this.#region, gids);
    this.#beneath = beneath;
    return this;
  }

  #forEach(visit: (code: number, col: number, row: number, index: number) => void): void {
    const { col, row, width, height } = this.#region;
    for (let down = 0; down < height; down++) {
      for (let across = 0; across < width; across++) {
        const code = this.#laid.get(across, down);
        if (code !== 0) visit(code, col + across, row + down, down * width + across);
      }
    }
  }

  /** Visits its cells that lie in the map. */
  #forEachShown(visit: (gid: number, data: unknown, col: number, row: number, index: number) => void): void {
    const gidOf = this.#gidReader();
    this.#forEach((code, col, row, index) => {
      if (holds(this.#bounds, col, row)) visit(gidOf(code), this.#piece(code).data, col, row, index);
    });
  }

  #piece(code: number): Piece {
    return this.#load.pieces[code & (ID_COUNT - 1)]!;
  }

  #gidReader(): (code: number) => number {
    const renumber = this.#renumbering(this.#load.tilesets);
    const gids = this.#load.pieces.map(({ gid }) => renumber(gid));
    const { marks } = this.layer;
    return (code) => {
      const number = code & (ID_COUNT - 1);
      const gid = gids[number]!;
      return gid === 0 || marks ? gid : code - number + gid;
    };
  }

  /** From the gids of an earlier time to today's, since a tileset that grows moves those after it. */
  #renumbering(then: readonly MapTileset[]): (gid: number) => number {
    const { tilesets } = this.layer.map!;
    if (then === tilesets || this.layer.marks) return (gid) => gid;
    const now = new Map(tilesets.map(({ tileset, firstgid }) => [tileset, firstgid]));
    return (gid) => {
      const owner = then.findLast(({ firstgid }) => firstgid <= gid % ID_COUNT);
      return owner ? gid - owner.firstgid + now.get(owner.tileset)! : gid;
    };
  }
}

/** A stamp, flipped or turned. */
export function moved(stamp: Stamp, move: FlipOrTurn): Stamp {
  return typeof move === "number" ? stamp.turned(move) : stamp.flipped(move);
}

/** A point, flipped or turned about 0, 0. */
export function movedPoint({ x, y }: Point, move: FlipOrTurn): Point {
  if (typeof move === "number") return { x: -y * move, y: x * move };
  return move === "horizontal" ? { x: -x, y } : { x, y: -y };
}
