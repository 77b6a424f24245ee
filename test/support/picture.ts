import { Camera, mapFrame } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createWebGLRenderer } from "tilewright/webgl";
import { onTestFinished } from "vitest";
import { inBrowser, makeCanvas } from "./canvas.ts";

const { lendPixi } = inBrowser ? await import("./pixi.ts") : {};

export const BACK_ENDS = inBrowser ? ["canvas", "webgl", "pixi"] : ["skia"];

/** A copy of what a canvas shows. */
export class Picture {
  constructor(source, width = source.width, height = source.height) {
    const context = makeCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(source, 0, 0);
    Object.assign(this, { width, height, data: context.getImageData(0, 0, width, height).data });
  }

  rgba(x, y) {
    const at = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [...this.data.subarray(at, at + 4)];
  }

  /** "#rrggbb", with the alpha added unless it is opaque. */
  at(x, y) {
    const channels = this.rgba(x, y);
    return `#${channels
      .slice(0, channels[3] === 255 ? 3 : 4)
      .map((value) => value.toString(16).padStart(2, "0"))
      .join("")}`;
  }

  colors() {
    const words = new Uint32Array(this.data.buffer);
    return [...new Set(words)]
      .map((word) => words.indexOf(word))
      .map((index) => this.at(index % this.width, index / this.width))
      .toSorted();
  }

  /** The box round the pixels that are not clear. */
  box() {
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (this.data[(y * this.width + x) * 4 + 3] === 0) continue;
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
      }
    }
    return right === 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** How many pixels differ from those of another picture, in which this one lies at (left, top). */
  differences(other, { left = 0, top = 0, levels = 0 } = {}) {
    let count = 0;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const a = (y * this.width + x) * 4;
        const b = ((y + top) * other.width + x + left) * 4;
        let worst = Math.abs(this.data[a + 3] - other.data[b + 3]);
        for (let i = 0; i < 3; i++) {
          worst = Math.max(
            worst,
            Math.abs(this.data[a + i] * this.data[a + 3] - other.data[b + i] * other.data[b + 3]) / 255,
          );
        }
        if (!(worst <= levels)) count++;
      }
    }
    return count;
  }
}

// Browsers allow few WebGL contexts, so canvases go back here when a renderer is done with them.
const spare = [];

/** A renderer on a canvas of its own, which lasts until `close` or the end of the test. */
export function openStage(backEnd, options) {
  const pixi = backEnd === "pixi" && lendPixi(options);
  const canvas = pixi ? pixi.canvas : (backEnd === "webgl" && spare.pop()) || makeCanvas();
  const renderer =
    pixi || (backEnd === "webgl" ? createWebGLRenderer : createCanvasRenderer)(canvas, options);
  let open = true;
  const close = () => {
    renderer.destroy();
    if (open && backEnd === "webgl") spare.push(canvas);
    open = false;
  };
  onTestFinished(close);
  const draw = (map, camera = wholeOf(map), drawOptions = {}) => {
    renderer.draw(map, camera, { time: 0, ...drawOptions });
    return new Picture(canvas);
  };
  return { canvas, renderer, draw, close };
}

/** Draws once, with a new renderer. */
export function drawOnce(backEnd, map, camera, { smoothing, ...drawOptions } = {}) {
  const stage = openStage(backEnd, { smoothing });
  const picture = stage.draw(map, camera, drawOptions);
  stage.close();
  return picture;
}

/** A camera that shows all of a map, pixel for pixel. */
export function wholeOf(map) {
  const { width, height } = mapFrame(map);
  const camera = new Camera({ width, height });
  camera.centerOn(map);
  return camera;
}

/** A camera whose top-left corner is at a point of an orthogonal map. */
export function cameraAt(x, y, width, height) {
  return new Camera({ width, height, x: x + width / 2, y: y + height / 2 });
}
