import * as Phaser from "phaser";
import "tilewright/phaser";
import type { Start } from "../contender.ts";
import { startGame } from "./phaser.ts";
import { loadWith } from "./tilewright.ts";

/** Tilewright in the same game as Phaser's own layers get, loaded by Phaser's loader. With `webgl2` the game has such a context. */
export function startTilewrightInPhaser(kind: "webgl" | "webgl2"): Start {
  return async ({ canvas, sheets }) => {
    const context =
      kind === "webgl2"
        ? canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true })!
        : undefined;
    const { game, scene } = await startGame(canvas, Phaser.WEBGL, {
      context: context as CanvasRenderingContext2D | undefined,
    });
    return async (json) => {
      await new Promise((resolve) =>
        scene.load
          .tilewright("map", () => loadWith(json, sheets))
          .once("complete", resolve)
          .start(),
      );
      const layers = scene.add.tilewright("map").map.layers.filter((layer) => layer.type === "tile");
      let last: number | undefined;
      return {
        context: (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl,
        frame({ x, y, zoom, time, edits }) {
          for (const { layer, col, row, gid } of edits) layers[layer]!.set(col, row, gid);
          scene.cameras.main.setZoom(zoom).centerOn(x, y);
          game.step(time, Math.max(0, time - (last ?? time)));
          last = time;
        },
      };
    };
  };
}
