import { Camera, loadMap, mapFrame, type Renderer } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createWebGLRenderer } from "tilewright/webgl";
import { type Content, showOnly } from "./content.ts";

declare global {
  /** Draws a whole map through a camera, as a game would, and returns the picture as a PNG data URL. */
  var drawForConformance: (url: string, backEnd: "canvas" | "webgl", content: Content) => Promise<string>;
}

const canvas = document.createElement("canvas");
// One renderer draws every map, which tests that too.
let renderer: Renderer | undefined;

globalThis.drawForConformance = async (url, backEnd, content) => {
  const map = showOnly(await loadMap(url, { onWarning: () => undefined }), content);
  const { width, height } = mapFrame(map);
  const camera = new Camera({ width, height });
  camera.centerOn(map);
  renderer ??= backEnd === "webgl" ? createWebGLRenderer(canvas) : createCanvasRenderer(canvas);
  renderer.draw(map, camera, { time: 0, parallax: false });
  return canvas.toDataURL();
};
