import { EditLog } from "../core/edit-log.ts";
import { badArgument, quote, type TilewrightError } from "../core/errors.ts";
import type { Cell, Rect } from "../core/geometry.ts";
import { Properties } from "../core/properties.ts";
import { nextRevision } from "../core/revision.ts";
import type { TileMap } from "../core/tile-map.ts";
import { identity, transformPoint, translate } from "../grid/affine.ts";
import { cellToGround, groundToCell } from "../grid/ground.ts";
import { type MapView, viewOf } from "../grid/map-view.ts";
import { boxAround, boxThrough, cornersOf } from "../grid/rect.ts";
import type { EditStore } from "./edit-store.ts";
import type { WorldEntry } from "./entry.ts";
import { createWorldEmitter, type WorldEvents } from "./events.ts";
import type { WorldMember } from "./member.ts";
import { MemberLoader } from "./member-loader.ts";
import { areaOfMap, areaOfView, cellsOf, gapBetween, type WorldView } from "./placing.ts";
import { isDue } from "./repairs.ts";
import { type Pieces, Roster } from "./roster.ts";
import type { Stock } from "./stock.ts";

/** @internal What a world is made of. */
export interface WorldParts {
  name: string;
  location: string | undefined;
  format: World["format"];
  properties?: Properties | undefined;
  projectWorlds?: readonly string[] | undefined;
  members: readonly WorldMember[] | Pieces;
  edits: EditStore;
  stock: Stock;
  grid: TileMap;
  margin: number | undefined;
  warn: (warning: TilewrightError) => void;
}

/** A cell of one of a world's maps. Its `col` and `row` count in that map. */
export interface WorldCell extends Cell {
  map: TileMap;
}

const DEFAULT_MARGIN = 256;
/** In pixels: the least by which a map is kept farther away than it is loaded. */
const LEAST_SLACK = 128;

