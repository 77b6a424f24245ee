import * as Phaser from "phaser";
import type { Start } from "../contender.ts";
import { spriteGid, SPRITES } from "../motion.ts";
import { cornerOf, decode, VIEW } from "../workload.ts";

/** A game with one empty scene, set up for speed: no antialiasing, no audio. */
export async function startGame(
  canvas: HTMLCanvasElement,
  type: number,
  config: Phaser.Types.Core.GameConfig = {},
): Promise<{ game: Phaser.Game; scene: Phaser.Scene }> {
  const game = new Phaser.Game({
    type,
    canvas,
    ...config,
    ...VIEW,
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
  });
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    const create = function (this: Phaser.Scene): void {
      resolve(this);
    };
    game.scene.add("map", { create }, true);
  });
  // Frames are stepped by hand, so that each can be timed.
  game.loop.stop();
  return { game, scene };
}

/** Phaser with either of its layer types, or on Canvas2D, with no objects for empty cells. */
export function startPhaser(kind: "layer" | "gpu" | "canvas"): Start {
  const gpu = kind === "gpu";
  return async ({ workload, canvas, sheets }) => {
    const { game, scene } = await startGame(canvas, kind === "canvas" ? Phaser.CANVAS : Phaser.WEBGL);

    return (json) => {
      const [texture] = sheets.map((sheet, index) => scene.textures.addCanvas(`sheet${index}`, sheet)!);
      scene.cache.tilemap.add("map", {
        format: Phaser.Tilemaps.Formats.TILED_JSON,
        data: JSON.parse(json) as object,
      });
      const map = scene.make.tilemap({ key: "map", insertNull: !gpu });
      const tilesets = map.tilesets.map(({ name }) => map.addTilesetImage(name)!);
      const origin = cornerOf(workload, 0, 0);
      const layers = map.layers.map((_, index) =>
        map.createLayer(index, gpu ? tilesets[0]! : tilesets, origin.x, origin.y, gpu),
      );
      const sprites = Array.from({ length: workload.rich ? SPRITES : 0 }, (_, index) => {
        const { u, v } = decode(workload, spriteGid(index));
        texture!.add(`sprite${index}`, 0, u, v, workload.tileWidth, workload.tileHeight);
        return scene.add.image(0, 0, "sheet0", `sprite${index}`).setOrigin(0.5, 1);
      });
      if (workload.rich) layers.at(-1)!.setDepth(1e6);
      let last: number | undefined;

      return Promise.resolve({
        context: "gl" in game.renderer ? game.renderer.gl : game.context,
        frame({ x, y, zoom, time, edits, sprites: feet }) {
          for (const { layer, col, row, gid } of edits) layers[layer]!.putTileAt(gid, col, row, false);
          for (const index of new Set(edits.map(({ layer }) => layer))) {
            const layer = layers[index];
            if (layer instanceof Phaser.Tilemaps.TilemapGPULayer) layer.generateLayerDataTexture();
          }
          feet.forEach((foot, index) =>
            sprites[index]!.setPosition(foot.x, foot.y).setDepth(foot.y + index / SPRITES),
          );
          scene.cameras.main.setZoom(zoom).centerOn(x, y);
          game.step(time, Math.max(0, time - (last ?? time)));
          last = time;
        },
      });
    };
  };
}
