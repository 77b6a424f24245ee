import type { Cell, Region } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import { completeLayout, type MapLayout } from "../../core/map-layout.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { gridOf } from "../../grid/grid-of.ts";
import { isWithin } from "../copy-cells.ts";
import { groundShift, pictureShift } from "../resize.ts";
import type { Values } from "../values.ts";
import { STILL } from "./cell-view.ts";
import type { Referee } from "./referee.ts";
import { isResized, isRounded, isSameCell } from "./shift.ts";
import {
  decide,
  type Editor,
  EDITORS,
  mapVersions,
  otherThan,
  type Side,
  type Versions,
} from "./versions.ts";

/** A map's extent, in the base's columns and rows. */
type Frame = Region & { readonly infinite: boolean };

const GRID = [
  "orientation",
  "tileWidth",
  "tileHeight",
  "staggerAxis",
  "staggerIndex",
  "hexSideLength",
] as const;

/** Where the ground of each version lies in a merged map, each side's resize being carried out. */
export class Ground {
  /** The merged map's own. */
  readonly size: Pick<TileMap, "width" | "height" | "infinite">;
  /** For each version: what takes its cells to the merged map's. */
  readonly shifts: Record<Side, Cell>;
  readonly #maps: Record<Side, TileMap>;
  readonly #found: Record<Editor, Cell | undefined>;
  readonly #isCertain: boolean;
  readonly #layout: MapLayout;

