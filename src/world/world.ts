import { EditLog } from "../core/edit-log.ts";
import { badArgument, quote, type TilewrightError } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { nextRevision } from "../core/revision.ts";
import type { TileMap } from "../core/tile-map.ts";
import { identity, transformPoint, translate } from "../grid/affine.ts";
import { type MapView, viewOf } from "../grid/map-view.ts";
import { boxAround, boxThrough, cornersOf } from "../grid/rect.ts";
import type { WorldEntry } from "./entry.ts";
import { createWorldEmitter, type WorldEvents } from "./events.ts";
import type { WorldMember } from "./member.ts";
import { MemberLoader } from "./member-loader.ts";
import { areaOfMap, areaOfView, type WorldView } from "./placing.ts";
import { isDue } from "./repairs.ts";
import type { Stock } from "./stock.ts";

/** @internal What a world is made of. */
export interface WorldParts {
  name: string;
  location: string | undefined;
  format: "tiled" | "ldtk";
  projectWorlds?: readonly string[] | undefined;
  members: readonly WorldMember[];
  stock: Stock;
  grid: TileMap;
  margin: number;
  warn: (warning: TilewrightError) => void;
}

/** In pixels: the least by which a map is kept farther away than it is loaded. */
const LEAST_SLACK = 128;

/**
 * Maps that lie side by side, and load and unload round a camera. Renderers, cameras and `createCollision` take it in
 * place of a map.
 *
 * @example
 * const world = await loadWorld("overland.world");
 * void world.update(camera); // in each frame
 * renderer.draw(world, camera, { sprites });
 */
export class World {
  /** An LDtk world's identifier, or the name of a Tiled world's file. */
  readonly name: string;
  /** The path or URL that it was loaded from. */
  readonly location: string | undefined;
  /** The editor that made it. */
  readonly format: "tiled" | "ldtk";
  /** The names of all the worlds of its LDtk project, for the option `world`. A Tiled world has none. */
  readonly projectWorlds: readonly string[];
  /** All its maps, loaded or not, in the file's order. */
  readonly entries: readonly WorldEntry[];
  /** An empty, infinite map with the cells of the first entry. It numbers the cells of paths, as in `groundToCell(world.grid, x, y)`. */
  readonly grid: TileMap;
  /** @internal */
  readonly isWorld: boolean = true;
  /** @internal The indices of the entries whose maps have come, gone or changed. */
  readonly log = new EditLog<number>();
  readonly #members: ReadonlyMap<WorldEntry, WorldMember>;
  /** By name or id: the first entry that has it. */
  readonly #named = new Map<string | undefined, WorldEntry>();
  readonly #holders = new WeakMap<TileMap, WorldMember>();
  readonly #stock: Stock;
  readonly #events = createWorldEmitter();
  readonly #loader: MemberLoader;
  #margin = 0;
  #depth: number | "all";
  #maps: readonly TileMap[] | undefined;

