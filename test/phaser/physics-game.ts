import * as Phaser from "phaser";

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
