import { WebGLRenderer } from "pixi.js";
import { Camera, type Renderer, type TileMap, type World } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { MapContainer } from "tilewright/pixi";
import { createWebGLRenderer } from "tilewright/webgl";
import { loadSubject, type Subject } from "./content.ts";
import type { BackEndName } from "./picture-source.ts";

declare global {
  /** Draws a whole map or world through a camera, as a game would, and returns the picture as a PNG data URL. */
  var drawForConformance: (
    url: string,
    backEnd: Exclude<BackEndName, "skia">,
    subject: Subject,
  ) => Promise<string>;
}

const canvas = document.createElement("canvas");
// One renderer draws every map, which tests that too.
let renderer: Pick<Renderer, "draw"> | undefined;

async function createPixiRenderer(): Promise<Pick<Renderer, "draw">> {
  const pixi = new WebGLRenderer();
  await pixi.init({ canvas, backgroundAlpha: 0 });
  let container: MapContainer<TileMap | World> | undefined;
  return {
    draw(map, camera, options) {
      container ??= new MapContainer(map);
      container.map = map;
      container.update(camera, options);
      pixi.resize(camera.width, camera.height);
      pixi.render(container);
    },
  };
}

globalThis.drawForConformance = async (url, backEnd, subject) => {
  const map = await loadSubject(url, subject);
  const camera = new Camera({ width: 0, height: 0 });
  const { width, height } = camera.boundsOf(map);
  camera.resize(width, height);
  camera.centerOn(map);
  if (backEnd === "pixi") renderer ??= await createPixiRenderer();
  if (backEnd === "phaser") renderer ??= await (await import("./phaser.ts")).createPhaserRenderer(canvas);
  renderer ??= backEnd === "webgl" ? createWebGLRenderer(canvas) : createCanvasRenderer(canvas);
  renderer.draw(map, camera, { time: 0, parallax: false });
  return canvas.toDataURL();
};
