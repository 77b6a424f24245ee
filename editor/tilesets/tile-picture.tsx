import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TileMap, Tileset } from "tilewright";
import { withTiles } from "./palette-grid.ts";

interface TilePictureProps {
  map: TileMap;
  tileset: Tileset;
  id: number;
  width: number;
  height?: number;
}

export function TilePicture({ map, tileset, id, width, height = width }: TilePictureProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    Object.assign(canvas.current!, { width, height });
    withTiles(canvas.current!, map, tileset, (drawTile) => drawTile(id, 0, 0, width, height));
  }, [tileset, id, width, height]);
  return <canvas ref={canvas} class="tile-picture" />;
}
