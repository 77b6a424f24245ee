import type { MapObject } from "../core/map-object.ts";
import type { Tile } from "../core/tile.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformPoint } from "../grid/affine.ts";
import { groundOutlineOf, groundShapeOf } from "../grid/object-shape.ts";
import { placeInCell, type PlacedTile, placeTileObject } from "../grid/placement.ts";
import type { CellGeometry } from "./cell-geometry.ts";
import { type Box, boxOf, type Convex, cornersOfBox, include } from "./convex.ts";
import { convexesOf } from "./decompose.ts";
import {
  BLOCKING,
  COSTLY,
  FLOOR,
  OPAQUE,
  type Part,
  createPart,
  possibleFlags,
  type SolidReason,
  softFlags,
  SOLID,
  toParts,
} from "./part.ts";
import { amountOf, type RuleBook, type Traits } from "./rules.ts";
import { figureOf, substanceOf } from "./tile-shapes.ts";

/** What a layer says of everything in it. */
export interface LayerRules {
  readonly traits: Traits;
  readonly collision: boolean;
  readonly floor: boolean;
  readonly marks: boolean;
}

const IN_COLLISION_LAYER: SolidReason = { rule: "collision-layer" };
const unturned = (sides: number): number => sides;

/** Turns a map's tiles and objects into parts, by the rules. It is replaced when a tileset changes. */
export class TileReader {
  /** The flags that the tilesets may give a tile. */
  readonly flags: number;
  /** The lowest cost that they state. */
  readonly lowestCost: number;
  /** The box, from a cell's origin, that holds the parts of any tile in any flip. */
  readonly reach: Box;
  readonly #map: TileMap;
  readonly #cells: CellGeometry;
  readonly #rules: RuleBook;
  readonly #shapesInCell: boolean;
  readonly #wholeShapes = new Map<Tile, readonly MapObject[]>();

  constructor(map: TileMap, cells: CellGeometry, rules: RuleBook, shapesInCell: boolean) {
    this.#map = map;
    this.#cells = cells;
    this.#rules = rules;
    this.#shapesInCell = shapesInCell;
    this.reach = boxOf(cells.cell.points);
    const said: Traits[] = [];
    let flags = 0;
    for (const { tileset } of map.tilesets) {
      said.push(rules.read(tileset, "tileset"));
      for (const tile of tileset.tiles.values()) {
        said.push(rules.read(tile, "tile"), ...tile.shapes.map((shape) => rules.read(shape, "shape")));
        if (tile.shapes.length === 0) continue;
        flags |= SOLID | OPAQUE;
        this.#makeRoomFor(tile);
      }
    }
    this.flags = said.reduce((all, traits) => all | possibleFlags(traits), flags);
    this.lowestCost = said.reduce((lowest, { cost }) => Math.min(lowest, amountOf(cost) ?? 1), 1);
  }

  /** The parts of a gid in a cell, from the cell's origin. */
  inCell(gid: number, layer: LayerRules): Part[] {
    const cells = this.#cells;
    const found = layer.marks ? undefined : this.#map.resolve(gid);
    const tile = found?.tileset.tiles.get(found.id);
    const traits = this.#rules.read(tile, "tile", this.#rules.read(found?.tileset, "tileset", layer.traits));
    const turn = (sides: number): number =>
      sides === 0 || layer.marks ? sides : cells.flipSides(gid, sides);
    const own =
      (tile && this.#shaped(tile, this.#placeShapes(tile, gid), traits, layer, turn)) ??
      this.#sloped(gid, traits, turn);
    const parts = this.#complete(own, [cells.cell], traits, layer, turn);
    // A gid that is in no tileset draws nothing, and so is nothing to stand on.
    return layer.floor && (found || layer.marks) ? [...parts, createPart(cells.cell, FLOOR, true)] : parts;
  }

  /** The parts of an object, on the map's own ground before its layer's offset. */
  ofObject(object: MapObject, layer: LayerRules): Part[] {
    const map = this.#map;
    const { tile } = object;
    const outer = this.#rules.read(map.resolve(object.gid)?.tileset, "tileset", layer.traits);
    const traits = this.#rules.read(object, "object", outer);
    if (object.text || (possibleFlags(traits) === 0 && !layer.collision && !tile?.shapes.length)) return [];
    const turn =
      object.gid === 0 ? unturned : (sides: number): number => this.#cells.flipSides(object.gid, sides);
    let own: Part[] | undefined;
    if (tile) {
      const placed = multiply(placeTileObject(map, placedTile(tile), object), toPicture(tile), identity());
      own = this.#shaped(
        tile,
        multiply(invert(this.#cells.grid.projection), placed, placed),
        traits,
        layer,
        turn,
      );
    }
    return this.#complete(own, convexesOf(groundShapeOf(map, object)), traits, layer, turn);
  }

  /** Adds to the parts of a tile's own shapes, if it has any, what goes for the whole of it. */
  #complete(
    own: Part[] | undefined,
    whole: readonly Convex[],
    traits: Traits,
    layer: LayerRules,
    turn: typeof unturned,
  ): Part[] {
    const fills = whole[0] === this.#cells.cell;
    const parts =
      own ??
      toParts(whole, traits, layer.collision || layer.marks ? IN_COLLISION_LAYER : undefined, fills, turn);
    // A rock under water: the shape is the rock, and the water is all round it.
    const soft = own?.every(({ flags }) => flags & BLOCKING || flags === OPAQUE) ? softFlags(traits) : 0;
    const flags = soft | (traits.cost ? COSTLY : 0);
    return flags === 0
      ? parts
      : [...parts, ...whole.map((shape) => createPart(shape, flags, fills, { cost: amountOf(traits.cost) }))];
  }

  /** Undefined if it has no shape that counts. */
  #shaped(
    tile: Tile,
    transform: Affine,
    traits: Traits,
    layer: LayerRules,
    turn: typeof unturned,
  ): Part[] | undefined {
    const { cell } = this.#cells;
    let shapes = this.#wholeShapesOf(tile);
    // A flat shape never takes the place of a cell. Where it is all that a tile says, it is meant as a line.
    if (shapes.length === 0 && !layer.collision && (possibleFlags(traits) & ~(COSTLY | OPAQUE)) === 0)
      shapes = tile.shapes.filter((shape) => substanceOf(shape) === "flat");
    if (shapes.length === 0) return undefined;
    return shapes.flatMap((shape) => {
      const convexes = convexesOf(figureOf(shape), transform);
      const fills = convexes.length === 1 && isSameBox(convexes[0]!, cell);
      return toParts(convexes, this.#rules.read(shape, "shape", traits), { rule: "shape" }, fills, turn);
    });
  }

  #wholeShapesOf(tile: Tile): readonly MapObject[] {
    let shapes = this.#wholeShapes.get(tile);
    if (!shapes)
      this.#wholeShapes.set(tile, (shapes = tile.shapes.filter((shape) => substanceOf(shape) === "whole")));
    return shapes;
  }

