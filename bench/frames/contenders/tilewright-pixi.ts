import { MapContainer } from "tilewright/pixi";
import type { Start } from "../contender.ts";
import { startPixi } from "./pixi.ts";
import { loadFrames } from "./tilewright.ts";

/** Tilewright as a Pixi container, with every option at its default. */
export const startTilewrightOnPixi: Start = async (canvas, sheet) => {
  const renderer = await startPixi(canvas);
  return async (json) => ({
    context: renderer.gl,
    frame: await loadFrames(json, sheet, (map, camera) => {
      const view = new MapContainer(map);
      return () => {
        view.update(camera);
        renderer.render(view);
      };
    }),
  });
};
