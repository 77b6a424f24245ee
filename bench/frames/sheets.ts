import { COLUMNS, seeded, type Workload } from "./workload.ts";

/** The side of a block of one colour. At zoom 0.25 that is a pixel, so there is one right picture. */
const BLOCK = 4;

/** The pixels of a workload's sheets: tiles of coloured blocks, cut to the shape of a cell. */
export function sheetPixels(workload: Workload): Uint32Array<ArrayBuffer>[] {
  const { tileWidth, tileHeight, sheets } = workload;
  const [width, height] = [COLUMNS * tileWidth, COLUMNS * tileHeight];
  const random = seeded(2);
  return Array.from({ length: sheets }, () => {
    const count = (width * height) / BLOCK ** 2;
    const blocks = new Uint32Array(count).map((_, index) =>
      index < count / 2 || random() < 0.6 ? 0xff000000 | (random() * 2 ** 24) : 0,
    );
    return new Uint32Array(width * height).map((_, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      const block = Math.floor(y / BLOCK) * (width / BLOCK) + Math.floor(x / BLOCK);
      return isInCell(workload, x % tileWidth, y % tileHeight) ? blocks[block]! : 0;
    });
  });
}

/** The same, as canvases. */
export function makeSheets(workload: Workload): HTMLCanvasElement[] {
  const size = { width: COLUMNS * workload.tileWidth, height: COLUMNS * workload.tileHeight };
  return sheetPixels(workload).map(({ buffer }) => {
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(buffer), size.width), 0, 0);
    return canvas;
  });
}

function isInCell({ orientation, tileWidth, tileHeight }: Workload, x: number, y: number): boolean {
  const across = Math.abs((x + 0.5) / tileWidth - 0.5);
  const down = Math.abs((y + 0.5) / tileHeight - 0.5);
  return orientation === "orthogonal" || down + across * (orientation === "isometric" ? 1 : 0.5) < 0.5;
}
