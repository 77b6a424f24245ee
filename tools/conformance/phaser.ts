import * as Phaser from "phaser";
import type { Renderer } from "tilewright";
import { PhaserMap } from "tilewright/phaser";

/** Draws whole maps in a transparent game with hard pixels, through its main camera. */
export async function createPhaserRenderer(canvas: HTMLCanvasElement): Promise<Pick<Renderer, "draw">> {
  let game!: Phaser.Game;
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    const create = function (this: Phaser.Scene): void {
      resolve(this);
    };
    game = new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      transparent: true,
      pixelArt: true,
      banner: false,
      scene: { create },
    });
  });
  game.loop.stop();
  return {
    draw(map, _camera, options) {
      const level = scene.add.existing(new PhaserMap(scene, map, { parallax: options?.parallax }));
      const { x, y, width, height } = level.getBounds();
      game.scale.resize(Math.round(width), Math.round(height));
      scene.cameras.main.setSize(Math.round(width), Math.round(height)).setScroll(x, y);
      game.step(0, 0);
      level.destroy();
    },
  };
}
