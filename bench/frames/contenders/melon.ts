import { Application, event, loader, Sprite, state, TMXTileMap, video } from "melonjs";
import type { Contender, Start } from "../contender.ts";
import { spriteGid, SPRITES } from "../motion.ts";
import { VIEW } from "../workload.ts";

/** melonJS on WebGL2, where it draws orthogonal layers in a shader, with no antialiasing and no physics. */
export const startMelon: Start = async ({ workload, canvas, sheets }) => {
  const { tileWidth, tileHeight } = workload;
  const app = new Application(VIEW.width, VIEW.height, {
    canvas,
    renderer: video.WEBGL,
    antiAlias: false,
    // Without this it truncates positions, and some views land a pixel off.
    subPixel: true,
    physic: "none",
    consoleHeader: false,
    failIfMajorPerformanceCaveat: false,
  });
  await app.init();
  const images = sheets.map((sheet, index) => ({
    name: `sheet${index}`,
    type: "image",
    src: sheet.toDataURL(),
  }));
  await loader.preload(images, undefined, false);
  // Frames are stepped by hand, so that each can be timed.
  await new Promise((resolve) => setTimeout(resolve, 100));
  state.stop();

  return (json) => {
    const map = new TMXTileMap("map", JSON.parse(json) as object);
    map.addTo(app.world, true, true);
    const layers = map.getLayers();
    Object.assign(app.world, { autoSort: false, autoDepth: false });
    const sprites = Array.from({ length: workload.rich ? SPRITES : 0 }, (_, index) => {
      const sprite = new Sprite(0, 0, { image: "sheet0", framewidth: tileWidth, frameheight: tileHeight });
      sprite.addAnimation("still", [spriteGid(index) - 1]);
      sprite.setCurrentAnimation("still");
      sprite.anchorPoint.set(0.5, 1);
      app.world.addChild(sprite);
      return sprite;
    });
    const overhead = layers.at(-1)!.depth;
    let last: number | undefined;
    const contender: Contender = {
      context: canvas.getContext("webgl2")!,
      frame({ x, y, zoom, time, edits, sprites: feet }) {
        for (const { layer, col, row, gid } of edits)
          layers[layer]!.setTile(
            layers[layer]!.getTileById(gid, col * tileWidth, row * tileHeight),
            col,
            row,
          );
        feet.forEach((foot, index) => {
          sprites[index]!.pos.set(foot.x, foot.y);
          sprites[index]!.depth = overhead - 0.5 + (foot.y - y + index / SPRITES) / 1000;
        });
        if (workload.rich) app.world.sortNow();
        app.viewport.zoom = zoom;
        app.viewport.moveTo(x - VIEW.width / 2 / zoom, y - VIEW.height / 2 / zoom);
        event.emit(event.GAME_BEFORE_UPDATE, time);
        app.world.update(Math.max(0, time - (last ?? time)));
        last = time;
        app.repaint();
        app.draw();
      },
    };
    return Promise.resolve(contender);
  };
};
