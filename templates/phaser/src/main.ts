import * as Phaser from "phaser";
import { findObject, groundToCell } from "tilewright";
import { GridWalker } from "tilewright/collision";
import "tilewright/phaser"; // adds load.tilewright and add.tilewright to every scene
import type { PhaserMap } from "tilewright/phaser";
import loadTown from "../maps/town.tmx";
import heroUrl from "./hero.png";
import { steerByKeys } from "./keys.ts";

/** The most of the map that shows at once, in its own pixels. */
const VIEW = { width: 480, height: 320 };
/** The rows of hero.png. Each is a walk of four frames, and he stands in the first. */
const FACINGS = ["down", "left", "right", "up"];

class Town extends Phaser.Scene {
  level!: PhaserMap;
  hero!: GridWalker;
  sprite!: Phaser.GameObjects.Sprite;

  preload(): void {
    this.load.tilewright("town", loadTown, { onWarning: (warning) => reportError(warning) });
    this.load.spritesheet("hero", heroUrl, { frameWidth: 16, frameHeight: 24 });
  }

  create(): void {
    this.level = this.add.tilewright("town");
    const { map, collision } = this.level;
    const start = findObject(map, { name: "start" });
    if (!start) throw new Error('town.tmx needs an object named "start", where the hero begins.');

    // The walker goes from cell to cell, round whatever is solid. The sprite is its picture.
    this.hero = new GridWalker(collision, { ...groundToCell(map, start.x, start.y), speed: 5 });
    this.sprite = this.add.sprite(this.hero.x, this.hero.y, "hero").setOrigin(0.5, 2 / 3);
    this.level.addActor(this.sprite); // he walks behind trees and roofs
    this.cameras.main.startFollow(this.sprite);
    for (const [row, key] of FACINGS.entries()) {
      const frames = [1, 2, 3, 0].map((step) => ({ key: "hero", frame: row * 4 + step }));
      this.sprite.anims.create({ key, frames, frameRate: 10, repeat: -1 });
    }

    this.events.once("shutdown", steerByKeys(this.hero));
    this.input.on("pointerdown", (pointer: Phaser.Input.Pointer) => {
      this.hero.walkTo(this.level.cellAt(pointer), { nearest: true });
    });
  }

  override update(_time: number, elapsed: number): void {
    const { hero, sprite } = this;
    hero.update(elapsed);
    sprite.setPosition(hero.x, hero.y);
    if (hero.moving) sprite.play(hero.facing, true);
    else sprite.stop().setFrame(FACINGS.indexOf(hero.facing) * 4);

    // Fill the window. A whole zoom keeps the pixels of the art square.
    const zoom = Math.max(1, this.scale.width / VIEW.width, this.scale.height / VIEW.height);
    const { x, y, width, height } = this.level.getBounds();
    this.cameras.main.setZoom(Math.ceil(zoom)).setBounds(x, y, width, height);
  }
}

export const game = new Phaser.Game({
  pixelArt: true,
  scale: { mode: Phaser.Scale.RESIZE, parent: "game" },
  scene: Town,
});
