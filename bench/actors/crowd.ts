// The scene of the sprite benchmark, which every engine must draw alike.

import { TileLayer, TileMap, Tileset } from "tilewright";
import { makeSheets } from "../frames/sheets.ts";
import { COLUMNS, seeded, VIEW, WORKLOADS } from "../frames/workload.ts";

/** The side of a tile, and of a sprite. */
export const SIDE = 16;
export const sheet = makeSheets(WORKLOADS.base)[0]!;
export const tileset = new Tileset({ image: sheet, tileWidth: SIDE });

/** A tile of the sheet, and the point at which the middle of its bottom edge stands. */
export interface Piece {
  tile: number;
  x: number;
  y: number;
  /** How it is turned and stretched about that point. */
  turn?: { rotation: number; scaleX: number; scaleY: number } | undefined;
}

/** An engine with the scene loaded. */
export interface CrowdEngine {
  context: WebGLRenderingContext | WebGL2RenderingContext | CanvasRenderingContext2D;
  /** Moves each sprite to where its piece now is. This is the game's work, and is not timed. */
  move(): void;
  /** Sorts and draws. It returns the draw calls, if it counts them. */
  draw(): number | void;
}

/** Ground, and sorted walls on a twentieth of the cells. */
export function makeMap(width: number, height: number): TileMap {
  const random = seeded(4);
  const map = new TileMap({ width, height, tilesets: [tileset] });
  const cells = (gid: () => number): Uint16Array => Uint16Array.from({ length: width * height }, gid);
  map.addLayer(new TileLayer("Ground")).write(
    map.bounds!,
    cells(() => 1 + random() * 128),
  );
  map.addLayer(new TileLayer("Walls", { ysort: true })).write(
    map.bounds!,
    cells(() => (random() < 0.05 ? 129 + random() * 128 : 0)),
  );
  return map;
}

/** Pieces strewn over the view. If they are `turned`, each has its own angle and its own scale each way. */
export function makeCrowd(count: number, turned = false): Piece[] {
  const random = seeded(5);
  return Array.from({ length: count }, (_, index) => ({
    tile: 128 + (index % 128),
    x: random() * VIEW.width,
    y: random() * VIEW.height,
    turn: turned
      ? { rotation: random() * 2 * Math.PI, scaleX: 0.6 + random() * 0.8, scaleY: 0.6 + random() * 0.8 }
      : undefined,
  }));
}

/** Moves every piece on by a frame. */
export function advance(crowd: readonly Piece[]): void {
  crowd.forEach((piece, index) => {
    piece.x = (piece.x + 0.3 + (index % 5) / 4) % VIEW.width;
    piece.y = (piece.y + 0.2 + (index % 7) / 6) % VIEW.height;
    if (piece.turn) piece.turn.rotation += 0.03;
  });
}

/** The tiles of a layer that are in view. */
export function piecesOf(map: TileMap, name: string): Piece[] {
  const layer = map.tileLayer(name);
  const pieces: Piece[] = [];
  for (let row = 0; row < VIEW.height / SIDE; row++)
    for (let col = 0; col < VIEW.width / SIDE; col++) {
      const tile = layer.get(col, row) - 1;
      if (tile >= 0) pieces.push({ tile, x: (col + 0.5) * SIDE, y: (row + 1) * SIDE });
    }
  return pieces;
}

/** The whole pixel at which a position shows. Halves go down. */
export function pixelOf(position: number): number {
  return Math.floor(position + 0.5 - 1 / 4096 + 1e-6);
}

/** What the `index`th piece is sorted by: its y to a 64th of a pixel, and then its place in the list. */
export function depthOf({ y }: Piece, index: number): number {
  return Math.round(y * 64) + index / 2 ** 14;
}

/** Where a tile is in the sheet. */
export function rectOf(tile: number): [x: number, y: number, width: number, height: number] {
  return [(tile % COLUMNS) * SIDE, Math.floor(tile / COLUMNS) * SIDE, SIDE, SIDE];
}

/** Draws lists of pieces plainly, each sorted and over the last. */
export function paintPlainly(...lists: readonly Piece[][]): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), VIEW).getContext("2d", {
    willReadFrequently: true,
  })!;
  for (const pieces of lists) {
    const sorted = pieces
      .map((piece, index) => ({ ...piece, depth: depthOf(piece, index) }))
      .toSorted((a, b) => a.depth - b.depth);
    for (const { tile, x, y, turn } of sorted) {
      if (turn) paintTurned(context, tile, x, y, turn);
      else context.drawImage(sheet, ...rectOf(tile), pixelOf(x) - SIDE / 2, pixelOf(y) - SIDE, SIDE, SIDE);
    }
  }
  return context;
}

const patterns: CanvasPattern[] = [];

/** Each pixel takes the art under its centre, as on a GPU. That needs a pattern, since `drawImage` blurs edges. */
function paintTurned(
  context: CanvasRenderingContext2D,
  tile: number,
  x: number,
  y: number,
  { rotation, scaleX, scaleY }: NonNullable<Piece["turn"]>,
): void {
  if (!patterns[tile]) {
    const cutout = new OffscreenCanvas(SIDE, SIDE);
    cutout
      .getContext("2d", { willReadFrequently: true })!
      .drawImage(sheet, ...rectOf(tile), 0, 0, SIDE, SIDE);
    patterns[tile] = context.createPattern(cutout, "no-repeat")!;
  }
  patterns[tile].setTransform(
    new DOMMatrix()
      .translate(x, y)
      .rotate((rotation * 180) / Math.PI)
      .scale(scaleX, scaleY)
      .translate(-SIDE / 2, -SIDE),
  );
  context.imageSmoothingEnabled = false;
  context.fillStyle = patterns[tile];
  context.fillRect(Math.round(x) - 2 * SIDE, Math.round(y) - 2 * SIDE, 4 * SIDE, 4 * SIDE);
}
