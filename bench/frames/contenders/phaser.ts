import * as Phaser from "phaser";
import type { Start } from "../contender.ts";
import { VIEW } from "../workload.ts";

/** Phaser with either of its layer types, or on Canvas2D, set up for speed: no antialiasing, no objects for empty cells, no audio. */
export function startPhaser(kind: "layer" | "gpu" | "canvas"): Start {
  const gpu = kind === "gpu";
  return async (canvas, sheet) => {
    const game = new Phaser.Game({
      type: kind === "canvas" ? Phaser.CANVAS : Phaser.WEBGL,
      canvas,
      ...VIEW,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
    });
    const scene = await new Promise<Phaser.Scene>((resolve) => {
      game.scene.add(
        "map",
        {
          create(this: Phaser.Scene) {
            resolve(this);
          },
        },
        true,
      );
    });
    // Frames are stepped by hand, so that each can be timed.
    game.loop.stop();

    return (json) => {
      scene.textures.addCanvas("sheet", sheet);
      scene.cache.tilemap.add("map", {
        format: Phaser.Tilemaps.Formats.TILED_JSON,
        data: JSON.parse(json) as object,
      });
      const map = scene.make.tilemap({ key: "map", insertNull: !gpu });
      const tileset = map.addTilesetImage("sheet")!;
      const layers = map.layers.map((_, index) => map.createLayer(index, tileset, 0, 0, gpu));

      return Promise.resolve({
        context: "gl" in game.renderer ? game.renderer.gl : game.context,
        frame(x, y, zoom, edits) {
          for (const { layer, col, row, gid } of edits) layers[layer]!.putTileAt(gid, col, row, false);
          for (const index of new Set(edits.map(({ layer }) => layer))) {
            const layer = layers[index];
            if (layer instanceof Phaser.Tilemaps.TilemapGPULayer) layer.generateLayerDataTexture();
          }
          scene.cameras.main.setZoom(zoom).centerOn(x, y);
          game.step(performance.now(), 16);
        },
      });
    };
  };
}
