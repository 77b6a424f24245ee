import * as Phaser from "phaser";
import { type Collision, createCollision } from "../collision/collision.ts";
import type { CollisionOptions } from "../collision/options.ts";
import { badArgument, checkFinite, checkKeys } from "../core/errors.ts";
import { type Cell, type CellAtHeight, isCell, type Point } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformPoint, translate } from "../grid/affine.ts";
import { cellToGround, groundToCell } from "../grid/ground.ts";
import { frameIn } from "../grid/map-frame.ts";
import { viewOf } from "../grid/map-view.ts";
import { boxThrough } from "../grid/rect.ts";
import type { SpawnedBy, SpawnFactories } from "../objects/factory.ts";
import type { GroundObject } from "../objects/ground-object.ts";
import type { ObjectQuery } from "../objects/query.ts";
import type { Spawner } from "../objects/spawner.ts";
import { pickCell, type PickedCell } from "../render/pick.ts";
import type { DrawOptions, DrawStats, RendererOptions } from "../render/renderer.ts";
import { Scene } from "../render/scene.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import {
  addMapCollider,
  type MapCollideCallback,
  type MapCollider,
  type MapColliderOptions,
  type MapColliderTarget,
  type MemberOf,
} from "./arcade.ts";
import { camerasOf, sceneAt } from "./camera-view.ts";
import { Cast } from "./cast.ts";
import { Drawing, type PartOptions } from "./drawing.ts";
import type { PhaserActor, PhaserActorOptions, PlacedObject } from "./guest.ts";
import { borrow } from "./map-cache.ts";
import { MapDisplay } from "./map-display.ts";
import { spawnInto } from "./spawn.ts";
import { TileSprites } from "./tile-sprites.ts";

const DRAW_OPTIONS = [
  "layers",
  "sprites",
  "overlays",
  "lighting",
  "shapes",
  "hideCollision",
  "mapBackgrounds",
  "parallax",
] as const;

/** What a {@link PhaserMap} draws. */
export type PhaserDrawOptions = Pick<DrawOptions, (typeof DRAW_OPTIONS)[number]>;

/** How to show a map in a scene. */
export interface PhaserMapOptions extends PhaserDrawOptions, RendererOptions {
  /** The options of its `collision`. */
  collision?: CollisionOptions | undefined;
}

/** The objects that show each map or world, in any scene. */
const showing = new WeakMap<TileMap | World, Set<PhaserMap<TileMap | World>>>();

/**
 * A map or a world in a Phaser scene. It is freed with the scene.
 *
 * It goes in render textures, takes effects, and has a depth and a scroll factor. Its alpha, tint and blend mode apply
 * to each layer by itself, and not to actors. It draws with WebGL 1 or WebGL2, and recovers from a lost context.
 *
 * Its position and scale are the map's own, so they are saved with the map, though layered JSON refuses them. Rotation,
 * a container, and a `scaleY` that differs change only the picture. So do the position and scale of a world, or of a
 * second object for the same map, such as a minimap.
 *
 * @example
 * const level = this.add.tilewright("level");
 * level.addActor(hero);
 * level.addCollider(hero);
 */
export class PhaserMap<Shown extends TileMap | World = TileMap> extends MapDisplay<Shown> {
  /** What it draws. These can change between frames. */
  readonly options: PhaserDrawOptions;
  /** The moment of its animations, in milliseconds. It runs with the scene's clock. */
  time = 0;
  readonly #cast: Cast;
  readonly #sprites: TileSprites;
  readonly #parts = new Map<Layer | string, MapDisplay<Shown>>();
  readonly #collisionOptions: CollisionOptions | undefined;
  readonly #endings: (() => void)[] = [];
  #colliders: MapCollider[] = [];
  #collision: Collision | undefined;

