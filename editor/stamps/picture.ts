import { Camera, TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { isStaggered } from "../state/scratch.ts";
import type { Placer } from "./place.ts";

/** In pixels. */
const SIDE = 128;

/** A small picture of a stamp, drawn with a map's tilesets. It is stored, so that it also shows where they are missing. */
export function pictureOf(placer: Placer, { tilesets }: TileMap): ImageData {
  const { grid, region, parts } = placer.stamp;
  // A staggered shape keeps to its own columns only in rows that are shifted as its own were.
  const [col, row] = isStaggered(grid) ? [region.col & 1, region.row & 1] : [0, 0];
  const map = new TileMap({ ...grid, width: col + region.width, height: row + region.height });
  for (const { tileset, firstgid } of tilesets) map.addTileset(tileset, firstgid);
  placer.draw(
    parts.map((part) => map.addLayer(placer.newLayer(part))),
    { col, row },
  );

  const context = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext(
    "2d",
  )!;
  const camera = new Camera({ width: SIDE, height: SIDE, pixelRatio: 1 });
  camera.fit(map, 4);
  const renderer = createCanvasRenderer(context);
  renderer.draw(map, camera, { shapes: true, parallax: false });
  renderer.destroy();
  return context.getImageData(0, 0, SIDE, SIDE);
}
