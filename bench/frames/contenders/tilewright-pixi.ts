import { MapContainer } from "tilewright/pixi";
import type { Start } from "../contender.ts";
import { startPixi } from "./pixi.ts";
import { loadFrames } from "./tilewright.ts";

/** Tilewright as a Pixi container, with every option at its default. */
export const startTilewrightOnPixi: Start = async (props) => {
  const renderer = await startPixi(props.canvas);
  return async (json) => ({
    context: renderer.gl,
    frame: await loadFrames(json, props, (map, camera) => {
      const view = new MapContainer(map);
      return (options) => {
        view.update(camera, options);
        renderer.render(view);
      };
    }),
  });
};
