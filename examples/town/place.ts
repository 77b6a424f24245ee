import type { Cell, Overlay, TileMap, Tileset } from "tilewright";
import { type Collision, createCollision, type Direction, GridWalker, walkerAt } from "tilewright/collision";
import { Person } from "../common/person.ts";
import { debugOverlays } from "../common/screen.ts";
import { type Spot, story } from "./story.ts";

/** A walker stands at the centre of its cell, which is 8 pixels above the foot of its picture. */
export const FEET = 16;
const WAYS: Direction[] = ["up", "down", "left", "right"];

/** One map, with the hero and the townsfolk in it. */
export class Place {
  readonly map: TileMap;
  readonly hero: GridWalker;
  readonly overlays: () => Overlay[];
  readonly collision: Collision;
  readonly #people = new Map<GridWalker, { sprite: Person; home?: Cell; spot?: Spot }>();

  constructor(map: TileMap, start: Cell, sheets: { hero: Tileset; folk: Tileset }) {
    this.map = map;
    this.collision = createCollision(map);
    this.overlays = debugOverlays(this.collision);
    this.hero = new GridWalker(this.collision, { col: start.col, row: start.row, speed: 5 });
    this.#people.set(this.hero, { sprite: new Person(sheets.hero, 0, FEET) });
    for (const { col, row, data } of map.tileLayer("Objects").allData()) {
      const spot = data as Spot;
      if (spot.folk === undefined) continue;
      const walker = new GridWalker(this.collision, { col, row, speed: 2 });
      this.#people.set(walker, {
        sprite: new Person(sheets.folk, spot.folk, FEET),
        home: { col, row },
        spot,
      });
    }
    this.showChests();
  }

  get sprites(): Person[] {
    return Array.from(this.#people.values(), ({ sprite }) => sprite);
  }

  /** What there is in a cell: someone, or else what the map says of it. */
  spotAt(cell: Cell): Spot | undefined {
    const walker = walkerAt(this.collision, cell);
    const fixed = this.map.tileLayer("Objects").getData(cell) as Spot | undefined;
    return (walker && this.#people.get(walker)?.spot) ?? (fixed?.folk === undefined ? fixed : undefined);
  }

  showChests(): void {
    const objects = this.map.tileLayer("Objects");
    for (const { col, row, data } of objects.allData()) {
      const { chest } = data as Spot;
      if (chest && story.stage !== "start") objects.set(col, row, chest);
    }
  }

  update(elapsed: number): void {
    for (const [walker, { sprite, home, spot }] of this.#people) {
      const { x, y } = this.hero;
      if (home && Math.hypot(walker.x - x, walker.y - y) < 20) walker.face(this.hero.cell);
      else if (home && spot?.roams && Math.random() < elapsed / 2000) roam(walker, home);
      walker.update(elapsed);
      Object.assign(sprite, { x: walker.x, y: walker.y });
      sprite.pose(walker.facing, walker.moving);
    }
  }
}

function roam(walker: GridWalker, home: Cell): void {
  if (walker.cell.col === home.col && walker.cell.row === home.row)
    walker.step(WAYS[Math.floor(Math.random() * WAYS.length)]!);
  else walker.walkTo(home);
}
