import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { ArtTable } from "./tile-art.ts";

/**
 * How far a layer's tiles reach from their anchors, which culling must allow for. It covers every tile that the
 * layer has held since its tilesets last changed, so only edited chunks are looked at again.
 */
export class LayerReach {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Whether every tile stays inside its own cell of an orthogonal grid, pixel for pixel. */
  fitsGrid: boolean;
  /** Whether every tile is drawn pixel for pixel. */
  unscaled = true;
  readonly #layer: TileLayer;
  readonly #art: ArtTable;
  readonly #seen = new Set<number>([0]);
  #revision = 0;

  constructor(layer: TileLayer, art: ArtTable) {
    const { map } = art;
    this.#layer = layer;
    this.#art = art;
    this.fitsGrid = map.orientation === "orthogonal";
    if (this.fitsGrid && everyTileFits(map)) {
      this.top = -map.tileHeight;
      this.right = map.tileWidth;
      this.#revision = Infinity;
    }
  }

  /** Takes in the edits since it was last called. */
  update(): this {
    const { chunks } = this.#layer;
    if (chunks.revision <= this.#revision) return this;
    for (const { cells, offset, revision } of chunks.all()) {
      if (revision <= this.#revision) continue;
      for (let i = 0, last = 0; i < CHUNK_CELLS; i++) {
        const gid = cells[offset + i]! | 0;
        if (gid !== last && gid !== 0 && !this.#seen.has(gid)) this.#include(gid);
        last = gid;
      }
    }
    this.#revision = chunks.revision;
    return this;
  }

  #include(gid: number): void {
    this.#seen.add(gid);
    const art = this.#art.inCell(gid);
    if (!art) return;
    const { x, y, width, height } = art.box;
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x + width);
    this.bottom = Math.max(this.bottom, y + height);
    this.fitsGrid &&= art.fitsCell;
    this.unscaled &&= art.unscaled;
  }
}

/** The usual case, in which no cell need be looked at. Tiles must be square, or a diagonal flip would stick out. */
function everyTileFits({ tilesets, tileWidth, tileHeight }: TileMap): boolean {
  const square = tileWidth === tileHeight;
  return tilesets.every(
    ({ tileset }) =>
      square &&
      tileset.image &&
      tileset.tileWidth === tileWidth &&
      tileset.tileHeight === tileHeight &&
      !tileset.offsetX &&
      !tileset.offsetY,
  );
}
