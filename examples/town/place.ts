import {
  type Cell,
  cellToGround,
  type Overlay,
  type Point,
  type TileLayer,
  type TileMap,
  type Tileset,
} from "tilewright";
import {
  type Collision,
  createCollision,
  type Direction,
  findOpenCell,
  GridWalker,
  walkerAt,
} from "tilewright/collision";
import { Person } from "../common/person.ts";
import { debugOverlays } from "../common/screen.ts";
import { type Spot, story } from "./story.ts";

/** A walker stands at the centre of its cell, which is 8 pixels above the foot of its picture. */
export const FEET = 16;
const WAYS: Direction[] = ["up", "down", "left", "right"];

/** What can be tapped: someone, who may move, or a cell. */
export interface Target {
  readonly cell: Cell;
  readonly moving?: boolean;
}

/** One of the townsfolk. `key` is their cell and data in the map, by which an edit to those is noticed. */
interface Resident {
  sprite: Person;
  home: Cell;
  spot: Spot;
  key: string;
}

/** The cells of a map that have data, in whichever layer. */
export function spotsOf(map: TileMap): { layer: TileLayer; cell: Cell; spot: Spot }[] {
  return map
    .allLayers()
    .filter((layer) => layer.type === "tile")
    .flatMap((layer) =>
      layer
        .allData()
        .map(({ col, row, data }) => ({ layer, cell: { col, row }, spot: Object(data) as Spot })),
    );
}

/** One map, with the hero and the townsfolk in it. They keep up with edits to the map. */
export class Place {
  readonly map: TileMap;
  readonly hero: GridWalker;
  readonly overlays: () => Overlay[];
  readonly collision: Collision;
  /** Call it as the hero leaves. */
  readonly close: () => void;
  readonly #heroSprite: Person;
  readonly #folkSheet: Tileset;
  readonly #folk = new Map<GridWalker, Resident>();

  constructor(map: TileMap, start: Cell, sheets: { hero: Tileset; folk: Tileset }) {
    this.map = map;
    this.collision = createCollision(map);
    this.overlays = debugOverlays(this.collision);
    this.hero = new GridWalker(this.collision, { ...this.#roomNear(start), speed: 5 });
    this.#heroSprite = new Person(sheets.hero, 0, FEET);
    this.#folkSheet = sheets.folk;
    this.#populate();
    this.showChests();
    this.close = map.onChange(() => {
      for (const walker of [this.hero, ...this.#folk.keys()]) {
        const room = this.#roomNear(walker.cell, walker);
        if (room.col !== walker.cell.col || room.row !== walker.cell.row) walker.place(room);
      }
      this.#populate();
    });
  }

  get sprites(): Person[] {
    return [this.#heroSprite, ...Array.from(this.#folk.values(), ({ sprite }) => sprite)];
  }

  /** What there is in a cell: someone, or else what the map says of it. */
  spotAt({ col, row }: Cell): Spot | undefined {
    const walker = walkerAt(this.collision, { col, row });
    const fixed = this.#fixtures.find(({ cell }) => cell.col === col && cell.row === row);
    return (walker && this.#folk.get(walker)?.spot) ?? fixed?.spot;
  }

  /** Whoever or whatever shows at a ground point, head and all. Each counts as at least `least` wide and tall. */
  targetAt(point: Point, least: number): Target | undefined {
    const boxes = [
      ...Array.from(this.#folk.keys(), (target) => ({
        target,
        x: target.x,
        y: target.y + 12 - FEET,
        height: 24,
      })),
      ...this.#fixtures.map(({ cell }) => ({
        target: { cell },
        ...cellToGround(this.map, cell),
        height: 16,
      })),
    ];
    const distance = ({ x, y }: Point): number => Math.hypot(x - point.x, y - point.y);
    return boxes
      .filter(({ x }) => 2 * Math.abs(x - point.x) <= Math.max(16, least))
      .filter(({ y, height }) => 2 * Math.abs(y - point.y) <= Math.max(height, least))
      .toSorted((a, b) => distance(a) - distance(b))[0]?.target;
  }

  showChests(): void {
    for (const { layer, cell, spot } of this.#fixtures)
      if (spot.chest && story.stage !== "start") layer.set(cell, spot.chest);
  }

  /** Whoever is `awaited` does not wander off. */
  update(elapsed: number, awaited: Target | undefined): void {
    const { hero } = this;
    move(hero, this.#heroSprite, elapsed);
    for (const [walker, { sprite, home, spot }] of this.#folk) {
      if (Math.hypot(walker.x - hero.x, walker.y - hero.y) < 20) walker.face(hero.cell);
      else if (spot.roams && walker !== awaited && Math.random() < elapsed / 2000) roam(walker, home);
      move(walker, sprite, elapsed);
    }
  }

  /** Signs, chests and doors. */
  get #fixtures(): ReturnType<typeof spotsOf> {
    return spotsOf(this.map).filter(({ spot }) => spot.folk === undefined);
  }

  /** Makes the townsfolk those that the map has now. */
  #populate(): void {
    const wanted = new Map(
      spotsOf(this.map)
        .filter(({ spot }) => spot.folk !== undefined)
        .map(({ cell, spot }) => [JSON.stringify([cell, spot]), { cell, spot }]),
    );
    for (const [walker, { key }] of this.#folk) {
      if (wanted.delete(key)) continue;
      walker.destroy();
      this.#folk.delete(walker);
    }
    for (const [key, { cell, spot }] of wanted) {
      const home = this.#roomNear(cell);
      const sprite = new Person(this.#folkSheet, spot.folk!, FEET);
      this.#folk.set(new GridWalker(this.collision, { ...home, speed: 2 }), { sprite, home, spot, key });
    }
  }

  /** That cell, or the nearest one if it is solid, off the map or someone else's. */
  #roomNear(cell: Cell, self?: GridWalker): Cell {
    const room = findOpenCell(this.collision, cell, {
      blocked: (col, row) => ![undefined, self].includes(walkerAt(this.collision, { col, row })),
    });
    if (!room)
      throw new Error(`${this.map.location} has nowhere to stand near cell (${cell.col}, ${cell.row}).`);
    return room;
  }
}

function move(walker: GridWalker, sprite: Person, elapsed: number): void {
  walker.update(elapsed);
  Object.assign(sprite, { x: walker.x, y: walker.y });
  sprite.pose(walker.facing, walker.moving);
}

function roam(walker: GridWalker, home: Cell): void {
  if (walker.cell.col === home.col && walker.cell.row === home.row)
    walker.step(WAYS[Math.floor(Math.random() * WAYS.length)]!);
  else walker.walkTo(home);
}
