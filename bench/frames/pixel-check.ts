import { type Contender, readBack } from "./contender.ts";
import { SIDE, TILE, VIEW } from "./workload.ts";

/** Draws a frame, and returns the share of its pixels that differ from a plain look-up in the layers and the sheet. */
export function wrongShare(
  contender: Contender,
  layers: readonly Uint16Array[],
  sheet: HTMLCanvasElement,
  centre: { x: number; y: number },
  zoom: number,
): number {
  const { width, height } = VIEW;
  const [x, y] = [centre.x, centre.y].map((position) => Math.round(position / TILE) * TILE) as [
    number,
    number,
  ];
  contender.frame(x, y, zoom, []);
  const drawn = readBack(contender, width, height);

  const art = new Uint32Array(
    sheet.getContext("2d")!.getImageData(0, 0, sheet.width, sheet.height).data.buffer,
  );
  const colorAt = (mapX: number, mapY: number): number => {
    const cell = Math.floor(mapY / TILE) * SIDE + Math.floor(mapX / TILE);
    let color = 0;
    for (const gids of layers) {
      const id = gids[cell]! - 1;
      if (id >= 0)
        color =
          art[((id >> 4) * TILE + (mapY % TILE)) * sheet.width + (id & 15) * TILE + (mapX % TILE)] || color;
    }
    return color;
  };

  let wrong = 0;
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      // The sheet's blocks are 4 pixels wide, so at these zooms all that a pixel covers is of one colour.
      if (drawn[row * width + col] !== colorAt(x + (col - width / 2) / zoom, y + (row - height / 2) / zoom))
        wrong++;
    }
  }
  return wrong / drawn.length;
}