  #sloped(gid: number, traits: Traits, turn: typeof unturned): Part[] | undefined {
    const stated = traits.slopeLeft ?? traits.slopeRight;
    if (!stated) return undefined;
    const { right, bottom } = this.#cells.cell;
    const [leftY, rightY] = [traits.slopeLeft, traits.slopeRight].map((each) =>
      Math.min(bottom, amountOf(each) ?? 0),
    );
    const points = [
      { x: 0, y: leftY! },
      { x: right, y: rightY! },
      { x: right, y: bottom },
      { x: 0, y: bottom },
    ];
    const shapes = convexesOf({ kind: "polygon", points, transform: this.#cells.flip(gid) });
    return toParts(shapes, traits, { rule: "slope", property: stated.property, on: stated.on }, false, turn);
  }

  /** From the space of a tile's shapes to the ground, measured from its cell's origin. */
  #placeShapes(tile: Tile, gid: number): Affine {
    const map = this.#map;
    const { grid } = tile.tileset;
    const onGrid = grid?.orientation === "isometric";
    if (map.orientation === "isometric" && (onGrid || this.#shapesInCell)) {
      const scale = onGrid ? map.cellHeight / grid.height : 1;
      return multiply(this.#cells.flip(gid), { ...identity(), a: scale, d: scale }, identity());
    }
    const placed = multiply(placeInCell(map, placedTile(tile), gid), toPicture(tile), identity());
    return multiply(this.#cells.fromAnchor, placed, placed);
  }

  #makeRoomFor(tile: Tile): void {
    const outlines = tile.shapes.map(figureOf);
    const corners = cornersOfBox(boxOf(outlines.flatMap(groundOutlineOf)));
    const thickness = outlines.some(({ kind }) => kind === "line") ? 1 : 0;
    for (let flips = 0; flips < 16; flips += this.#cells.grid.turnsTiles ? 1 : 2) {
      const transform = this.#placeShapes(tile, flips * 2 ** 28);
      const box = boxOf(corners.map(({ x, y }) => transformPoint(transform, x, y)));
      include(this.reach, { ...box, right: box.right + thickness, bottom: box.bottom + thickness });
    }
  }
}

function placedTile({ tileset, id }: Tile): PlacedTile {
  const { width, height } = tileset.sourceOf(id) ?? { width: 0, height: 0 };
  const size = { width: width || tileset.tileWidth || 1, height: height || tileset.tileHeight || 1 };
  return { tileset, size, picture: size };
}

/** From the space of a tile's shapes to its picture. Tiled lays an isometric grid along the picture's bottom edge. */
function toPicture(tile: Tile): Affine {
  const { grid } = tile.tileset;
  if (grid?.orientation !== "isometric") return identity();
  const slope = grid.width / grid.height / 2;
  return {
    a: slope,
    b: 0.5,
    c: -slope,
    d: 0.5,
    e: grid.width / 2,
    f: placedTile(tile).size.height - grid.height,
  };
}

function isSameBox(a: Convex, b: Convex): boolean {
  return (
    a.isBox && b.isBox && a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom
  );
}
