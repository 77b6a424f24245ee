import { Application, loader, state, TMXTileMap, video } from "melonjs";
import type { Contender, Start } from "../contender.ts";
import { TILE, VIEW } from "../workload.ts";

/** melonJS on WebGL2, where it draws orthogonal layers in a shader, with no antialiasing and no physics. */
export const startMelon: Start = async (canvas, sheet) => {
  const app = new Application(VIEW.width, VIEW.height, {
    canvas,
    renderer: video.WEBGL,
    antiAlias: false,
    physic: "none",
    consoleHeader: false,
    failIfMajorPerformanceCaveat: false,
  });
  await app.init();
  await loader.preload([{ name: "sheet", type: "image", src: sheet.toDataURL() }], undefined, false);
  // Frames are stepped by hand, so that each can be timed.
  await new Promise((resolve) => setTimeout(resolve, 100));
  state.stop();

  return (json) => {
    const map = new TMXTileMap("map", JSON.parse(json) as object);
    map.addTo(app.world, true, true);
    const layers = map.getLayers();
    const contender: Contender = {
      context: canvas.getContext("webgl2")!,
      frame(x, y, zoom, edits) {
        for (const { layer, col, row, gid } of edits)
          layers[layer]!.setTile(layers[layer]!.getTileById(gid, col * TILE, row * TILE), col, row);
        app.viewport.zoom = zoom;
        app.viewport.moveTo(x - VIEW.width / 2 / zoom, y - VIEW.height / 2 / zoom);
        app.world.update(16);
        app.repaint();
        app.draw();
      },
    };
    return Promise.resolve(contender);
  };
};
