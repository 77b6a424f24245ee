import { Tilemap } from "@pixi/tilemap";
import { CanvasSource, Container } from "pixi.js";
import type { Start } from "../contender.ts";
import { SIDE, TILE, VIEW } from "../workload.ts";
import { startPixi } from "./pixi.ts";

/** Cells along a chunk's side. All its layers go in one Tilemap, which holds 16,384 tiles at most. */
const CHUNK = 32;

/** @pixi/tilemap has no loader and no culling, so this builds a Tilemap for each chunk as it comes into view, and again after an edit. */
export const startPixiTilemap: Start = async (canvas, sheet) => {
  const renderer = await startPixi(canvas);
  return (json) => {
    const source = new CanvasSource({ resource: sheet, scaleMode: "nearest" });
    const layers = (JSON.parse(json) as { layers: { data: number[] }[] }).layers.map(({ data }) =>
      Uint16Array.from(data),
    );
    const stage = new Container();
    const world = stage.addChild(new Container());
    const chunks = new Map<number, Tilemap>();
    const keyOf = (col: number, row: number): number =>
      Math.floor(row / CHUNK) * SIDE + Math.floor(col / CHUNK);

    const build = (tilemap: Tilemap, left: number, top: number): void => {
      tilemap.clear();
      for (const gids of layers) {
        for (let index = 0; index < CHUNK * CHUNK; index++) {
          const [col, row] = [left + (index % CHUNK), top + Math.floor(index / CHUNK)];
          const id = gids[row * SIDE + col]! - 1;
          if (id >= 0)
            tilemap.tile(0, col * TILE, row * TILE, {
              u: (id & 15) * TILE,
              v: (id >> 4) * TILE,
              tileWidth: TILE,
              tileHeight: TILE,
            });
        }
      }
    };
    return Promise.resolve({
      context: renderer.gl,
      frame(x, y, zoom, edits) {
        for (const { layer, col, row, gid } of edits) layers[layer]![row * SIDE + col] = gid;
        const stale = new Set(edits.map(({ col, row }) => keyOf(col, row)));
        const [halfWidth, halfHeight] = [VIEW.width / 2 / zoom, VIEW.height / 2 / zoom];
        const start = (pixels: number): number => Math.floor(pixels / TILE / CHUNK) * CHUNK;
        const shown = new Set<Container>();
        for (let top = start(y - halfHeight); top * TILE < y + halfHeight; top += CHUNK) {
          for (let left = start(x - halfWidth); left * TILE < x + halfWidth; left += CHUNK) {
            const key = keyOf(left, top);
            if (!chunks.has(key) && stale.add(key)) chunks.set(key, new Tilemap(source));
            const tilemap = chunks.get(key)!;
            if (stale.has(key)) build(tilemap, left, top);
            if (!tilemap.parent) world.addChild(tilemap);
            shown.add(tilemap);
          }
        }
        for (const child of world.children.filter((each) => !shown.has(each))) world.removeChild(child);
        world.scale.set(zoom);
        world.position.set(Math.round(VIEW.width / 2 - x * zoom), Math.round(VIEW.height / 2 - y * zoom));
        renderer.render(stage);
      },
    });
  };
};
