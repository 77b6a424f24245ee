import { Sprite, TileMap, Tileset } from "tilewright";
import { blocks, makeCanvas } from "./canvas.ts";

/** A sprite that is one block of colour. */
export function block(color, width, height, fields = {}) {
  return new Sprite({ image: blocks([[color]], width, height), ...fields });
}

export const [GRASS, TOP, SIDE, PLANK] = ["#006000", "#60c060", "#604020", "#c0a060"];

/** Isometric art of 64x64 whose top half is a diamond, with sides of a given depth under it. */
function drawBlock(context, left, top, depth) {
  for (let x = 0; x < 64; x++) {
    const half = 16 - Math.floor(Math.abs(x - 31.5) / 2);
    context.fillStyle = SIDE;
    context.fillRect(left + x, 16, 1, depth && half + depth);
    context.fillStyle = top;
    context.fillRect(left + x, 16 - half, 1, 2 * half);
  }
}

/** Tiles whose diamond lies on their cell (grass, a terrace 32 deep, a thin plank), and a block that stands on it. */
export const [GRASS_TILE, TERRACE_TILE, PLANK_TILE, WALL_TILE] = [1, 2, 3, 5];

/** An isometric map of 12x12 cells, each 32 square on the ground, with no layers. */
export function isometricMap() {
  const image = makeCanvas(192, 64);
  const context = image.getContext("2d");
  drawBlock(context, 0, GRASS, 0);
  drawBlock(context, 64, TOP, 32);
  drawBlock(context, 128, PLANK, 0);
  const tilesets = [32, 0].map((offsetY) => new Tileset({ image, tileWidth: 64, offsetY }));
  return new TileMap({
    orientation: "isometric",
    width: 12,
    height: 12,
    tileWidth: 64,
    tileHeight: 32,
    tilesets,
  });
}

export function countOf(picture, color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const word = (red | (green << 8) | (blue << 16) | (255 << 24)) >>> 0;
  return new Uint32Array(picture.data.buffer).filter((each) => each === word).length;
}
