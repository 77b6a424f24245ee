// A patch counts places from the top left, and a map's size says whether they still mean the same.

import { chunkRegion } from "../../core/chunk-store.ts";
import type { Cell } from "../../core/geometry.ts";
import { completeLayout } from "../../core/map-layout.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { STILL } from "../compare/cell-view.ts";
import { groundShift, pictureShift, setMapSize } from "../resize.ts";
import { unpackList, UNTOUCHED } from "./cell-areas.ts";
import { type Delta, isAdded, isRemoved, isShifted, type ItemDelta } from "./patch.ts";
import type { Patching, TileLookup } from "./patching.ts";

/** These bound the work of telling on which side a map has grown. */
const MOST_WITNESSES = 256;
const MOST_LOOKS = 2 ** 22;

/** What a patch does to a map's size, and what it makes of a map whose size is not the one that it knew. */
export class SizePatching {
  readonly #patching: Patching;
  /** By how much the map is larger than the patch expects. */
  readonly #excess: Cell;
  /** Whether the map has the size that the patch changes it to. */
  readonly #isResized: boolean;
  readonly #layout;
  #shift: Cell = STILL;

  constructor(patching: Patching) {
    const { map, delta } = patching;
    const [width, height] = (map.bounds && delta.size) ?? [map.width, map.height];
    this.#patching = patching;
    this.#layout = completeLayout(map);
    this.#excess = { col: map.width - width, row: map.height - height };
    const growth = growthOf(delta);
    this.#isResized = isShifted(growth) && growth.col === this.#excess.col && growth.row === this.#excess.row;
  }

  /** Changes the size to what has been accepted, or for a patch that shifts the map, by as much as that does. */
  resize(width: number | undefined, height: number | undefined): void {
    const { map, delta } = this.#patching;
    if (!isShifted(delta.shift)) {
      // Between two files, a shift may show only as changes to the cells that the map has.
      const mayShift = [...delta.cells.values()]
        .flat()
        .some(({ col, row }) => col < map.width && row < map.height);
      if (map.bounds && (width ?? height) !== undefined)
        setMapSize(map, width ?? map.width, height ?? map.height, mayShift ? undefined : STILL);
    } else if (!map.bounds || this.#isResized) {
      const why = map.bounds ? "has the size that the patch gives it" : "is infinite";
      this.#patching.report({ field: "size" }, `the map ${why}, so what it holds is not shifted`);
    } else {
      const { col, row } = growthOf(delta);
      this.#shift = delta.shift;
      setMapSize(map, Math.max(0, map.width + col), Math.max(0, map.height + row), delta.shift);
      for (const layer of map.allLayers()) if (layer.type === "tile") moveCells(layer, delta.shift);
    }
  }

