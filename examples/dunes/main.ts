// A small platformer on Phaser and Arcade: cross the dunes and the temple, and reach the flag.

import * as Phaser from "phaser";
import { findObject } from "tilewright";
import "tilewright/phaser";
import type { MapCollider, MapContact, PhaserMap } from "tilewright/phaser";
import heroUrl from "../common/hero.png";
import { heldAxes, isDown } from "../common/keys.ts";
import { debugOverlays, show } from "../common/screen.ts";
import loadDunes from "./dunes.tmx";

/** In pixels a second. */
const [RUN, JUMP] = [100, 335];

class Dunes extends Phaser.Scene {
  level!: PhaserMap;
  hero!: Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
  collider!: MapCollider;
  coins!: Phaser.Physics.Arcade.StaticGroup;
  overlays!: ReturnType<typeof debugOverlays>;

  preload(): void {
    this.load.tilewright("dunes", loadDunes);
    this.load.spritesheet("hero", heroUrl, { frameWidth: 16, frameHeight: 24 });
  }

  create(): void {
    // This is the map as its file has it, so a restart brings back every block and coin.
    const level = (this.level = this.add.tilewright("dunes"));
    const start = findObject(level.map, { name: "start" });
    if (!start) throw new Error('dunes.tmx has no object named "start", where the hero begins.');

    const hero = (this.hero = this.physics.add.sprite(start.x, start.y, "hero").setOrigin(0.5, 22 / 24));
    hero.setCollideWorldBounds().body.setSize(8, 20).setOffset(4, 2);
    const frames = this.anims.generateFrameNumbers("hero", { start: 16, end: 19 });
    hero.anims.create({ key: "run", frames, frameRate: 10, repeat: -1 });
    level.addActor(hero); // behind the columns, whose layer is overhead
    this.collider = level.addCollider(hero, (_hero, contact) => this.hit(contact));

    const coins = (this.coins = this.physics.add.staticGroup());
    const flags = this.physics.add.staticGroup();
    level.spawn({
      Coin: (object) => coins.add(level.createSprite(object)),
      Flag: (object) => flags.add(level.createSprite(object)),
    });
    this.physics.add.overlap(hero, coins, (_hero, coin) => coin.destroy());
    this.physics.add.overlap(hero, flags, () => show("message", "You reached the flag!"));

    const { x, y, width, height } = level.getBounds();
    this.physics.world.setBounds(x, y, width, height);
    this.cameras.main.setBounds(x, y, width, height).startFollow(hero, true, 1, 0.1, 0, 32).fadeIn(250);
    this.overlays = debugOverlays(level.collision);
    show("message", "");
  }

  /** The tileset's properties say what a tile does. Slopes and one-way awnings need no code. */
  hit({ properties, normal, layer, cell }: MapContact): void {
    if (properties.hazard) this.scene.restart();
    if (properties.breakable && normal.y > 0 && layer?.type === "tile" && cell) {
      layer.set(cell.col, cell.row, 0);
      const { x, y } = this.level.cellToScene(cell.col, cell.row);
      const chips = {
        tint: 0xcf5d41,
        speed: { min: 30, max: 110 },
        gravityY: 500,
        lifespan: 450,
        emitting: false,
      };
      const burst = this.add.particles(x, y, "__WHITE", chips);
      burst.once("complete", () => burst.destroy()).explode(10);
    }
  }

  override update(): void {
    const { level, hero } = this;
    const held = heldAxes();
    const onFloor = hero.body.onFloor();
    hero.setVelocityX(held.x * RUN);
    if (onFloor && (isDown("Space") || held.y < 0)) hero.setVelocityY(-JUMP);
    if (held.y > 0) this.collider.dropThrough(hero);

    if (held.x !== 0) hero.setFlipX(held.x < 0);
    if (held.x !== 0 && onFloor) hero.play("run", true);
    else hero.stop().setFrame(onFloor ? 16 : 17);

    // A whole zoom keeps pixels square. The view is at most 480 by 440, which the map fills.
    this.cameras.main.setZoom(Math.ceil(Math.max(2, this.scale.width / 480, this.scale.height / 440)));
    level.options.overlays = this.overlays();
    const { col, row } = level.cellAt(hero.body.center);
    show("cell", `${col}, ${row}`);
    show("score", `Coins left: ${this.coins.getLength()}`);
  }
}

// Phaser starts a scene even if a file has failed. `add.tilewright` then throws an error that says why.
addEventListener("error", ({ error, message }) => show("message", error?.message ?? message));

const game = new Phaser.Game({
  pixelArt: true,
  physics: { default: "arcade", arcade: { gravity: { x: 0, y: 1000 } } },
  scale: { mode: Phaser.Scale.RESIZE, parent: "game" },
  scene: new Dunes("dunes"),
});
document.querySelector("#restart")!.addEventListener("click", () => game.scene.start("dunes"));
