import type { Point, TileMap, Tileset } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";

/** The side of the square that a collection shows each of its images in. */
const THUMBNAIL = 48;
const COLLECTION_COLUMNS = 5;

/** How a palette lays a tileset out: in a grid with no gaps. */
export class PaletteGrid {
  readonly tileset: Tileset;
  readonly ids: readonly number[];
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly #indices: Map<number, number>;

  constructor(tileset: Tileset) {
    const { image, tileCount, tiles } = tileset;
    this.tileset = tileset;
    this.ids = image ? Array.from({ length: tileCount }, (_, id) => id) : [...tiles.keys()];
    this.#indices = new Map(image ? [] : this.ids.map((id, index) => [id, index]));
    this.columns = Math.max(1, image ? tileset.columns : COLLECTION_COLUMNS);
    this.rows = Math.max(1, Math.ceil(this.ids.length / this.columns));
    this.cellWidth = image ? tileset.tileWidth : THUMBNAIL;
    this.cellHeight = image ? tileset.tileHeight : THUMBNAIL;
  }

  /** The tile at a place that is measured in cells; -1 if there is none. */
  idAt({ x, y }: Point): number {
    return x < 0 || x >= this.columns ? -1 : (this.ids[Math.floor(y) * this.columns + Math.floor(x)] ?? -1);
  }

  /** The top-left corner of a tile, in cells. */
  placeOf(id: number): Point {
    const index = this.#indices.get(id) ?? id;
    return { x: index % this.columns, y: Math.floor(index / this.columns) };
  }

  /** The rows of tiles in the block between two. */
  between(from: Point, to: Point): number[][] {
    const span = (a: number, b: number): number[] =>
      Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
    return span(from.y, to.y).map((y) => span(from.x, to.x).map((x) => this.idAt({ x, y })));
  }

  draw(canvas: HTMLCanvasElement, map: TileMap): void {
    const { cellWidth, cellHeight } = this;
    Object.assign(canvas, { width: this.columns * cellWidth, height: this.rows * cellHeight });
    withTiles(canvas, map, this.tileset, (drawTile) => {
      for (const id of this.ids)
        drawTile(id, this.placeOf(id).x * cellWidth, this.placeOf(id).y * cellHeight, cellWidth, cellHeight);
    });
  }
}

type DrawTile = (id: number, x: number, y: number, width: number, height: number) => void;

/** Lends a function that fits a tile's own picture into a box of a canvas. */
export function withTiles(
  canvas: HTMLCanvasElement,
  map: TileMap,
  tileset: Tileset,
  use: (drawTile: DrawTile) => void,
): void {
  const context = canvas.getContext("2d")!;
  const renderer = createCanvasRenderer(context);
  use((id, left, top, width, height) => {
    const source = tileset.sourceOf(id);
    if (!source?.image.pixels) return;
    const scale = Math.min(width / source.width, height / source.height);
    const [x, y] = [left + (width - source.width * scale) / 2, top + (height - source.height * scale) / 2];
    // Only the renderer knows colour keys, but it would show an animation's first frame in place of the tile.
    if (source.image.transparentColor && !tileset.tiles.get(id)?.animation)
      return renderer.drawTile(map, map.gid(id, tileset), { x, y, scale });
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(
      source.image.pixels as CanvasImageSource,
      source.x,
      source.y,
      source.width,
      source.height,
      x,
      y,
      source.width * scale,
      source.height * scale,
    );
  });
  renderer.destroy();
}
