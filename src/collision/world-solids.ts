import { EditLog } from "../core/edit-log.ts";
import { badArgument, quote } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { unreported } from "../core/unreported.ts";
import type { World } from "../world/world.ts";
import { type Box, emptyBox, include, TOUCH, widened } from "./convex.ts";
import { MemberGrid } from "./member-grid.ts";
import { MemberSolids } from "./member-solids.ts";
import type { CollisionOptions } from "./options.ts";
import type { LayerSolids } from "./piece.ts";
import { RuleBook } from "./rules.ts";
import { type Area, type EditReader, holdsCorner, Solids } from "./solids.ts";
import { WorldOutside } from "./world-outside.ts";

/**
 * What is solid in the loaded maps of a world, on the ground of its grid. A map that comes or goes is an edit of its area.
 * It looks only at the maps that the world has logged, and makes its lists of them all only when they are asked for.
 */
export class WorldSolids extends Solids {
  readonly finite = true;
  readonly fenced: boolean;
  readonly #world: World;
  readonly #options: CollisionOptions;
  readonly #outside: WorldOutside | undefined;
  /** Undefined stands for a change to everything. */
  readonly #log = new EditLog<Box | undefined>();
  readonly #members: MemberGrid;
  /** The members that have height, those that are no floor all over, and those with a layer below 0. */
  readonly #raised = new Set<MemberSolids>();
  readonly #gapped = new Set<MemberSolids>();
  readonly #sunken = new Set<MemberSolids>();
  readonly #point = emptyBox();
  #areas: readonly Area[] | undefined;
  #layers: readonly LayerSolids[] | undefined;
  #extent: Box | undefined;
  #lowest: number | undefined;
  #mark = -1;
  /** What the world's log does not tell of. */
  #unlogged = "";
  #heights = "";

  constructor(world: World, options: CollisionOptions) {
    super(world.grid, options);
    if (Array.isArray(options.outside))
      throw badArgument('A world has no four sides, so its outside is "open" or "solid".');
    // Wrong rules should fail here, and not when the first map comes.
    new RuleBook(options.rules).read(undefined, "layer");
    this.#world = world;
    this.#options = { ...options, outside: "open" };
    this.fenced = options.outside === undefined;
    this.#outside = options.outside === "solid" ? new WorldOutside() : undefined;
    this.#members = new MemberGrid(Math.max(world.mapSide, 16 * this.cells.size));
    this.searched = [this.#members];
    this.update();
  }

  get maps(): readonly TileMap[] {
    return this.#world.maps;
  }

  get areas(): readonly Area[] {
    return (this.#areas ??= this.#members.list().map(({ area }) => area));
  }

  get layers(): readonly LayerSolids[] {
    return (this.#layers ??= this.#members.list().flatMap(({ solids }) => solids.layers));
  }

  get extent(): Box {
    return (this.#extent ??= this.#members
      .list()
      .reduce((box, { reach }) => include(box, reach), emptyBox()));
  }

  regions(within?: readonly Box[]): Box[] {
    const { size } = this.cells;
    const members = within
      ? [...new Set(within.flatMap((box) => this.#members.near(widened(box, size))))]
      : this.#members.list();
    const regions = members.flatMap(({ solids }) => solids.regions());
    return this.#outside ? [...regions, ...members.map(({ area }) => widened(area, size))] : regions;
  }

  areasNear(box: Box): Area[] {
    return this.#members.near(box).map(({ area }) => area);
  }

  hasCell(col: number, row: number): boolean {
    const { cells } = this;
    return this.covers(
      cells.originX(col, row) + cells.centre.x + TOUCH,
      cells.originY(col, row) + cells.centre.y,
    );
  }

  covers(x: number, y: number): boolean {
    const point = this.#point;
    point.left = point.right = x;
    point.top = point.bottom = y;
    for (let index = this.#members.search(point) - 1; index >= 0; index--)
      if (this.#members.found(index).covers(x, y)) return true;
    return false;
  }

  areaAt(point: Box): Area | undefined {
    for (let index = this.#members.search(point) - 1; index >= 0; index--) {
      const { area } = this.#members.found(index);
      if (holdsCorner(area, point)) return area;
    }
    return undefined;
  }

  readEdits(): EditReader {
    let mark: number | undefined;
    return () => {
      const edits = mark === undefined ? undefined : this.#log.since(mark);
      mark = this.#log.mark();
      return edits?.includes(undefined) ? undefined : (edits as Box[] | undefined);
    };
  }

  protected catchUp(): void {
    const { log } = this.#world;
    const { x, y, z, scale } = this.place;
    // An object that a spawner hides or shows is read again, for which only `ignore` may have another answer.
    const unlogged = [x, y, z, scale, unreported.images, this.#options.ignore && unreported.standIns].join();
    const changed = unlogged === this.#unlogged ? log.since(this.#mark) : undefined;
    for (const order of new Set(changed ?? [...this.#members.orders(), ...this.#world.indices()]))
      this.#takeIn(order);
    this.#mark = log.mark();
    this.#unlogged = unlogged;

    this.hasHeight = this.#raised.size > 0;
    this.levelIsFloor = this.#gapped.size === 0;
    if (this.#outside) this.outside = this.#outside.parts;
    this.#lowest ??= [...this.#sunken].reduce((lowest, member) => Math.min(lowest, member.lowest), 0);
    // Whether the tops of walls are floors, and how deep the lowest floor is, hold for the whole world.
    const heights = `${this.hasHeight} ${this.#lowest}`;
    if (heights !== this.#heights) this.#log.add(undefined);
    this.#heights = heights;
  }

  /** Takes in what has become of the map of one entry. */
  #takeIn(order: number): void {
    const map = this.#world.mapAt(order);
    const old = this.#members.get(order);
    const member = map && this.#memberFor(map, old);
    const [area, layers, lowest] = [old?.area, old?.solids.layers, old?.lowest ?? 0];
    for (const box of member?.update() ?? []) this.#log.add(box);
    this.#members.set(order, member);
    if (old && old !== member) {
      this.#log.add(old.reach);
      this.#extent = undefined;
      for (const set of [this.#raised, this.#gapped, this.#sunken]) set.delete(old);
    }
    if (member?.solids.layers !== layers) this.#layers = undefined;
    if (member?.area !== area) {
      this.#areas = undefined;
      this.arrangement++;
      if (area) this.#outside?.delete(area);
      if (member) this.#outside?.add(member.area);
    }
    if ((member?.lowest ?? 0) > lowest) this.#lowest = undefined;
    if (!member) return;
    this.#extent &&= include({ ...this.#extent }, member.reach);
    if (this.#lowest !== undefined) this.#lowest = Math.min(this.#lowest, member.lowest);
    keepIf(member.solids.hasHeight, this.#raised, member);
    keepIf(!member.area.floor, this.#gapped, member);
    keepIf(member.lowest < 0, this.#sunken, member);
  }

  #memberFor(map: TileMap, known: MemberSolids | undefined): MemberSolids {
    const grid = this.map;
    if (map.scale !== 1 || grid.scale !== 1)
      throw badArgument(
        `The maps of a world collide only at a scale of 1, not ${quote(map.scale * grid.scale)}.`,
      );
    const [x, y, z] = [map.x - grid.x, map.y - grid.y, map.z - grid.z];
    return known?.solids.map === map && known.origin.x === x && known.origin.y === y && known.origin.z === z
      ? known
      : new MemberSolids(map, { x, y, z }, this.cells, this.#options);
  }
}

function keepIf<T>(isKept: boolean, set: Set<T>, item: T): void {
  if (isKept) set.add(item);
  else set.delete(item);
}
