import { gridKey } from "../../core/chunk-store.ts";
import { badArgument, quote, TilewrightError } from "../../core/errors.ts";
import { type Cell, intersectRegions, type Rect, type Region } from "../../core/geometry.ts";
import { withFlips } from "../../core/gid.ts";
import type { Layer } from "../../core/layer.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { type RuleSet, SEED } from "../../core/rule-set.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { planesOf } from "../../grid/stacks/covers.ts";
import { cropTiles, isInside } from "../../grid/stacks/crop.ts";
import { type LooseTile, planeKey, type Stacked, TileStack } from "../../grid/stacks/tile-stack.ts";
import { Matcher, OUTSIDE, type Surroundings, type TileSink } from "./matcher.ts";
import { type PlaneCell, writePlanes } from "./plane-writer.ts";
import { readRules, rulesError } from "./read-rules.ts";

/** Gives the value of an IntGrid layer at a cell, or undefined where there is no such cell. */
export type ValueReader = (col: number, row: number, layer: string) => number | undefined;

/** Where a map lies among others. `beyond` takes the map's own cells. */
export interface Setting {
  readonly origin: Cell;
  readonly beyond: ValueReader | undefined;
}

interface Painted extends LooseTile {
  readonly id: number;
  readonly flips: number;
}

/** The side of the squares in which LDtk counts values. */
const AREA = 10;
/** The farthest, in cells, that tiles come in from beyond the edge. */
const MOST_MARGIN = 32;
/** The most tiles that one cell may paint, and that a layer may have. */
const [CELL_TILES, LAYER_TILES] = [2 ** 13, 2 ** 22];
/** The most times that rules may be tried in one go. */
const TRIES = 2 ** 31;

/** The value that a gid of an IntGrid layer stands for. A value that LDtk does not list has no tile, and is 0. */
export function valueOf(map: TileMap, gid: number): number {
  return gid === 0 ? 0 : (map.resolve(gid)?.id ?? -1) + 1;
}

/** A layer that rules paint. It remembers what each cell painted, so it can paint any of them again. */
export class AutoLayer {
  readonly art: Layer;
  readonly source: TileLayer;
  /** The layer whose tiles keep the rules off their cells. */
  readonly blocker: Layer | undefined;
  readonly rules: RuleSet;
  readonly #map: TileMap;
  readonly #setting: Setting;
  readonly #matcher: Matcher;
  readonly #stack: TileStack<Painted>;
  /** How many of the map's cells one of the rules' is wide. */
  readonly #span: number;
  /** The level, in the layer's pixels and in the rules' cells; and all cells whose tiles may show in it. */
  readonly #clip: Rect;
  readonly #level: Region;
  readonly #cells: Region;
  readonly #painted = new Map<number, Stacked<Painted>[]>();
  #count = 0;
  #erased: PlaneCell[] = [];
  #isWritten = false;

