import * as Phaser from "phaser";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { Picture } from "./picture.ts";

/** A hair over one fixed step, so that rounding never leaves a frame without one. */
export const FRAME = 1000 / 60 + 1e-6;

/** Starts a real game whose frames are stepped by hand. `fresh` restarts its scene, and gives it. */
export async function startGame(physics, config = {}) {
  const game = await new Promise((resolve) => {
    const made = new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      physics,
      ...config,
      scene: {
        create() {
          resolve(made);
        },
      },
    });
  });
  const [scene] = game.scene.scenes;
  game.loop.stop();
  let time = 0;
  const frames = (count = 1, each, delta = FRAME) => {
    for (let index = 0; index < count; index++) {
      game[config.type === undefined ? "headlessStep" : "step"]((time += delta), delta);
      each?.(index);
    }
  };
  return {
    game,
    frames,
    fresh() {
      scene.scene.restart();
      frames();
      return scene;
    },
    stop() {
      game.destroy(true);
      frames();
    },
  };
}

export const IS_PHASER_4 = Phaser.VERSION.startsWith("4");

/** Phaser's default, a context of the game's own, and its Canvas renderer. */
export const RENDERERS = ["WebGL 1", "WebGL2", "Canvas"];

/** A transparent game of 96x80 with hard pixels, for the tests of a `describe`. Each gets a fresh scene. */
export function gameOn(renderer, config = {}) {
  const run = {};
  beforeAll(async () => {
    const canvas = document.createElement("canvas");
    const type = renderer === "Canvas" ? Phaser.CANVAS : Phaser.WEBGL;
    const context =
      renderer === "WebGL2" ? canvas.getContext("webgl2", { antialias: false, stencil: true }) : null;
    const all = {
      type,
      canvas,
      context,
      width: 96,
      height: 80,
      antialias: false,
      antialiasGL: false,
      transparent: true,
      ...config,
    };
    Object.assign(run, await startGame({ default: "arcade" }, all));
    run.gl = run.game.renderer.gl;
    run.loss = run.gl?.getExtension("WEBGL_lose_context");
    run.shot = () => {
      run.frames(1, undefined, 0);
      return new Picture(canvas);
    };
  });
  beforeEach(() => void (run.scene = run.fresh()));
  afterEach(() => expect(run.gl?.getError() ?? 0).toBe(0));
  afterAll(() => {
    run.stop();
    run.loss?.loseContext();
  });
  return run;
}