  /** `found` has the shift of each side from the base, where that is certain. */
  constructor(
    maps: Record<Side, TileMap>,
    found: Record<Editor, Cell | undefined>,
    referee: Referee,
    hasBase: boolean,
  ) {
    this.#maps = maps;
    // A shift in cells is no shift in pixels once the grid has changed as well.
    const isUsable = (shift: Cell | undefined): boolean =>
      shift !== undefined && (isSameCell(shift, STILL) || !EDITORS.some((side) => this.#hasNewGrid(side)));
    this.#found = {
      ours: isUsable(found.ours) ? found.ours : undefined,
      theirs: isUsable(found.theirs) ? found.theirs : undefined,
    };
    this.#isCertain = EDITORS.every((side) => this.#found[side]);
    const frames = mapVersions(maps, ({ width, height, infinite }, side): Frame => {
      const { col, row } = side !== "base" && this.#isCertain ? this.#found[side]! : STILL;
      return { col: 0 - col, row: 0 - row, width, height, infinite };
    }) as Record<Side, Frame>;
    const merged = this.#merge(hasBase ? frames : { ...frames, base: undefined }, referee);
    this.size = { width: merged.width, height: merged.height, infinite: merged.infinite };
    this.shifts = mapVersions(frames, ({ col, row }) => ({
      col: col - merged.col,
      row: row - merged.row,
    })) as Record<Side, Cell>;
    this.#layout = completeLayout({ ...completeLayout(maps.base), ...this.size });
  }

  /** A version's cells, as the merged map counts them. Undefined if it is infinite. */
  boundsOf(side: Side): Region | undefined {
    const { bounds } = this.#maps[side];
    return bounds && { ...bounds, ...this.shifts[side] };
  }

  /** The same, if the side has resized or shifted the map: what lay outside them went with no edit to any layer. */
  cropOf(side: Side): Region | undefined {
    const isMoved =
      isResized(this.#maps.base, this.#maps[side]) || !isSameCell(this.shifts[side], this.shifts.base);
    return isMoved ? this.boundsOf(side) : undefined;
  }

  /** Why the cells that a side changed have no certain place, if they don't. */
  doubtOfCells(side: Editor): string | undefined {
    const other = otherThan(side);
    if (this.#found[other] && (this.#isCertain || isSameCell(this.#found[other], STILL))) return undefined;
    return `${other} resized or shifted the map, and it is not certain where this change of ${side} belongs now`;
  }

  /** The same for a side's objects and images, whose places are in pixels. */
  doubtOfPoints(side: Editor): string | undefined {
    const other = otherThan(side);
    if (!this.#hasNewGrid(other) || !hasOtherGrid(this.#maps.ours, this.#maps.theirs))
      return this.doubtOfCells(side);
    return `${other} changed the map's grid, and it is not certain where this change of ${side} belongs now`;
  }

  /** Whether an object, by its merged values, has its middle within one side's map and beyond the merged one. */
  cutsOff(values: Values, side: Editor): boolean {
    const { infinite, width, height } = this.size;
    if (infinite || !this.cropOf(otherThan(side))) return false;
    const get = (key: string): number => values.get(key) as number;
    // A tile object stands on its position.
    const down = get("height") / (get("gid") ? -2 : 2);
    const { col, row } = gridOf(this.#layout).cellAt(get("x") + get("width") / 2, get("y") + down);
    return isWithin(this.boundsOf(side), col, row) && !isWithin({ col: 0, row: 0, width, height }, col, row);
  }

  /** Moves the position among the values of each version of an object or image to the merged map. */
  carry(thing: Layer | MapObject, versions: Versions<Values>): void {
    const keys = positionKeysOf(thing);
    if (!keys || !this.#isCertain || EDITORS.some((side) => this.#hasNewGrid(side))) return;
    const moves = mapVersions(versions, (_values, side) =>
      "gid" in thing
        ? groundShift(this.#maps[side], this.shifts[side])
        : pictureShift(this.#maps[side], this.#layout, this.shifts[side]),
    );
    keys.forEach((key, index) => {
      const by = mapVersions(moves, ({ x, y }) => (index === 0 ? x : y));
      const written = mapVersions(versions, (values) => values.get(key) as number);
      mapVersions(versions, (values, side) => {
        const wasCarried =
          versions.base &&
          by[side] !== by.base &&
          isRounded(written[side]!, written.base! + by.base! - by[side]!);
        values.set(key, wasCarried ? written.base! + by.base! : written[side]! + by[side]!);
      });
    });
  }

  #hasNewGrid(side: Side): boolean {
    return hasOtherGrid(this.#maps.base, this.#maps[side]);
  }

  #merge(frames: Versions<Frame>, referee: Referee): Frame {
    const { ours, theirs } = frames as Record<Side, Frame>;
    const show = ({ width, height, infinite }: Frame): string =>
      infinite ? "infinite" : `${width}x${height}`;
    const sizes = `both sides resized it: ours is ${show(ours)} and theirs ${show(theirs)}`;
    const words = this.#isCertain
      ? sizes
      : `${sizes}, and it is not certain where the cells of one belong in the other`;
    const clash = (): Frame => frames[referee.clash({ field: "size" }, words)]!;
    if (!this.#isCertain) {
      const hasMoved = (side: Editor): boolean =>
        isResized(this.#maps.base, this.#maps[side]) || !isSameCell(this.#found[side], STILL);
      const isOneResize = !this.#found.ours && !this.#found.theirs && show(ours) === show(theirs);
      if (EDITORS.every(hasMoved) && !isOneResize) return clash();
    }
    // Each edge is a value of its own, so one side may add to the left and the other to the right.
    const pick = <T>(of: (frame: Frame) => T): T | undefined => {
      const each = mapVersions(frames, of);
      const side = decide(each);
      return side && each[side];
    };
    if (ours.infinite || theirs.infinite || frames.base?.infinite) {
      const side = decide(mapVersions(frames, (frame) => `${frame.col} ${frame.row} ${show(frame)}`));
      if (!side) return clash();
      const frame = frames[side]!;
      // An infinite map's width and height bound nothing.
      return frame.infinite
        ? {
            ...frame,
            width: pick(({ width }) => width) ?? frame.width,
            height: pick(({ height }) => height) ?? frame.height,
          }
        : frame;
    }
    const [col, row] = [pick((frame) => frame.col), pick((frame) => frame.row)];
    const width = pick((frame) => frame.col + frame.width)! - col!;
    const height = pick((frame) => frame.row + frame.height)! - row!;
    const least = Math.min(1, ours.width, ours.height, theirs.width, theirs.height);
    return width >= least && height >= least
      ? { col: col!, row: row!, width, height, infinite: false }
      : clash();
  }
}

/** The keys of the values that place something on the ground, if it has any. */
export function positionKeysOf(thing: Layer | MapObject): string[] | undefined {
  return "gid" in thing ? ["x", "y"] : thing.type === "image" ? ["offsetX", "offsetY"] : undefined;
}

function hasOtherGrid(a: TileMap, b: TileMap): boolean {
  return GRID.some((field) => a[field] !== b[field]);
}