  /** `source` is the key of a map that was loaded, or a map or a world of your own. */
  constructor(scene: Phaser.Scene, source: string | Shown, options: PhaserMapOptions = {}) {
    checkKeys("A PhaserMap", options, [...DRAW_OPTIONS, "smoothing", "cacheBytes", "collision"]);
    const loan = typeof source === "string" ? borrow(scene, source) : undefined;
    const map = (loan?.map ?? source) as Shown;
    groundOf(map);
    const others = showing.get(map) ?? new Set();
    super(scene, "PhaserMap", map, isWorld(map) || others.size > 0 ? { x: 0, y: 0, scale: 1 } : map);
    showing.set(map, others.add(this));
    this.#endings.push(() => others.delete(this));
    const { smoothing = false, cacheBytes, collision, ...own } = options;
    this.options = own;
    this.#collisionOptions = collision;
    const drawing = (this.drawing = new Drawing(scene, cacheBytes, (isPart) => this.#optionsFor(isPart)));
    drawing.smoothing = smoothing;
    this.#cast = new Cast(
      scene,
      Object.assign(drawing, { groundToScene: this.groundToScene.bind(this) }),
      (camera) => drawing.isDrawing || this.willRender(camera),
    );
    this.#sprites = new TileSprites(scene);

    // It may be in a container, or on no display list at all, as for a render texture.
    const { events } = scene.sys;
    const { UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    const update = (_time: number, delta: number): void => this.#update(delta);
    const destroy = (): void => this.destroy(true);
    events.on(UPDATE, update).once(SHUTDOWN, destroy).once(DESTROY, destroy);
    this.#endings.push(() => events.off(UPDATE, update).off(SHUTDOWN, destroy).off(DESTROY, destroy));
    if (isWorld(map))
      for (const type of ["load", "unload"] as const)
        this.#endings.push(map.on(type, (event) => this.emit(`map${type}`, event)));
    if (loan) this.#endings.push(() => loan.end());
  }

  /**
   * Whether scaled art is blended rather than shown as hard pixels.
   * Default: false, whatever the game's config.
   */
  get smoothing(): boolean {
    return this.drawing.smoothing;
  }

  set smoothing(smoothing: boolean) {
    this.drawing.smoothing = smoothing;
  }

  /** What its latest draw cost. */
  get stats(): Readonly<DrawStats> {
    return this.drawing.state.stats;
  }

  /** What is solid in it, for queries, paths and Matter. It follows edits. */
  get collision(): Collision {
    return (this.#collision ??= createCollision(this.map, this.#collisionOptions));
  }

  /**
   * Gives a layer or a group a game object of its own, with its own depth, alpha, tint and filters, and returns that.
   * In a world, a name stands for that layer in every map.
   *
   * @example level.layer("Treetops").setDepth(10);
   */
  layer(layer: Layer | string): MapDisplay<Shown> {
    const { map } = this.#alive();
    const part = isWorld(map) ? (typeof layer === "string" ? layer : layer.name) : map.ownLayer(layer);
    let display = this.#parts.get(part);
    if (display?.scene) return display;
    display = Object.assign(new MapDisplay(this.scene, "MapDisplay", map, this.place), {
      drawing: this.drawing,
      part,
    });
    const willRender = display.willRender.bind(display);
    display.willRender = (camera) => willRender(camera) && (this.cameraFilter & camera.id) === 0;
    this.#parts.set(part, display);
    this.drawing.state.request.apart.add(part);
    return this.scene.sys.add.existing(display.setDepth(this.depth));
  }

  /**
   * Stands one of your own game objects among the layers, sorted by depth. Its `x` and `y` are a point of the ground.
   * Assign to what this returns to change its height or its layer.
   *
   * What this returns also has the place where the actor shows, for a camera to follow. To drag an actor, put it at
   * `groundAt(pointer)`. Actors are drawn by their map, so they are hidden with it, and are not in `scene.children`.
   * Each one between two sorted tiles costs a draw call.
   */
  addActor(
    object: PlacedObject,
    { z, layer, ysortOffset = 0, unlit = false }: PhaserActorOptions = {},
  ): PhaserActor {
    const { map } = this.#alive();
    if (layer !== undefined && !isWorld(map)) map.ownLayer(layer);
    return Object.assign(this.#cast.add(object), { z: z ?? groundOf(map).z, layer, ysortOffset, unlit });
  }

  /** Puts an actor back among the scene's own objects, and returns whether it was one. */
  removeActor(object: Phaser.GameObjects.GameObject): boolean {
    return this.#cast.remove(object);
  }

  /**
   * Collides Arcade bodies with the map in every step: a game object, a body, a group or a list of those. `onCollide` hears of
   * each tile or object that one runs into or stands on.
   * See {@link addMapCollider} for how a body's settings apply.
   *
   * @example level.addCollider(hero, (hero, { properties }) => properties.spikes && hero.destroy());
   */
  addCollider<Target extends MapColliderTarget, Member = MemberOf<Target>>(
    objects: Target,
    onCollide?: MapCollideCallback<Member> | null,
    options?: MapColliderOptions<Member>,
  ): MapCollider {
    const collider = addMapCollider(this.#alive().scene, this.collision, objects, onCollide, options);
    // A game that makes one for each bullet would otherwise pile them up here.
    this.#colliders = [...this.#colliders.filter(({ world }) => world), collider];
    return collider;
  }

  /**
   * Makes a game object for each of the map's objects that has a factory for its class, and hides those objects.
   * In a world, they come and go with their maps. A game object is destroyed when it is despawned.
   *
   * So are the sprites that `createSprite` made for it. This returns the spawner, whose `follow(level.map)` keeps the
   * game objects in step with edits.
   *
   * @example level.spawn({ Coin: (object) => coins.add(level.createSprite(object)) });
   */
  spawn<Entities, Factories>(
    factories: SpawnFactories<Entities, Factories>,
    query?: ObjectQuery,
  ): Spawner<SpawnedBy<Factories>> {
    return spawnInto(this.#alive(), this.#sprites, factories, query) as Spawner<SpawnedBy<Factories>>;
  }

  /** Makes an actor that looks like a tile object and is in its place, with its animation, its name, and its properties as data. */
  createSprite(object: GroundObject): Phaser.GameObjects.Sprite {
    const sprite = this.#alive().#sprites.create(object);
    this.addActor(sprite, { z: object.z });
    return sprite;
  }

  /**
   * The ground point under a pointer, or at a point of the scene, at height `z`: by default the map's own.
   * A pointer is seen through the frontmost camera under it that shows the map.
   */
  groundAt(at: Phaser.Input.Pointer | Readonly<Point>, z?: number): Point {
    const { x, y } = at instanceof Phaser.Input.Pointer ? this.#under(at) : at;
    return transformPoint(invert(this.#fromGround(z)), checkFinite("x", x), checkFinite("y", y));
  }

  /**
   * The cell under a pointer, or at a point of the scene, by its exact square, diamond or hexagon. It may lie outside the map.
   * A pointer is seen through the frontmost camera under it that shows the map.
   */
  cellAt(at: Phaser.Input.Pointer | Readonly<Point>, z?: number): Cell {
    const { x, y } = this.groundAt(at, z);
    return groundToCell(groundOf(this.map), x, y);
  }

  /**
   * The topmost cell there that holds a tile, allowing for each layer's elevation and offset. `layers` limits where it looks.
   * A pointer is seen through the frontmost camera under it that shows the map.
   */
  pick(
    at: Phaser.Input.Pointer | Readonly<Point>,
    { layers }: { layers?: readonly (Layer | string)[] | undefined } = {},
  ): PickedCell | undefined {
    const map: TileMap | World = this.map;
    let picked: PickedCell | undefined;
    for (const each of isWorld(map) ? map.byDepth() : [map]) {
      const own = isWorld(map) ? layers?.filter((layer) => Scene.of(each).findExtent(layer)) : layers;
      const found = pickCell(each, (z) => this.groundAt(at, z), own);
      if (found && !(picked && picked.z > found.z)) picked = found;
    }
    return picked;
  }

  /** Where a ground point shows in the scene, at height `z`: by default the map's own. */
  groundToScene(x: number, y: number, z?: number): Point {
    return transformPoint(this.#fromGround(z), x, y);
  }

  /** Where a cell's centre shows in the scene. */
  cellToScene(col: number, row: number, z?: number): Point;
  /** The same, for a cell given as `{ col, row }`, perhaps with a `z`. */
  cellToScene(cell: CellAtHeight): Point;
  cellToScene(col: number | CellAtHeight, row?: number, z?: number): Point {
    if (isCell(col)) return this.cellToScene(col.col, col.row, col.z);
    const { x, y } = cellToGround(groundOf(this.map), col, row!);
    return this.groundToScene(x, y, z);
  }

  /** The box round it in the scene, raised layers included: the bounds for a camera. */
  getBounds(out: Phaser.Geom.Rectangle = new Phaser.Geom.Rectangle()): Phaser.Geom.Rectangle {
    const { map } = this;
    const view = viewOf(groundOf(map));
    const { x, y, width, height } = boxThrough(
      this.#fromView(),
      isWorld(map) ? map.frameIn(view) : frameIn(map, view),
    );
    return out.setTo(x, y, width, height);
  }

  /**
   * Loads the maps of a world that are near the cameras, as each frame does. It resolves once they are there. Like a scene's
   * timers, it never does if the scene stops first.
   */
  stream(): Promise<void> {
    const loaded = this.#alive().#stream();
    return new Promise((resolve) => void loaded.then(() => this.scene && resolve()));
  }

  /** Frees all that it holds, with its layers' objects, its colliders and what it spawned. Your own actors stay in the scene. */
  override destroy(fromScene = false): void {
    if (!this.scene || this.ignoreDestroy) return;
    // Listeners to a world's unloading can still save its edits.
    for (const end of this.#endings.splice(0).toReversed()) end();
    super.destroy(fromScene);
    // A scene that stops has ended its physics already.
    for (const collider of fromScene ? [] : this.#colliders) if (collider.world) collider.destroy();
    this.#sprites.destroy();
    this.#cast.destroy(fromScene);
    for (const part of this.#parts.values()) part.destroy(fromScene);
    this.drawing.destroy();
  }

  #optionsFor(isPart: boolean): PartOptions {
    const { options, time, drawing } = this;
    if (!isPart) return { ...options, time, guests: this.#cast.present() };
    // Its own light falls on the layers under it, and those that come after must be lit as they are drawn.
    const comesFirst = this.willRender(drawing.camera) && !drawing.camera.renderList.includes(this);
    const lighting = comesFirst ? undefined : options.lighting;
    return { ...options, time, lighting, sprites: undefined, overlays: undefined, mapBackgrounds: false };
  }

  #update(delta: number): void {
    if (!this.active) return;
    const clock = this.scene.time as Phaser.Time.Clock | undefined;
    if (!clock?.paused) this.time += delta * (clock?.timeScale ?? 1);
    if (isWorld(this.map)) void this.#stream();
  }

  /** Round the cameras of every scene that shows it, or each would drop the others' maps. */
  #stream(): Promise<void> {
    const { map } = this;
    const views = [...showing.get(map)!].flatMap((each) =>
      camerasOf(each).map((camera) => ({
        width: camera.width,
        height: camera.height,
        screenToGround: (_grid: TileMap, x: number, y: number) => each.groundAt(sceneAt(camera, each, x, y)),
      })),
    );
    return isWorld(map) && views.length > 0 ? map.update(...views) : Promise.resolve();
  }

  #alive(): this {
    if (!this.scene) throw badArgument("This PhaserMap has been destroyed, perhaps with its scene.");
    return this;
  }

  #under({ x, y }: Phaser.Input.Pointer): Point {
    const cameras = camerasOf(this.#alive());
    const holds = (camera: Phaser.Cameras.Scene2D.Camera): boolean =>
      x >= camera.x && y >= camera.y && x < camera.x + camera.width && y < camera.y + camera.height;
    const camera = cameras.find(holds) ?? this.scene.sys.cameras.main;
    return sceneAt(camera, this, x - camera.x, y - camera.y);
  }

  #fromView(): Affine {
    const own = this.placeView(identity());
    return this.parentContainer ? multiply(this.parentContainer.getWorldTransformMatrix(), own, own) : own;
  }

  #fromGround(z: number | undefined): Affine {
    const ground = groundOf(this.map);
    const view = viewOf(ground);
    const { scale } = ground;
    const out = this.#fromView();
    if (z !== undefined) translate(out, 0, (view.lift * (ground.z - checkFinite("z", z))) / scale, out);
    multiply(out, view.fromGround, out);
    return multiply(
      out,
      { a: 1 / scale, b: 0, c: 0, d: 1 / scale, e: -ground.x / scale, f: -ground.y / scale },
      out,
    );
  }
}