  /** @internal */
  constructor({
    name,
    location,
    format,
    projectWorlds = [],
    members,
    stock,
    grid,
    margin,
    warn,
  }: WorldParts) {
    this.name = name;
    this.location = location;
    this.format = format;
    this.projectWorlds = Object.freeze([...projectWorlds]);
    this.grid = grid;
    this.margin = margin;
    this.#loader = new MemberLoader(stock, this.#events, warn, () => this.#changed());
    this.#stock = stock;
    this.#members = new Map(members.map((member) => [member.entry, member]));
    this.entries = Object.freeze([...this.#members.keys()]);
    for (const entry of this.entries.toReversed()) this.#named.set(entry.name, entry).set(entry.id, entry);
    members.forEach((member, index) => {
      member.onChange = () => {
        if (member.map) this.#holders.set(member.map, member);
        if (this.log.unread !== index) this.log.add(index);
      };
    });
    this.#depth = this.entries.some(({ depth }) => depth === 0) ? 0 : this.entries[0]!.depth;
  }

  /** How far beyond a view maps are loaded, in pixels of the picture. They are dropped at twice that. Default: 256. */
  get margin(): number {
    return this.#margin;
  }

  set margin(margin: number) {
    if (typeof margin !== "number" || !(margin >= 0))
      throw badArgument(`margin must be a number of 0 or more, not ${quote(margin)}.`);
    this.#margin = margin;
  }

  /** The `depth` of the entries that `update` loads, or `all`. Default: 0, or if no entry has that, the first one's. */
  get depth(): number | "all" {
    return this.#depth;
  }

  set depth(depth: number | "all") {
    if (depth !== "all" && !Number.isFinite(depth))
      throw badArgument(`depth must be a number or "all", not ${quote(depth)}.`);
    this.#depth = depth;
  }

  /** The maps that are loaded, and so drawn and collided with, in the order of `entries`. The list is replaced when it changes. */
  get maps(): readonly TileMap[] {
    return (this.#maps ??= Object.freeze([...this.#members.values()].flatMap(({ map }) => map ?? [])));
  }

  /**
   * Loads the maps near some views and drops those far from all. Call it in each frame. A view is a camera, or a
   * rectangle of the ground. The promise resolves when the near maps have loaded or failed, and never rejects.
   */
  update(...views: WorldView[]): Promise<void> {
    this.#loader.check();
    if (views.length === 0) throw badArgument("update needs a camera, or a rectangle of the ground.");
    const areas = views.map((view) => areaOfView(this.grid, view));
    const margin = this.#margin;
    const repairs: Promise<void>[] = [];
    const near: [WorldMember, number][] = [];
    for (const member of this.#members.values()) {
      const gap = this.#isAtDepth(member) ? gapBetween(member.area, areas) : NaN;
      if (gap <= margin) {
        if (!member.map && (!member.failures || isDue(member.failures))) near.push([member, gap]);
      } else if (!(gap <= margin + Math.max(margin, LEAST_SLACK))) {
        member.failures = undefined;
        if (!member.request?.asked) this.#loader.drop(member);
      }
      const repair = member.map && member.linkRepair?.poll();
      if (repair) repairs.push(repair);
    }
    const wanted = near.toSorted((a, b) => a[1] - b[1]).map(([member]) => member);
    const loads = wanted.map((member) => this.#loader.want(member, false));
    this.#loader.start(wanted);
    this.#stock.poll();
    return Promise.allSettled([...loads, ...repairs]).then(() => undefined);
  }

  /** Loads one map, by its entry or that one's name or id, wherever it is. It stays until `update` finds it far away. */
  async load(entry: WorldEntry | string): Promise<TileMap> {
    const member = this.#memberOf(entry);
    const done = this.#loader.want(member, true);
    this.#loader.start([member]);
    return done;
  }

  /** Drops one map now, with any edits that it has, so that its next load reads the file again. Edits to shared tilesets stay. */
  unload(entry: WorldEntry | string): void {
    this.#unload(this.#memberOf(entry));
  }

  /** The entry of a loaded map. */
  entryOf(map: TileMap): WorldEntry | undefined {
    const member = this.#holders.get(map);
    return member?.map === map ? member?.entry : undefined;
  }

  /** Calls a listener at each event of a kind. Returns a function that stops that. */
  on<K extends keyof WorldEvents>(type: K, listener: (event: WorldEvents[K]) => void): () => void {
    return this.#events.on(type, listener);
  }

  /** Stops its loads, and unloads every map. It can't load any afterwards. */
  destroy(): void {
    this.#loader.destroy(this.#members.values());
    this.#stock.destroy();
    this.#events.clear();
  }

  /** @internal Whether a ground point lies on a map that is not loaded, and on none that is. */
  isMissingAt(x: number, y: number): boolean {
    const at = transformPoint(viewOf(this.grid).axes, x, y);
    const holds = (member: WorldMember): boolean => {
      const { area } = member;
      return at.x >= area.x && at.y >= area.y && at.x < area.x + area.width && at.y < area.y + area.height;
    };
    if (this.maps.some((map) => holds(this.#holders.get(map)!))) return false;
    for (const member of this.#members.values()) if (this.#isAtDepth(member) && holds(member)) return true;
    return false;
  }

  /** @internal Drops every map, with its edits. */
  unloadAll(): void {
    for (const member of this.#members.values()) this.#unload(member);
  }

  /** @internal The map of the entry at an index, if that is loaded. */
  mapAt(index: number): TileMap | undefined {
    return this.#members.get(this.entries[index]!)!.map;
  }

  /** @internal Loads every map at `depth`, or rejects with the first failure. */
  loadAll(): Promise<TileMap[]> {
    const members = [...this.#members.values()].filter((member) => this.#isAtDepth(member));
    this.#loader.check();
    const loads = members.map((member) => this.#loader.want(member, true));
    this.#loader.start(members);
    return Promise.all(loads);
  }

  /** @internal The box round the cells of all its maps at `depth`, in the picture: as Tiled frames it, once each has been read. */
  get pictureFrame(): Rect {
    const all = [...this.#members.values()];
    const here = all.filter((member) => this.#isAtDepth(member));
    return boxAround(
      (here.length > 0 ? here : all).flatMap(({ area, map }) => cornersOf(map ? areaOfMap(map) : area)),
    );
  }

  /** @internal The same box in a view of its grid. */
  frameIn(view: MapView): Rect {
    const origin = transformPoint(viewOf(this.grid).axes, this.grid.x, this.grid.y);
    return boxThrough(translate(view.fromPicture, -origin.x, -origin.y, identity()), this.pictureFrame);
  }

  /** @internal Its loaded maps, from the lowest `depth` up. */
  byDepth(): TileMap[] {
    const loaded = [...this.#members.values()].filter(({ map }) => map);
    return loaded.toSorted((a, b) => a.entry.depth - b.entry.depth).map(({ map }) => map!);
  }

  #unload(member: WorldMember): void {
    this.#loader.drop(member);
    if (!member.map) member.release();
  }

  #isAtDepth({ entry }: WorldMember): boolean {
    return this.#depth === "all" || entry.depth === this.#depth;
  }

  #memberOf(wanted: WorldEntry | string): WorldMember {
    this.#loader.check();
    const entry = typeof wanted === "string" ? this.#named.get(wanted) : wanted;
    const member = entry && this.#members.get(entry);
    if (member) return member;
    throw badArgument(
      typeof wanted === "string"
        ? `The world has no map named ${quote(wanted)}. ${listEntries(this.entries)}`
        : `One of world.entries, or its name, is needed here, not ${quote(wanted)}.`,
    );
  }

  #changed(): void {
    this.#maps = undefined;
    // Collision looks again only when the latest revision has moved.
    nextRevision();
  }
}

/** @internal A sentence that names the first of some entries. */
export function listEntries(entries: readonly { name: string }[]): string {
  const names = entries.slice(0, 20).map(({ name }) => quote(name));
  return `It has: ${names.join(", ")}${entries.length > 20 ? ", …" : "."}`;
}

/** How far a rectangle is from the nearest of some others, along the axis on which it is farther; negative if they overlap. */
function gapBetween({ x, y, width, height }: Rect, others: readonly Rect[]): number {
  let nearest = Infinity;
  for (const other of others) {
    const across = Math.max(x - other.x - other.width, other.x - x - width);
    nearest = Math.min(nearest, Math.max(across, y - other.y - other.height, other.y - y - height));
  }
  return nearest;
}
