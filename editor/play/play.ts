import {
  Camera,
  cellToGround,
  findObjects,
  groundToCell,
  type Point,
  Sprite,
  type TileMap,
} from "tilewright";
import { type Collision, createCollision } from "tilewright/collision";
import type { Session } from "../state/session.ts";
import { type Character, platformer, topDown } from "./characters.ts";
import { drawHero, HERO } from "./hero.ts";
import type { PlayMode } from "./mode.ts";

const SPAWN = /^(?:player|hero|spawn|start)(?:[ _-]?(?:point|spawn|start))?$/i;
/** How many cells away from where it was dropped a character may start. */
const SEARCH = 48;

/** A character in the map as it stands, with the collision and the depth that a game would have. It changes nothing. */
export class Play {
  readonly camera: Camera;
  readonly collision: Collision;
  readonly sprite: Sprite;
  readonly #map: TileMap;
  readonly #character: Character;
  readonly #held = new Set<string>();
  readonly #life = new AbortController();
  #time: number | undefined;

  /** It starts under the pointer, or else at an object such as `spawn`, or in the middle of the view. */
  constructor({ map, camera }: Session, mode: PlayMode, pointer: Point | undefined) {
    const sideways = mode === "platformer";
    const scale = Math.min(map.cellWidth, map.cellHeight) / 16;
    this.#map = map;
    this.camera = Object.assign(new Camera(camera), {
      zoom: Math.max(camera.zoom, Math.round(2 / scale / map.scale)),
    });
    this.collision = createCollision(map, { outside: sideways ? ["left", "right"] : "solid" });
    this.sprite = new Sprite({
      tileset: drawHero(),
      tile: 0,
      scale: scale > 1 ? Math.round(scale) : scale,
      anchorY: sideways ? 1 : 1 - 2 / HERO.height,
    });

    const spawn = findObjects(map).find(({ name, className }) => SPAWN.test(name) || SPAWN.test(className));
    const picked = pointer && camera.pick(map, pointer.x, pointer.y);
    const wanted = pointer
      ? { ...camera.screenToGround(map, pointer.x, pointer.y, picked?.z), z: picked?.z }
      : (spawn ?? camera);
    const start = this.#roomNear(wanted, sideways);
    const { y, height } = camera.boundsOf(map);
    this.#character = sideways
      ? platformer(this.collision, map, start, Math.max(start.y, y + height))
      : topDown(this.collision, map, start);

    const { signal } = this.#life;
    const press = (event: KeyboardEvent): void => {
      if (!/^(?:Arrow|Space|Key[WASD])/.test(event.code) || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (!(event.target instanceof HTMLButtonElement)) event.preventDefault();
      this.#held.add(event.code);
    };
    addEventListener("keydown", press, { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
  }

  update(time: number): void {
    const elapsed = Math.min(50, time - (this.#time ?? time));
    const { camera, sprite } = this;
    const map = this.#map;
    this.#time = time;
    const axis = (back: string[], forth: string[]): number =>
      Number(forth.some((code) => this.#held.has(code))) - Number(back.some((code) => this.#held.has(code)));
    const [x, y] = [
      axis(["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]),
      axis(["ArrowUp", "KeyW"], ["ArrowDown", "KeyS"]),
    ];
    // The arrows mean directions on the screen, whatever the projection.
    const [from, to] = [camera.screenToGround(map, 0, 0), camera.screenToGround(map, x, y)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const toward = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    this.#character.update(elapsed / 1000, { x, y, toward, jump: this.#held.has("Space") });

    const { place } = this.#character;
    Object.assign(sprite, {
      x: place.x,
      y: place.y,
      z: place.z ?? map.z,
      flipX: x === 0 ? sprite.flipX : x < 0,
    });
    if (x !== 0 || y !== 0) sprite.play({ tiles: [1, 0], fps: 8 });
    else sprite.stop();
    camera.follow(map, sprite, {
      elapsed,
      lag: 120,
      deadZone: { width: camera.width / 5, height: camera.height / 5 },
    });
  }

  /** Where the character is, in words. */
  describe(): string {
    const { col, row } = groundToCell(this.#map, this.sprite.x, this.sprite.y - 0.01);
    return `${col}, ${row}`;
  }

  destroy(): void {
    this.#life.abort();
  }

  /** The middle of the nearest cell that has room, and from above a floor. */
  #roomNear(wanted: Point & { z?: number | undefined }, sideways: boolean): Point & { z?: number } {
    const [map, { collision }] = [this.#map, this];
    const { col, row } = groundToCell(map, wanted.x, wanted.y);
    const steps = Array.from({ length: 2 * SEARCH + 1 }, (_, index) => index - SEARCH);
    const offsets = steps.flatMap((across) => steps.map((down) => [across, down] as const));
    for (const [across, down] of offsets.toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b))) {
      const { x, y } = cellToGround(map, col + across, row + down);
      if (sideways) {
        const isInside = map.infinite || (col + across >= 0 && col + across < map.width);
        if (isInside && !collision.solidAt(x, y)) return { x, y: y + map.cellHeight * map.scale * 0.4 };
        continue;
      }
      const z = collision.floorAt(x, y, wanted.z ?? map.z);
      if (z > -Infinity && !collision.solidAt(x, y, z + 1)) return { x, y, z };
    }
    return { x: wanted.x, y: wanted.y };
  }
}
