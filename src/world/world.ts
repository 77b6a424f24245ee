import { badArgument, messageOf, quote, TilewrightError } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { nextRevision } from "../core/revision.ts";
import type { TileMap } from "../core/tile-map.ts";
import { identity, transformPoint, translate } from "../grid/affine.ts";
import { type MapView, viewOf } from "../grid/map-view.ts";
import { boxAround, boxThrough, cornersOf } from "../grid/rect.ts";
import type { Camera } from "../render/camera.ts";
import type { Painter, Shot, ShotOptions } from "../render/shot.ts";
import type { WorldEntry } from "./entry.ts";
import { type WorldEvents, WorldListeners } from "./events.ts";
import { createRequest, type WorldMember, type Request } from "./member.ts";
import { areaOfMap, areaOfView } from "./placing.ts";
import { isDue, oneMore } from "./repairs.ts";
import type { Stock } from "./stock.ts";
import { WorldShot } from "./world-shot.ts";

/** @internal What a world is made of. */
export interface WorldParts {
  name: string;
  location: string | undefined;
  format: "tiled" | "ldtk";
  members: readonly WorldMember[];
  stock: Stock;
  grid: TileMap;
  margin: number;
  warn: (warning: TilewrightError) => void;
}

/** Loads take turns, so that the nearest maps come first. */
const MOST_LOADS = 4;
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
  /** All its maps, loaded or not, in the file's order. */
  readonly entries: readonly WorldEntry[];
  /** An empty, infinite map with the cells of the first entry. It numbers the cells of paths, as in `groundToCell(world.grid, x, y)`. */
  readonly grid: TileMap;
  /** @internal */
  readonly isWorld: boolean = true;
  readonly #shots = new WeakMap<Shot, WorldShot>();
  readonly #members: ReadonlyMap<WorldEntry, WorldMember>;
  readonly #stock: Stock;
  readonly #listeners = new WorldListeners();
  readonly #warn: (warning: TilewrightError) => void;
  #margin = 0;
  #depth: number | "all";
  #maps: readonly TileMap[] | undefined;
  /** The members whose requests have not started, the most urgent first. */
  #waiting: WorldMember[] = [];
  #loading = 0;
  #destroyed = false;

  /** @internal */
  constructor({ name, location, format, members, stock, grid, margin, warn }: WorldParts) {
    this.name = name;
    this.location = location;
    this.format = format;
    this.grid = grid;
    this.margin = margin;
    this.#warn = warn;
    this.#stock = stock;
    this.#members = new Map(members.map((member) => [member.entry, member]));
    this.entries = Object.freeze([...this.#members.keys()]);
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
  update(...views: (Camera | Readonly<Rect>)[]): Promise<void> {
    this.#check();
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
        if (!member.request?.asked) this.#drop(member);
      }
      const repair = member.map && member.linkRepair?.poll();
      if (repair) repairs.push(repair);
    }
    const wanted = near.toSorted((a, b) => a[1] - b[1]).map(([member]) => member);
    const loads = wanted.map((member) => this.#want(member, false));
    if (wanted.length > 0) this.#waiting = [...new Set([...wanted, ...this.#waiting])];
    this.#startLoads();
    this.#stock.poll();
    return Promise.allSettled([...loads, ...repairs]).then(() => undefined);
  }

  /** Loads one map, by its entry or that one's name or id, wherever it is. It stays until `update` finds it far away. */
  async load(entry: WorldEntry | string): Promise<TileMap> {
    const member = this.#memberOf(entry);
    const done = this.#want(member, true);
    this.#waiting.unshift(member);
    this.#startLoads();
    return done;
  }

  /** Drops one map now, with any edits that it has, so that its next load reads the file again. Edits to shared tilesets stay. */
  unload(entry: WorldEntry | string): void {
    const member = this.#memberOf(entry);
    this.#drop(member);
    if (!member.map) member.release();
  }

  /** The entry of a loaded map. */
  entryOf(map: TileMap): WorldEntry | undefined {
    for (const member of this.#members.values()) if (map && member.map === map) return member.entry;
    return undefined;
  }

  /** Calls a listener at each event of a kind. Returns a function that stops that. */
  on<K extends keyof WorldEvents>(type: K, listener: (event: WorldEvents[K]) => void): () => void {
    return this.#listeners.add(type, listener);
  }

  /** Stops its loads, and unloads every map. It can't load any afterwards. */
  destroy(): void {
    this.#destroyed = true;
    for (const member of this.#members.values()) {
      this.#drop(member);
      member.release();
    }
    this.#stock.destroy();
    this.#listeners.clear();
  }

  /** @internal Loads every map at `depth`, or rejects with the first failure. */
  loadAll(): Promise<TileMap[]> {
    const members = [...this.#members.values()].filter((member) => this.#isAtDepth(member));
    this.#check();
    const loads = members.map((member) => this.#want(member, true));
    this.#waiting = [...members, ...this.#waiting];
    this.#startLoads();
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

  /** @internal The world brings the code that draws it, so that a renderer alone carries none. */
  paint(shot: Shot, options: ShotOptions, painter: Painter): void {
    let own = this.#shots.get(shot);
    if (!own) this.#shots.set(shot, (own = new WorldShot(this, shot)));
    own.paint(options, painter);
  }

  #isAtDepth({ entry }: WorldMember): boolean {
    return this.#depth === "all" || entry.depth === this.#depth;
  }

  #memberOf(wanted: WorldEntry | string): WorldMember {
    this.#check();
    const entry =
      typeof wanted === "string"
        ? this.entries.find(({ name, id }) => wanted === name || wanted === id)
        : wanted;
    const member = entry && this.#members.get(entry);
    if (member) return member;
    throw badArgument(
      typeof wanted === "string"
        ? `The world has no map named ${quote(wanted)}. ${listEntries(this.entries)}`
        : `One of world.entries, or its name, is needed here, not ${quote(wanted)}.`,
    );
  }

  #want(member: WorldMember, asked: boolean): Promise<TileMap> {
    // A listener may have destroyed the world since the caller checked.
    if (this.#destroyed) return Promise.reject(badArgument(DESTROYED));
    const ready = member.map ?? (member.request ? undefined : member.ready);
    if (ready && !member.map) this.#join(member, ready);
    if (ready) return Promise.resolve(ready);
    const request = (member.request ??= createRequest());
    request.asked ||= asked;
    return request.done;
  }

  #startLoads(): void {
    while (this.#loading < MOST_LOADS && this.#waiting.length > 0) {
      const member = this.#waiting.shift()!;
      if (member.request?.started === false) void this.#run(member, member.request);
    }
  }

  async #run(member: WorldMember, request: Request): Promise<void> {
    request.started = true;
    this.#loading++;
    try {
      const map = await member.read(request.stop.signal);
      if (member.request !== request) return this.#stock.dismiss(map);
      member.request = undefined;
      this.#join(member, map);
      request.resolve(map);
    } catch (error) {
      if (member.request !== request) return;
      member.request = undefined;
      request.reject(error);
      this.#fail(member, error, request.asked);
    } finally {
      this.#loading--;
      this.#startLoads();
    }
  }

  /** Counts a failure, and reports it unless a caller has `heard` of it, or it only repeats. */
  #fail(member: WorldMember, thrown: unknown, heard: boolean): void {
    const { entry, failures } = member;
    const error =
      thrown instanceof TilewrightError
        ? thrown
        : new TilewrightError("unreadable", messageOf(thrown), { file: entry.location }, { cause: thrown });
    const codes = failures?.codes ?? [];
    const isNew = !codes.includes(error.code);
    member.failures = { ...oneMore(failures, error.code), codes: isNew ? [...codes, error.code] : codes };
    if (isNew && !heard && !this.#listeners.emit("error", { entry, error })) this.#warn(error);
  }

  #join(member: WorldMember, map: TileMap): void {
    member.failures = undefined;
    member.join(map);
    this.#changed();
    this.#listeners.emit("load", { entry: member.entry, map, edited: member.edited });
  }

  #drop(member: WorldMember): void {
    const { map, request, entry } = member;
    if (request) {
      member.request = undefined;
      request.stop.abort();
      request.reject(request.stop.signal.reason);
    }
    member.dropSpare();
    if (!map) return;
    member.leave();
    this.#changed();
    this.#listeners.emit("unload", { entry, map });
  }

  #changed(): void {
    this.#maps = undefined;
    // Collision looks again only when the latest revision has moved.
    nextRevision();
  }

  #check(): void {
    if (this.#destroyed) throw badArgument(DESTROYED);
  }
}

const DESTROYED = "This world has been destroyed.";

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
