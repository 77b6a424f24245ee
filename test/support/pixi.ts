import { Container, WebGLRenderer } from "pixi.js";
import { MapContainer } from "tilewright/pixi";

/** A real Pixi renderer on a canvas of its own. */
export async function startPixi(options = {}) {
  const pixi = new WebGLRenderer();
  await pixi.init({ width: 1, height: 1, backgroundAlpha: 0, ...options });
  return pixi;
}

// Pixi starts asynchronously, so a few are made ahead.
const spare = [await startPixi(), await startPixi(), await startPixi()];

/** Pixi in the shape of our own renderers. A draw that does not clear adds a container to the stage. */
export function lendPixi(options) {
  let pixi = spare.pop();
  const stage = new Container();
  const containers = [];
  return {
    canvas: pixi.canvas,
    smoothing: options?.smoothing ?? false,
    draw(map, camera, { clear = true, background = "#0000", ...rest } = {}) {
      const index = clear ? 0 : stage.children.length;
      const container = (containers[index] ??= new MapContainer(map, options));
      Object.assign(container, { map, smoothing: this.smoothing }).update(camera, rest);
      if (clear) {
        stage.removeChildren();
        pixi.background.color = background;
      }
      stage.addChild(container);
      this.stats = container.stats;
      pixi.resize(camera.width, camera.height, camera.pixelRatio);
      pixi.render(stage);
    },
    destroy() {
      for (const container of containers) container.destroy();
      if (pixi) spare.push(pixi);
      pixi = undefined;
    },
  };
}