/**
 * Maps that lie side by side, and load and unload round a camera. Renderers, cameras and `createCollision` take it in
 * place of a map.
 *
 * Each loaded map's `x` and `y` are set to the ground point that puts it in its place. That position is not saved with
 * the map. Maps of different orientations are drawn in their places, but share no ground. A camera's `pick` takes one
 * of `maps`, and its other methods take the world.
 *
 * Edits:
 * - An edited map leaves `maps` like any other, but stays in memory, and the same object comes back. Changes to its
 *   cells, objects, fields, embedded tilesets and templates all count. To free it, save what you need in an `unload`
 *   listener and call {@link unload}.
 * - An edited tileset is kept until {@link destroy}, if it has its own file or belongs to an LDtk project. A map that
 *   uses it counts as edited only if that renumbers its cells.
 * - A shared tileset that your code holds stays the one that the maps use, unless its file changes. Each map has its
 *   own copy of a template.
 * - Other tilesets and images are freed once no map uses them. With more than 32 maps loaded, that may wait for the
 *   next {@link update}.
 *
 * Drawing:
 * - Layers are matched across maps by name, or failing that by position. Sprites are drawn once, and sorted with the
 *   y-sorted and raised layers of all maps.
 * - Where maps overlap, the later or deeper one covers the other, except that overhead layers stay above sprites.
 * - The option `layers`, and a sprite's `layer`, name that layer in every map. While no loaded map has its layer, a
 *   sprite is drawn as if it named none. `part` works as on a map, and `from` and `to` are refused.
 * - Tiles of an unsorted layer that overlap across a border are drawn map by map, from the top left. With `ysort` they
 *   keep their order.
 * - Parallax and repeating images are each map's own, and are not cut off at its edges.
 * - On Canvas2D with `smoothing`, a layer whose tiles don't keep to square cells may show a faint line along a border.
 * - `renderPng` first loads every map at the world's {@link depth}.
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
  /** The editor that made it, or `generated` for an endless world from `generateWorld`. */
  readonly format: "tiled" | "ldtk" | "generated";
  /** Its own custom properties. An LDtk world has none. */
  readonly properties: Properties;
  /** The names of all the worlds of its LDtk project, for the option `world`. A Tiled world has none. */
  readonly projectWorlds: readonly string[];
  /** An empty, infinite map with the cells of the first entry. It numbers the cells of paths, as in `groundToCell(world.grid, x, y)`. */
  readonly grid: TileMap;
  /** @internal */
  readonly isWorld: boolean = true;
  /** @internal The indices of the entries whose maps have come, gone or changed. */
  readonly log = new EditLog<number>();
  /** @internal */
  readonly edits: EditStore;
  readonly #roster: Roster;
  readonly #holders = new WeakMap<TileMap, WorldMember>();
  readonly #stock: Stock;
  readonly #events = createWorldEmitter();
  readonly #loader: MemberLoader;
  #margin = 0;
  /** How many updates are under way. A listener may begin another. */
  #updating = 0;
  #depth: number | "all";
  #maps: readonly TileMap[] | undefined;

  /** @internal */
  constructor({
    name,
    location,
    format,
    projectWorlds = [],
    properties = new Properties(),
    members,
    edits,
    stock,
    grid,
    margin = DEFAULT_MARGIN,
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
    this.properties = properties;
    this.edits = edits;
    this.#roster = new Roster(members, (member, index) => {
      if (member.map) this.#holders.set(member.map, member);
      if (this.log.unread !== index) this.log.add(index);
    });
    this.#depth = this.entries.some(({ depth }) => depth === 0) ? 0 : (this.entries[0]?.depth ?? 0);
  }

  /** All its maps, loaded or not, in the file's order. A generated world lists only the pieces that it is busy with, row by row. */
  get entries(): readonly WorldEntry[] {
    return this.#roster.entries;
  }

  /**
   * How far beyond a view maps are loaded, in pixels of the picture. Default: 256. Maps are dropped at twice that
   * distance, and at least 128 pixels beyond it. It can be assigned at any time.
   */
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
    return (this.#maps ??= Object.freeze(this.#roster.inOrder.flatMap(({ map }) => map ?? [])));
  }

  /**
   * Loads the maps near some views and drops those far from all. Call it in each frame. A view is a camera, or a
   * rectangle of the ground. The promise resolves when the near maps have loaded or failed, and never rejects. The
   * nearest maps load first, and a load that is no longer wanted is aborted.
   *
   * It asks again for a failed map, image or source of a linked layer after 1, 2, 4… seconds. For a file that was out
   * of reach (no connection, or any HTTP error but 404) the wait stops growing at 30 seconds. For one that is absent or
   * damaged it doubles without end.
   * - A map that fails, or whose tileset or template does, fires one `error` event, and another only for an error with
   *   another `code`. {@link load} retries it at once, and so does a view that comes back from far away.
   * - A linked layer whose source fails gives one warning, and shows its own copy of the cells. It takes the source's
   *   cells when they arrive, unless your code has edited the layer. `onChange` reports that, but it is no edit.
   * - A late image goes into every map that waits for it. That is no edit either, and `onChange` reports it only if the
   *   sheet proves larger than its file says, so that cells are renumbered.
   * - An image that was out of reach is also asked for with each map that needs it. One that is absent or damaged is
   *   asked for with the 1st, 3rd, 7th, 15th… later map that needs it.
   */
  update(...views: WorldView[]): Promise<void> {
    this.#loader.check();
    if (views.length === 0) throw badArgument("update needs a camera, or a rectangle of the ground.");
    const areas = views.map((view) => areaOfView(this.grid, view));
    this.#roster.enlistNear(areas, this.#margin);
    this.#roster.pieces?.nextFrame();
    this.#updating++;
    try {
      return this.#stream(areas);
    } finally {
      this.#updating--;
      this.#sweep();
    }
  }

  #stream(areas: readonly Rect[]): Promise<void> {
    const margin = this.#margin;
    const repairs: Promise<void>[] = [];
    const near: [WorldMember, number][] = [];
    for (const member of this.#roster.members.values()) {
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
    const member = this.#memberOf(entry);
    this.#loader.drop(member);
    if (!member.map) member.release();
    this.#sweep();
  }

  /**
   * The loaded map that has a cell of `grid`, and that cell's column and row in it. Where maps overlap it is the last.
   *
   * @example
   * const at = world.findCell(groundToCell(world.grid, hero.x, hero.y));
   * at?.map.tileLayer("Walls").set(at.col, at.row, 0);
   */
  findCell(cell: Readonly<Cell>): WorldCell | undefined {
    const { x, y } = cellToGround(this.grid, cell?.col, cell?.row);
    const { pieces, members } = this.#roster;
    const maps = pieces ? [members.get(pieces.lattice.indexAt(cell) ?? -1)?.map] : this.maps;
    for (let index = maps.length - 1; index >= 0; index--) {
      const map = maps[index];
      if (!map) continue;
      const { col, row } = groundToCell(map, x, y);
      const own = cellsOf(map);
      if (col >= own.col && row >= own.row && col < own.col + own.width && row < own.row + own.height)
        return { map, col, row };
    }
    return undefined;
  }

  /** The entry of a loaded map. */
  entryOf(map: TileMap): WorldEntry | undefined {
    const member = this.#holders.get(map);
    return member?.map === map ? member?.entry : undefined;
  }

  /**
   * Calls a listener at each event of a kind. Returns a function that stops that. If a listener throws, its error is
   * reported as uncaught. The other listeners still run, and the world carries on.
   */
  on<K extends keyof WorldEvents>(type: K, listener: (event: WorldEvents[K]) => void): () => void {
    return this.#events.on(type, listener);
  }

  /** Stops its loads, and unloads every map. It can't load any afterwards. */
  destroy(): void {
    this.#loader.destroy();
    this.unloadAll();
    this.edits.destroy();
    this.#stock.destroy();
    this.#events.clear();
  }

  /** @internal Whether a ground point lies on a map that is not loaded, and on none that is. */
  isMissingAt(x: number, y: number): boolean {
    const { pieces, members } = this.#roster;
    if (pieces) {
      const index = Number.isFinite(x + y)
        ? pieces.lattice.indexAt(groundToCell(this.grid, x, y))
        : undefined;
      return index !== undefined && !members.get(index)?.map;
    }
    const at = transformPoint(viewOf(this.grid).axes, x, y);
    const holds = (member: WorldMember): boolean => {
      const { area } = member;
      return at.x >= area.x && at.y >= area.y && at.x < area.x + area.width && at.y < area.y + area.height;
    };
    if (this.maps.some((map) => holds(this.#holders.get(map)!))) return false;
    for (const member of this.#roster.members.values())
      if (this.#isAtDepth(member) && holds(member)) return true;
    return false;
  }

  /** @internal Whether a map that is not loaded may lie in a rectangle of the ground. */
  isMissingIn(ground: Rect): boolean {
    const { pieces, members, inOrder } = this.#roster;
    const area = areaOfView(this.grid, ground);
    if (!pieces)
      return inOrder.some((each) => !each.map && this.#isAtDepth(each) && gapBetween(each.area, [area]) <= 0);
    const { width, height } = pieces.lattice.area;
    // The loaded pieces could not cover so much, and it may hold too many to list.
    if (area.width * area.height > this.maps.length * width * height) return true;
    return pieces.lattice.near(area, 0).some((index) => !members.get(index)?.map);
  }

  /** @internal Drops every map, with its edits. */
  unloadAll(): void {
    const members = this.#roster.inOrder;
    // A listener can still save the edits of all.
    for (const member of members) this.#loader.drop(member);
    for (const member of members) if (!member.map) member.release();
    this.edits.discardAllBut(
      [...this.#roster.members.values()].filter(({ map }) => map).map(({ key }) => key),
    );
    this.#sweep();
  }

  /** @internal Drops every map with its edits, runs a function, and loads those again that were loaded or on their way. */
  reload(between: () => void): Promise<void> {
    const entries = this.#roster.inOrder
      .filter(({ map, request }) => map ?? request)
      .map(({ entry }) => entry);
    this.unloadAll();
    between();
    const members = entries.map((entry) => this.#memberOf(entry));
    const loads = members.map((member) => this.#loader.want(member, false));
    this.#loader.start(members);
    return Promise.allSettled(loads).then(() => undefined);
  }

  /** @internal Those keys of saved edits that belong to none of its maps. */
  strangersAmong(keys: readonly string[]): string[] {
    const { pieces, inOrder } = this.#roster;
    const own = new Set(inOrder.map(({ key }) => key));
    return keys.filter((key) => !own.has(key) && pieces?.lattice.indexNamed(key) === undefined);
  }

  /** @internal The indices of its entries, which rise from back to front. */
  indices(): Iterable<number> {
    return this.#roster.members.keys();
  }

  /** @internal The map of the entry at an index, if that is loaded. */
  mapAt(index: number): TileMap | undefined {
    return this.#roster.members.get(index)?.map;
  }

  /** @internal About the size of one of its maps, in pixels. */
  get mapSide(): number {
    const { width, height } = this.#roster.pieces?.lattice.area ?? this.entries[0]!;
    return Math.max(width, height);
  }

  /** @internal Loads every map at `depth`, or rejects with the first failure. */
  loadAll(): Promise<TileMap[]> {
    const members = this.#all().filter((member) => this.#isAtDepth(member));
    this.#loader.check();
    const loads = members.map((member) => this.#loader.want(member, true));
    this.#loader.start(members);
    return Promise.all(loads);
  }

  /** @internal The box round the cells of all its maps at `depth`, in the picture: as Tiled frames it, once each has been read. */
  get pictureFrame(): Rect {
    const all = this.#all();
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
    const loaded = this.#roster.inOrder.filter(({ map }) => map);
    return loaded.toSorted((a, b) => a.entry.depth - b.entry.depth).map(({ map }) => map!);
  }

  #all(): readonly WorldMember[] {
    if (!this.#roster.pieces) return this.#roster.inOrder;
    throw badArgument(
      "A generated world has no end, so it has no bounds and can't be drawn whole. Draw it with a camera, or use one of world.maps.",
    );
  }

  /** An update holds members that it has yet to ask for. */
  #sweep(): void {
    if (this.#updating === 0) this.#roster.sweep();
  }

  #isAtDepth({ entry }: WorldMember): boolean {
    return this.#depth === "all" || entry.depth === this.#depth;
  }

  #memberOf(wanted: WorldEntry | string): WorldMember {
    this.#loader.check();
    return this.#roster.find(wanted);
  }

  #changed(): void {
    this.#maps = undefined;
    // Collision looks again only when the latest revision has moved.
    nextRevision();
  }
}
