// A small platformer on Phaser and Arcade: cross the dunes and the temple, and reach the flag.

import * as Phaser from "phaser";
import { findObject } from "tilewright";
import "tilewright/phaser";
import type { MapCollider, MapContact, PhaserMap } from "tilewright/phaser";
import heroUrl from "../common/hero.png";
import { heldAxes, isDown } from "../common/keys.ts";
import { debugOverlays, hasFailed, show } from "../common/screen.ts";
import { findFooting, isBuried, startOf } from "../common/side-view.ts";
import loadDunes from "./dunes.tmx";

/** In pixels a second. */
const [RUN, JUMP] = [100, 335];

class Dunes extends Phaser.Scene {
  level!: PhaserMap;
  hero!: Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
  collider!: MapCollider;
  coins!: Phaser.Physics.Arcade.StaticGroup;
  overlays!: ReturnType<typeof debugOverlays>;
  hasMoved = false;
  lacksFlag = false;

  preload(): void {
    this.load.tilewright("dunes", loadDunes);
    this.load.spritesheet("hero", heroUrl, { frameWidth: 16, frameHeight: 24 });
  }

  create(): void {
    // Phaser starts a scene even if a file has failed. This then throws an error that says why.
    // It is the map as its file has it, so a restart brings back every block and coin.
    const level = (this.level = this.add.tilewright("dunes"));
    const start = findFooting(level.collision, startOf(level.map), level.getBounds());
    this.hasMoved = false;

    const hero = (this.hero = this.physics.add.sprite(start.x, start.y, "hero").setOrigin(0.5, 22 / 24));
    hero.setCollideWorldBounds().body.setSize(8, 20).setOffset(4, 2);
    const frames = this.anims.generateFrameNumbers("hero", { start: 16, end: 19 });
    hero.anims.create({ key: "run", frames, frameRate: 10, repeat: -1 });
    level.addActor(hero); // behind the columns, whose layer is overhead
    this.collider = level.addCollider(hero, (_hero, contact) => this.hit(contact));

    const coins = (this.coins = this.physics.add.staticGroup());
    const flags = this.physics.add.staticGroup();
    const spawner = level.spawn({
      Coin: (object) => coins.add(level.createSprite(object)),
      Flag: (object) => flags.add(level.createSprite(object)),
    });
    spawner.follow(level.map);
    this.physics.add.overlap(hero, coins, (_hero, coin) => coin.destroy());
    this.physics.add.overlap(hero, flags, () => show("message", "You reached the flag!"));

    this.cameras.main.startFollow(hero, true, 1, 0.1, 0, 32).fadeIn(250);
    this.overlays = debugOverlays(level.collision);
    show("message", "");
    this.fitMap();
    this.events.once(
      "shutdown",
      level.map.onChange(() => this.fitMap()),
    );
  }

  /** Keeps up with the map, which a save in the editor can change at any time. */
  fitMap(): void {
    const { level, hero } = this;
    const area = level.getBounds();
    this.physics.world.setBounds(area.x, area.y, area.width, area.height);
    this.cameras.main.setBounds(area.x, area.y, area.width, area.height);
    if (isBuried(level.collision, hero) || hero.x > area.x + area.width || hero.y > area.y + area.height) {
      const { x, y } = findFooting(level.collision, hero, area);
      hero.body.reset(x, y);
    }
    const flag = findObject(level.map, { className: "Flag", area });
    if (!flag) show("message", `${level.map.location} has no object of class "Flag" to reach.`);
    else if (this.lacksFlag) show("message", "");
    this.lacksFlag = !flag;
  }

  /** The tileset's properties say what a tile does. Slopes and one-way awnings need no code. */
  hit({ properties, normal, layer, cell }: MapContact): void {
    // Starting again would never end.
    if (properties.hazard && !this.hasMoved)
      throw new Error(`${this.level.map.location}: the object named "start" is on or over a hazard.`);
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
    this.hasMoved ||= held.x !== 0 || held.y !== 0 || isDown("Space");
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

const game = new Phaser.Game({
  pixelArt: true,
  physics: { default: "arcade", arcade: { gravity: { x: 0, y: 1000 } } },
  scale: { mode: Phaser.Scale.RESIZE, parent: "game" },
  scene: new Dunes("dunes"),
});
document.querySelector("#restart")!.addEventListener("click", () => {
  // An error has stopped Phaser's loop.
  if (hasFailed()) location.reload();
  else game.scene.start("dunes");
});