  /** Moves with the cells each object and image that the patch knows nothing of. `known` has those that it lists. */
  moveOthers(known: ReadonlyMap<string, MapObject>): void {
    const { map, delta, layers } = this.#patching;
    if (!isShifted(this.#shift)) return;
    const listed = new Set([...known.values(), ...Array.from(delta.layers.keys(), (key) => layers.get(key))]);
    const onGround = groundShift(map, this.#shift);
    const inPicture = pictureShift(this.#layout, map, this.#shift);
    for (const layer of map.allLayers()) {
      if (layer.type === "image" && !listed.has(layer))
        Object.assign(layer, { offsetX: layer.offsetX + inPicture.x, offsetY: layer.offsetY + inPicture.y });
      for (const object of layer.type === "object" ? layer.objects : [])
        if (!listed.has(object))
          Object.assign(object, { x: object.x + onGround.x, y: object.y + onGround.y });
    }
  }

  /** Reports places that may mean something else in this map. Call it before cells and objects change. */
  check(objects: ReadonlyMap<string, MapObject>, tiles: TileLookup): void {
    const patching = this.#patching;
    const { map, delta } = patching;
    const placesObjects = [...delta.objects.values()].some(setsPosition);
    if (placesObjects && delta.tileSize && delta.tileSize.join() !== [map.tileWidth, map.tileHeight].join())
      patching.report(
        { field: "tileWidth" },
        `the patch was made with tiles of ${delta.tileSize.join("x")} and the map's are ${map.tileWidth}x${map.tileHeight}. Objects are still placed in pixels`,
      );
    const placesThings = placesObjects || delta.cells.size + delta.data.size > 0 || isShifted(delta.shift);
    if (
      placesThings &&
      isShifted(this.#excess) &&
      !this.#isResized &&
      !this.#hasGrownAtFarSides(objects, tiles)
    )
      patching.report(
        { field: "size" },
        `the patch was made at ${delta.size!.join("x")} and the map is ${this.#layout.width}x${this.#layout.height}. Places still count from the top left`,
      );
  }

  /** Whether what the patch expects to find is where it was, and could be nowhere else had the map grown left or up. */
  #hasGrownAtFarSides(objects: ReadonlyMap<string, MapObject>, tiles: TileLookup): boolean {
    const { delta } = this.#patching;
    if (this.#excess.col < 0 || this.#excess.row < 0) return false;
    const isPinned = (axis: "x" | "y"): boolean =>
      [...objects].some(([key, object]) => {
        const item = delta.objects.get(key)!;
        const isStated = isRemoved(item) || (!isAdded(item) && item.values.has(axis));
        return isStated && object[axis] === (item.values.get(axis)?.[0] ?? 0);
      });
    const [cols, rows] = [isPinned("x") ? 0 : this.#excess.col, isPinned("y") ? 0 : this.#excess.row];
    if (cols + rows === 0) return true;

    const witnesses = this.#witnesses(tiles);
    let looks = MOST_LOOKS;
    const fitsAt = (right: number, down: number): boolean =>
      witnesses.every(({ layer, col, row, gid }) => (looks--, layer.get(col + right, row + down) === gid));
    for (let down = 0; down <= rows; down++)
      for (let right = 0; right <= cols; right++)
        if (fitsAt(right, down) !== (right + down === 0) || looks < 0) return false;
    return true;
  }

  /** Some of the tiles that the patch expects to find. */
  #witnesses(tiles: TileLookup): (Cell & { layer: TileLayer; gid: number })[] {
    const { delta, layers } = this.#patching;
    const found = [];
    for (const [key, areas] of delta.cells) {
      const layer = layers.get(key) as TileLayer | undefined;
      for (const area of layer ? areas : []) {
        const { cells, names } = unpackList(area, 0);
        const gids = names.map((name) => tiles.before(name));
        for (const [at, tile] of cells.entries()) {
          const gid = tile === UNTOUCHED ? 0 : gids[tile];
          if (!gid) continue;
          const [col, row] = [area.col + (at % area.width), area.row + Math.floor(at / area.width)];
          if (found.push({ layer: layer!, col, row, gid }) === MOST_WITNESSES) return found;
        }
      }
    }
    return found;
  }
}

/** How many columns and rows a patch adds. */
function growthOf({ map }: Delta): Cell {
  const [col, row] = ["width", "height"].map((key) => {
    const [before, after] = map.get(key) ?? [0, 0];
    return Number(after) - Number(before);
  });
  return { col: col!, row: row! };
}

function setsPosition(item: ItemDelta): boolean {
  return isAdded(item) || (!isRemoved(item) && (item.values.has("x") || item.values.has("y")));
}

/** Unlike a resize, it keeps what leaves the map, since the patch says what it knew to be there. */
function moveCells(layer: TileLayer, by: Cell): void {
  const chunks = Array.from(layer.chunks.all(), chunkRegion).map(
    (region) => [region, layer.read(region)] as const,
  );
  const data = layer.allData();
  layer.fill(0);
  for (const { col, row } of data) layer.putData(col, row, undefined);
  for (const [region, gids] of chunks)
    layer.chunks.write(
      { ...region, col: region.col + by.col, row: region.row + by.row },
      gids,
      0,
      region.width,
    );
  for (const cell of data) layer.putData(cell.col + by.col, cell.row + by.row, cell.data);
}