  constructor(art: Layer, setting: Setting) {
    const map = art.map!;
    const rules = readRules(art);
    const { grid, size, offset, shift, overhang, biomeField } = rules;
    const source = map.allLayers().find((layer) => layer.type === "tile" && layer.name === rules.source);
    if (!source)
      throw rulesError(art, "not-found", `The map has no layer ${quote(rules.source)} to take values from.`);
    const seed = art.properties.get(SEED) ?? 0;
    if (!Number.isSafeInteger(seed))
      throw rulesError(art, "invalid", `${SEED} must be a whole number, not ${quote(seed)}.`);
    if (!map.bounds || map.tileWidth !== map.tileHeight || grid % map.tileWidth !== 0)
      throw rulesError(
        art,
        "unsupported",
        `They need a finite map whose square cells divide ${grid} pixels.`,
      );
    this.#span = grid / map.tileWidth;
    if (setting.origin.col % this.#span !== 0 || setting.origin.row % this.#span !== 0)
      throw badArgument(
        `The cells of layer ${quote(art.name)} are ${this.#span} of the map's, so the origin must be a multiple of that.`,
      );

    this.art = art;
    this.rules = rules;
    this.source = source as TileLayer;
    this.blocker = rules.blocker && map.findLayer(rules.blocker[0]);
    this.#map = map;
    this.#setting = setting;
    const biomes = biomeField === undefined ? undefined : new Set([map.properties.get(biomeField)].flat());
    this.#matcher = new Matcher(rules, seed as number, biomes);
    this.#stack = new TileStack({ cell: map.tileWidth, width: map.width, height: map.height, size });
    const [width, height] = [
      map.width * map.tileWidth - overhang[0],
      map.height * map.tileHeight - overhang[1],
    ];
    this.#clip = { x: -Math.round(offset[0]), y: -Math.round(offset[1]), width, height };
    const cellsIn = (pixels: number, most: number): number =>
      Math.max(0, Math.ceil(Math.min(pixels / grid, most / this.#span)));
    this.#level = {
      col: 0,
      row: 0,
      width: cellsIn(width - shift[0], map.width),
      height: cellsIn(height - shift[1], map.height),
    };
    const reach = this.#matcher.reach + Math.max(...offset.map(Math.abs));
    this.#cells = grown(this.#level, setting.beyond ? Math.min(MOST_MARGIN, Math.ceil(reach / grid)) : 0);
    if (this.#cells.width * this.#cells.height * this.#matcher.count > TRIES)
      throw rulesError(art, "limit", `${this.#matcher.count} rules are too many for a level of this size.`);
    for (const [id] of rules.groups.flatMap((group) => group.rules.flatMap(({ choices }) => choices.flat())))
      if (!this.#gidOf(id))
        throw rulesError(
          art,
          "not-found",
          `The map lacks tile ${id < 0 ? ~id : id} of tileset ${quote(id < 0 ? rules.parts : rules.sheet)}.`,
        );
    this.#run(this.#cells);
  }

  /** Runs the rules again wherever a change to a region of the map's cells, or of those beyond it, can reach. */
  revise({ col, row, width, height }: Region): void {
    const span = this.#span;
    const [left, top] = [Math.floor(col / span), Math.floor(row / span)];
    const changed = {
      col: left,
      row: top,
      width: Math.ceil((col + width) / span) - left,
      height: Math.ceil((row + height) / span) - top,
    };
    const { radius, fillsOutside } = this.#matcher;
    this.#run(grown(changed, radius));
    if (!fillsOutside) return;
    // Along the edge, a rule also depends on whether a value is anywhere in the squares nearby.
    const level = this.#level;
    for (const edge of [
      { ...level, width: radius },
      { ...level, height: radius },
      { ...level, col: level.width - radius, width: radius },
      { ...level, row: level.height - radius, height: radius },
    ])
      this.#run(intersectRegions(edge, grown(changed, AREA + radius)));
  }

  /** Works out what must change in the map, and returns a function that changes it. Only the first part can fail. */
  plan(): () => void {
    const moved = [...this.#stack.settle()];
    const kinds = new Set(moved.map(([stacked]) => planeKey(stacked)));
    if (kinds.size > DEFAULT_LIMITS.layers)
      throw rulesError(this.art, "limit", `Their tiles would need over ${DEFAULT_LIMITS.layers} layers.`);
    return () => {
      const cells = this.#erased;
      for (const [stacked, depth] of moved) if (depth >= 0) cells.push(cellOf({ ...stacked, depth }, 0));
      const tiles = moved.map(([{ tile }]) => ({
        x: tile.x,
        y: tile.y,
        gid: withFlips(this.#gidOf(tile.id), {
          horizontal: (tile.flips & 1) !== 0,
          vertical: (tile.flips & 2) !== 0,
        }),
      }));
      cropTiles(this.#map, tiles, this.rules.size, this.#clip).forEach((gid, index) =>
        cells.push(cellOf(moved[index]![0], gid)),
      );
      if (cells.length > 0 || !this.#isWritten) writePlanes(this.art, cells, !this.#isWritten);
      this.#erased = [];
      this.#isWritten = true;
    };
  }

  #gidOf(id: number): number {
    const [name, own] = id < 0 ? [this.rules.parts, ~id] : [this.rules.sheet, id];
    const entry = this.#map.tilesets.find(({ tileset }) => tileset.name === name);
    return entry?.tileset.has(own) ? entry.firstgid + own : 0;
  }

  #run(wanted: Region): void {
    const region = intersectRegions(wanted, this.#cells);
    if (region.width <= 0 || region.height <= 0) return;
    const { grid, size } = this.rules;
    const cells = this.#cells;
    const window = grown(region, this.#matcher.radius);
    const [firstCol, firstRow] = [
      this.#setting.origin.col / this.#span,
      this.#setting.origin.row / this.#span,
    ];
    const blockers = this.blocker ? planesOf(this.blocker) : [];
    let [col, row, tried, tiles] = [0, 0, 0, [] as Painted[]];
    const around: Surroundings = {
      values: this.#read(window),
      stride: window.width,
      isNear: (radius, test) => this.#read(this.#areasRound(col, row, radius)).some(test),
    };
    const sink: TileSink = (id, flips, x, y, alpha, rank) => {
      if (++tried > CELL_TILES)
        throw rulesError(this.art, "limit", `They paint over ${CELL_TILES} tiles for one cell.`);
      const turn = ((row - cells.row) * cells.width + col - cells.col) * CELL_TILES + tried;
      const tile = { id, flips, x: col * grid + x, y: row * grid + y, alpha, rank, turn };
      if (isInside(tile, size, this.#clip)) tiles.push(tile);
    };
    for (row = region.row; row < region.row + region.height; row++) {
      for (col = region.col; col < region.col + region.width; col++) {
        const index = (row - window.row) * window.width + col - window.col;
        [tried, tiles] = [0, []];
        if (around.values[index] !== OUTSIDE && !this.#isBlocked(blockers, col, row))
          this.#matcher.paint(around, index, firstCol + col, firstRow + row, sink);
        this.#replace(gridKey(col, row), tiles);
      }
    }
  }

  #replace(key: number, tiles: readonly Painted[]): void {
    const old = this.#painted.get(key) ?? [];
    if (old.length === tiles.length && old.every(({ tile }, index) => isSame(tile, tiles[index]!))) return;
    for (const stacked of old) {
      if (stacked.depth >= 0) this.#erased.push(cellOf(stacked, 0));
      this.#stack.remove(stacked);
    }
    this.#count += tiles.length - old.length;
    if (this.#count > LAYER_TILES)
      throw rulesError(this.art, "limit", `They paint over ${LAYER_TILES} tiles.`);
    try {
      this.#painted.set(
        key,
        tiles.map((tile) => this.#stack.add(tile)),
      );
    } catch (error) {
      throw error instanceof TilewrightError ? rulesError(this.art, error.code, error.reason) : error;
    }
  }

  #isBlocked(planes: readonly TileLayer[], col: number, row: number): boolean {
    if (planes.length === 0) return false;
    const span = this.rules.blocker![1] / this.#map.tileWidth;
    return planes.some((plane) => plane.get(col * span, row * span) !== 0);
  }

  #areasRound(col: number, row: number, radius: number): Region {
    const start = (at: number): number => Math.floor(at / AREA) * AREA;
    const [left, top] = [start(col - radius), start(row - radius)];
    const areas = {
      col: left,
      row: top,
      width: start(col + radius) + AREA - left,
      height: start(row + radius) + AREA - top,
    };
    return intersectRegions(areas, this.#level);
  }

  #read(region: Region): Int32Array {
    const values = new Int32Array(region.width * region.height);
    const [span, { width, height }, { beyond }] = [this.#span, this.#level, this.#setting];
    for (let row = region.row, index = 0; row < region.row + region.height; row++) {
      for (let col = region.col; col < region.col + region.width; col++) {
        values[index++] =
          col >= 0 && row >= 0 && col < width && row < height
            ? valueOf(this.#map, this.source.chunks.get(col * span, row * span))
            : (beyond?.(col * span, row * span, this.rules.source) ?? OUTSIDE);
      }
    }
    return values;
  }
}

function grown({ col, row, width, height }: Region, by: number): Region {
  return { col: col - by, row: row - by, width: width + 2 * by, height: height + 2 * by };
}

function isSame(a: Painted, b: Painted): boolean {
  return (
    a.id === b.id &&
    a.flips === b.flips &&
    a.x === b.x &&
    a.y === b.y &&
    a.rank === b.rank &&
    a.turn === b.turn
  );
}

function cellOf(stacked: Stacked<Painted>, gid: number): PlaneCell {
  return { plane: stacked, x: stacked.tile.x, y: stacked.tile.y, gid };
}
