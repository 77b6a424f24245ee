import { EditLog } from "../core/edit-log.ts";
import { badArgument, quote } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { World } from "../world/world.ts";
import { type Box, emptyBox, include, TOUCH, widened, without } from "./convex.ts";
import { outsidePart } from "./map-solids.ts";
import { MemberSolids } from "./member-solids.ts";
import type { CollisionOptions } from "./options.ts";
import { RuleBook } from "./rules.ts";
import { type EditReader, EVERYWHERE, Solids } from "./solids.ts";

/** What is solid in the loaded maps of a world, on the ground of its grid. A map that comes or goes is an edit of its area. */
export class WorldSolids extends Solids {
  readonly finite = true;
  readonly fenced: boolean;
  readonly #world: World;
  readonly #options: CollisionOptions;
  readonly #walled: boolean;
  /** Undefined stands for a change to everything. */
  readonly #log = new EditLog<Box | undefined>();
  #byMap = new Map<TileMap, MemberSolids>();
  #members: readonly MemberSolids[] = [];
  #extent = emptyBox();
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
    this.#walled = options.outside === "solid";
    this.#arrange();
    this.update();
  }

  get maps(): readonly TileMap[] {
    return this.#world.maps;
  }

  get extent(): Box {
    return this.#extent;
  }

  regions(): Box[] {
    const regions = this.#members.flatMap(({ solids }) => solids.regions());
    return this.#walled ? [...regions, ...this.areas.map((area) => widened(area, this.cells.size))] : regions;
  }

  hasCell(col: number, row: number): boolean {
    const { cells } = this;
    return this.covers(
      cells.originX(col, row) + cells.centre.x + TOUCH,
      cells.originY(col, row) + cells.centre.y,
    );
  }

  covers(x: number, y: number): boolean {
    return this.#members.some((member) => member.covers(x, y));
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
    const old = this.#members;
    const members = this.maps.map((map) => this.#memberFor(map));
    const streamed = members.length !== old.length || members.some((member, index) => member !== old[index]);
    if (streamed) {
      this.#byMap = new Map(members.map((member) => [member.solids.map, member]));
      for (const member of old)
        if (this.#byMap.get(member.solids.map) !== member) this.#log.add(member.reach);
      this.#members = members;
    }
    this.#extent = emptyBox();
    for (const member of members) {
      for (const box of member.update()) this.#log.add(box);
      include(this.#extent, member.reach);
    }
    if (streamed || members.some(({ area }, index) => area !== this.areas[index])) this.#arrange();
    this.layers = members.flatMap(({ solids }) => solids.layers);
    this.hasHeight = members.some(({ solids }) => solids.hasHeight);
    // Whether the tops of walls are floors, and how deep the lowest floor is, hold for the whole world.
    const heights = `${this.hasHeight} ${this.layers.reduce((lowest, { z }) => Math.min(lowest, z), 0)}`;
    if (heights !== this.#heights) this.#log.add(undefined);
    this.#heights = heights;
  }

  #memberFor(map: TileMap): MemberSolids {
    const grid = this.map;
    if (map.scale !== 1 || grid.scale !== 1)
      throw badArgument(
        `The maps of a world collide only at a scale of 1, not ${quote(map.scale * grid.scale)}.`,
      );
    const [x, y, z] = [map.x - grid.x, map.y - grid.y, map.z - grid.z];
    const known = this.#byMap.get(map);
    return known?.origin.x === x && known.origin.y === y && known.origin.z === z
      ? known
      : new MemberSolids(map, { x, y, z }, this.cells, this.#options);
  }

  #arrange(): void {
    this.searched = this.#members;
    this.areas = this.#members.map(({ area }) => area);
    this.levelIsFloor = this.areas.every(({ floor }) => floor);
    if (this.#walled) this.outside = this.areas.reduce(without, [EVERYWHERE]).map(outsidePart);
  }
}
