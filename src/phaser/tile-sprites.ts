import * as Phaser from "phaser";
import { badArgument, quote } from "../core/errors.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { fitOf } from "../grid/fitted-pieces.ts";
import type { GroundObject } from "../objects/ground-object.ts";
import { createCanvasRenderer } from "../render/canvas/renderer.ts";
import { Scene } from "../render/scene.ts";
import type { CellArt } from "../render/tile-art.ts";
import { paintFitted } from "./fitted-texture.ts";

let textures = 0;

/** Makes Phaser's sprites that look like tile objects, and frees their textures once no sprite shows them. */
export class TileSprites {
  readonly #scene: Phaser.Scene;
  readonly #textures = new Map<CellArt, Map<string, { key: string; users: number }>>();
  readonly #sprites = new Map<MapObject, Set<Phaser.GameObjects.Sprite>>();

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
  }

  create(object: GroundObject): Phaser.GameObjects.Sprite {
    const map = object?.layer?.map;
    if (!map)
      throw badArgument(
        `createSprite takes an object of the map, as a factory gets it, not ${quote(object)}.`,
      );
    const art = Scene.of(map).art.inCell(object.gid);
    if (!art)
      throw badArgument(
        `Object ${object.id} shows no tile, so it has no picture for a sprite. Use this.add.sprite.`,
      );
    const { outline, width, height, rotation, source } = object;
    const fit = art.animation ? undefined : fitOf(source);
    // One tile has a texture for each way in which it is laid out.
    const layout = fit ? JSON.stringify([fit, source.width, source.height]) : "";
    const layouts = this.#textures.get(art) ?? new Map<string, { key: string; users: number }>();
    const texture = layouts.get(layout) ?? { key: `tilewright tile ${textures++}`, users: 0 };
    const { key } = texture;
    if (texture.users === 0 && fit) paintFitted(this.#scene.sys.textures, key, source);
    else if (texture.users === 0) this.#paint(key, map, object.gid, art);
    this.#textures.set(art, layouts.set(layout, texture));
    texture.users++;

    const stands = map.orientation === "isometric";
    const mean = (axis: "x" | "y"): number =>
      outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length;
    const sprite = this.#scene.add.sprite(
      stands ? object.x : mean("x"),
      stands ? object.y : mean("y"),
      key,
      0,
    );
    sprite
      .setOrigin(0.5, stands ? 1 : 0.5)
      .setDisplaySize(width, height)
      .setAngle(rotation);
    sprite
      .setName(object.name)
      .setVisible(object.visible)
      .setAlpha(source.opacity)
      .setData(object.properties);
    if (art.animation) {
      // Phaser 3 and 4 both take a frame's duration in place of the frame rate.
      const frames = art.animation.map(({ duration }, frame) => ({ key, frame, duration }));
      sprite.anims.create({ key: "tile", frames, repeat: -1 });
      sprite.play("tile");
    }
    const siblings = this.#sprites.get(source) ?? new Set();
    this.#sprites.set(source, siblings.add(sprite));
    return sprite.once(Phaser.GameObjects.Events.DESTROY, () => {
      if (siblings.delete(sprite) && siblings.size === 0) this.#sprites.delete(source);
      if (--texture.users > 0) return;
      if (layouts.delete(layout) && layouts.size === 0) this.#textures.delete(art);
      this.#scene.sys.textures.remove(key);
    });
  }

  /** Destroys those that were made for an object. */
  destroyOf(source: MapObject): void {
    for (const sprite of this.#sprites.get(source) ?? []) sprite.destroy();
  }

  destroy(): void {
    for (const source of this.#sprites.keys()) this.destroyOf(source);
  }

  /** Makes a texture with a frame for each of a tile's. */
  #paint(
    key: string,
    map: TileMap,
    gid: number,
    { box, animation = [{ tile: 0, duration: 0 }] }: CellArt,
  ): void {
    const [width, height] = [Math.ceil(box.width), Math.ceil(box.height)];
    const columns = Math.ceil(Math.sqrt(animation.length));
    // A pixel apart, so that smoothing shows nothing of the next frame.
    const texture = this.#scene.sys.textures.createCanvas(
      key,
      columns * (width + 1) - 1,
      Math.ceil(animation.length / columns) * (height + 1) - 1,
    )!;
    const renderer = createCanvasRenderer(texture.context);
    let time = 0;
    animation.forEach(({ duration }, frame) => {
      const [x, y] = [(frame % columns) * (width + 1), Math.floor(frame / columns) * (height + 1)];
      renderer.drawTile(map, gid, { x, y, time });
      texture.add(frame, 0, x, y, width, height);
      time += duration;
    });
    renderer.destroy();
    texture.refresh();
  }
}
