import type { Point } from "../core/geometry.ts";
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, ROTATE_120 } from "../core/gid.ts";
import type { MapLayout } from "../core/map-layout.ts";
import type { MapObject } from "../core/map-object.ts";
import { OBJECT_ALIGNMENTS, type Tileset } from "../core/tileset.ts";
import { type Affine, multiply, transformPoint } from "./affine.ts";
import { gridOf } from "./grid-of.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A tile to be placed. `size` is its own, and `picture` that of the animation frame that it shows. */
export interface PlacedTile {
  readonly tileset: Tileset;
  readonly size: Size;
  readonly picture: Size;
}

/** From the pixels of a tile's picture to the map's, measured from the anchor of the cell that holds it. */
export function placeInCell(layout: MapLayout, tile: PlacedTile, gid: number): Affine {
  const box =
    tile.tileset.renderSize === "grid" ? { width: layout.tileWidth, height: layout.tileHeight } : tile.size;
  const placed = placeInBox(layout, tile, gid, box);
  placed.f -= box.height;
  return placed;
}

/** From the pixels of a tile object's picture to the map's. */
export function placeTileObject(layout: MapLayout, tile: PlacedTile, object: MapObject): Affine {
  const box = { width: object.width || tile.size.width, height: object.height || tile.size.height };
  const alignment = alignmentOf(layout, tile.tileset);
  const placed = placeInBox(layout, tile, object.gid, box);
  placed.e -= ((alignment % 3) * box.width) / 2;
  placed.f -= (Math.floor(alignment / 3) * box.height) / 2;
  return multiply(placeObject(layout, object), placed, placed);
}

/** The point of the map's picture on which a tile object stands: the middle of its bottom edge, were it not turned. */
export function footOfTileObject(layout: MapLayout, tileset: Tileset, size: Size, object: MapObject): Point {
  const alignment = alignmentOf(layout, tileset);
  const { x, y } = transformPoint(gridOf(layout).projection, object.x, object.y);
  const width = object.width || size.width;
  // On an isometric map that point is the front corner of its base, and it stands amid that base as a tile does.
  const back =
    layout.orientation === "isometric" ? (Math.min(1, width / layout.tileWidth) * layout.tileHeight) / 2 : 0;
  return {
    x: x + ((1 - (alignment % 3)) * width) / 2,
    y: y + ((2 - Math.floor(alignment / 3)) * (object.height || size.height)) / 2 - back,
  };
}

/** From 0 to 8, in rows of three from the top left. */
function alignmentOf({ orientation }: MapLayout, { objectAlignment }: Tileset): number {
  const usual = orientation === "isometric" ? "bottom" : "bottomleft";
  return OBJECT_ALIGNMENTS.indexOf(objectAlignment === "unspecified" ? usual : objectAlignment) - 1;
}

/** From upright pixels round an object's position to the map's picture. Objects turn in the picture, not on the ground. */
export function placeObject(layout: MapLayout, object: MapObject): Affine {
  const { x, y } = transformPoint(gridOf(layout).projection, object.x, object.y);
  return turned(object.rotation, x, y);
}

/** Fits, offsets and flips a picture in a box whose top-left corner is the origin. */
function placeInBox(layout: MapLayout, { tileset, picture }: PlacedTile, gid: number, box: Size): Affine {
  let scaleX = box.width / picture.width;
  let scaleY = box.height / picture.height;
  if (tileset.fillMode === "preserve-aspect-fit") scaleX = scaleY = Math.min(scaleX, scaleY);
  let centreX = box.width / 2 + tileset.offsetX * scaleX;
  let centreY = box.height / 2 + tileset.offsetY * scaleY;
  let mirrorX = (gid & FLIP_HORIZONTAL) !== 0;
  let mirrorY = (gid & FLIP_VERTICAL) !== 0;
  let degrees = 0;

  if (gridOf(layout).turnsTiles) {
    degrees = (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & ROTATE_120 ? 120 : 0);
  } else if (gid & FLIP_DIAGONAL) {
    // Swapping x and y is a mirror and a quarter turn. The turned box keeps its bottom-left corner.
    degrees = 90;
    [mirrorX, mirrorY] = [mirrorY, !mirrorX];
    centreX += (box.height - box.width) / 2;
    centreY += (box.height - box.width) / 2;
  }

  const a = mirrorX ? -scaleX : scaleX;
  const d = mirrorY ? -scaleY : scaleY;
  const centred = { a, b: 0, c: 0, d, e: (-a * picture.width) / 2, f: (-d * picture.height) / 2 };
  return multiply(turned(degrees, centreX, centreY), centred, centred);
}

/** Turns by some degrees, and then moves by (e, f). */
function turned(degrees: number, e: number, f: number): Affine {
  const radians = (degrees * Math.PI) / 180;
  const cos = exact(Math.cos(radians));
  const sin = exact(Math.sin(radians));
  return { a: cos, b: sin, c: -sin, d: cos, e, f };
}

/** Makes the sine and cosine of a quarter turn exactly 0, so that such tiles stay on whole pixels. */
export function exact(ratio: number): number {
  return Math.abs(ratio) < 1e-12 ? 0 : ratio;
}
