import { Camera, loadMap, type TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createWebGLRenderer } from "tilewright/webgl";
import type { Contender, Start } from "../contender.ts";
import { VIEW } from "../workload.ts";

/** Loads the map, and gives what edits it and has it drawn. */
export async function loadFrames(
  json: string,
  sheet: HTMLCanvasElement,
  drawerOf: (map: TileMap, camera: Camera) => () => void,
): Promise<Contender["frame"]> {
  const map = await loadMap(JSON.parse(json) as object, { images: { "sheet.png": sheet } });
  const layers = map.layers.filter((layer) => layer.type === "tile");
  const camera = new Camera(VIEW);
  const draw = drawerOf(map, camera);
  return (x, y, zoom, edits) => {
    for (const { layer, col, row, gid } of edits) layers[layer]!.set(col, row, gid);
    Object.assign(camera, { x, y, zoom });
    draw();
  };
}

/** Tilewright with every option at its default. */
export function startTilewright(backEnd: "webgl" | "canvas"): Start {
  return (canvas, sheet) => {
    const renderer = backEnd === "webgl" ? createWebGLRenderer(canvas) : createCanvasRenderer(canvas);
    const context = backEnd === "webgl" ? canvas.getContext("webgl2")! : canvas.getContext("2d")!;
    return Promise.resolve(async (json) => ({
      context,
      frame: await loadFrames(json, sheet, (map, camera) => () => renderer.draw(map, camera)),
    }));
  };
}
