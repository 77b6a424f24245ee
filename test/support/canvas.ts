import { Tileset } from "tilewright";

export const inBrowser = typeof document !== "undefined";

// A variable keeps the browser's bundler from following this import.
const skiaName = "@napi-rs/canvas";
const skia = inBrowser ? undefined : await import(/* @vite-ignore */ skiaName);

export function makeCanvas(width = 1, height = 1) {
  return skia
    ? skia.createCanvas(width, height)
    : Object.assign(document.createElement("canvas"), { width, height });
}

export const [RED, GREEN, BLUE, YELLOW, MAGENTA, WHITE, CLEAR] = [
  "#ff0000",
  "#00ff00",
  "#0000ff",
  "#ffff00",
  "#ff00ff",
  "#ffffff",
  "#00000000",
];

/** An image of solid blocks, given as rows of colours. */
export function blocks(rows, width = 1, height = width) {
  const canvas = makeCanvas(rows[0].length * width, rows.length * height);
  const context = canvas.getContext("2d");
  rows.forEach((colors, row) => {
    colors.forEach((color, col) => {
      context.fillStyle = color;
      context.fillRect(col * width, row * height, width, height);
    });
  });
  return canvas;
}

/** A one-row sheet of solid tiles. */
export function solidTiles(colors, tileWidth = 16, tileHeight = tileWidth) {
  return new Tileset({ image: blocks([colors], tileWidth, tileHeight), tileWidth, tileHeight });
}

/** An image in which neighbouring pixels differ, a quarter of them clear. */
export function noise(width, height, seed = 1) {
  const canvas = makeCanvas(width, height);
  const context = canvas.getContext("2d");
  const image = context.createImageData(width, height);
  for (let at = 0, state = seed; at < image.data.length; at += 4) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    image.data.set(
      [state >>> 24, (state >>> 16) & 255, (state >>> 8) & 255, (state >>> 20) % 4 ? 255 : 0],
      at,
    );
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

export function pngOf(canvas) {
  return Uint8Array.from(atob(canvas.toDataURL("image/png").split(",")[1]), (char) => char.charCodeAt(0));
}
