// oxlint-disable no-underscore-dangle -- LDtk names its keys so.
// Draws a level straight from LDtk's JSON. It shares no code with the reader, so that it can judge it.

import { type Canvas, createCanvas, type Image } from "@napi-rs/canvas";
import type { Rect } from "tilewright";

/** A tile in LDtk's JSON. */
export interface RawTile {
  px: [number, number];
  src: [number, number];
  f: number;
  a?: number;
}

/** A layer of a level in LDtk's JSON. */
export interface RawLayer {
  __identifier: string;
  __gridSize: number;
  __opacity: number;
  __pxTotalOffsetX: number;
  __pxTotalOffsetY: number;
  __tilesetDefUid: number | null;
  visible?: boolean;
  gridTiles: RawTile[];
  autoLayerTiles: RawTile[];
}

/** A tileset's image, and the side of its tiles. */
export interface RawSheet {
  image: Image | Canvas;
  size: number;
}

/** Blits every tile of a level's layers, the last layer first, into a picture of a frame, cut off at the level's edges. Sheets are by uid. */
export function blitLayers(
  layers: readonly RawLayer[],
  sheets: ReadonlyMap<number | null, RawSheet>,
  frame: Rect,
  level: { pxWid: number; pxHei: number },
): Canvas {
  const canvas = createCanvas(frame.width, frame.height);
  const context = canvas.getContext("2d");
  context.imageSmoothingEnabled = false;
  context.rect(-frame.x, -frame.y, level.pxWid, level.pxHei);
  context.clip();
  for (const layer of layers.toReversed()) {
    const sheet = sheets.get(layer.__tilesetDefUid);
    if (!sheet || layer.visible === false) continue;
    const { image, size } = sheet;
    for (const { px, src, f, a = 1 } of [...layer.gridTiles, ...layer.autoLayerTiles]) {
      const x = px[0] + layer.__pxTotalOffsetX - frame.x;
      const y = px[1] + layer.__pxTotalOffsetY - frame.y;
      context.globalAlpha = layer.__opacity * a;
      // A flip mirrors a tile about its cell, whatever its own size.
      const grid = layer.__gridSize;
      context.setTransform(f & 1 ? -1 : 1, 0, 0, f & 2 ? -1 : 1, f & 1 ? x + grid : x, f & 2 ? y + grid : y);
      context.drawImage(image, src[0], src[1], size, size, 0, 0, size, size);
    }
  }
  return canvas;
}
