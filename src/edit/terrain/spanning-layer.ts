import { badArgument, quote, TilewrightError } from "../../core/errors.ts";
import { type Cell, isCell } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import { completeLayout } from "../../core/map-layout.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import type { WangSet } from "../../core/wang.ts";
import { cellToGround } from "../../grid/ground.ts";
import { isWorld } from "../../world/is-world.ts";
import type { World } from "../../world/world.ts";
import { findSet, type SetInMap, setsOf } from "./find-set.ts";

/** The tile layers of one name in all of a world's maps. */
export interface WorldLayer {
  readonly world: World;
  readonly layer: string;
}

/** Stands for any tile that is not of the set's tileset. */
const FOREIGN = ID_MASK;

/** Kept, since painting remembers of a layer what no tile could show. */
const known = new WeakMap<World, Map<string, SpanningLayer>>();

/** A world's layers of one name as one endless layer, whose only tileset is that of a Wang set. It has no cells of its own. */
export class SpanningLayer extends TileLayer {
  readonly #world: World;
  #set!: WangSet;
  readonly #writes: (Cell & { gid: number })[] = [];
  /** Each map's layer and set, during one use. */
  #parts = new WeakMap<TileMap, { layer: TileLayer; own: SetInMap } | undefined>();

  private constructor(world: World, name: string) {
    super(name);
    this.#world = world;
    const { grid } = world;
    new TileMap({ ...completeLayout(grid), x: grid.x, y: grid.y }).addLayer(this);
  }

  /** Throws unless a loaded map has the layer, and one has the set. */
  static of({ world, layer: name }: WorldLayer, wanted: WangSet | string): SpanningLayer {
    if (!isWorld(world)) throw badArgument(`A world is needed here, not ${quote(world)}.`);
    if (!world.maps.some((map) => layerIn(map, name)))
      throw badArgument(`None of the world's loaded maps has a tile layer named ${quote(name)}.`);
    const { tileset, set } = findSet(world.maps, wanted);
    const layers = known.get(world) ?? new Map<string, SpanningLayer>();
    const layer = layers.get(name) ?? new SpanningLayer(world, name);
    known.set(world, layers.set(name, layer));
    layer.map!.ranges.replace([{ tileset, firstgid: 1 }]);
    layer.#set = set;
    layer.#parts = new WeakMap();
    return layer;
  }

  override get(col: number | Cell, row = NaN): number {
    if (isCell(col)) return this.get(col.col, col.row);
    const at = this.#world.findCell({ col, row });
    const part = at && this.#partOf(at.map);
    const gid = part ? part.layer.get(at.col, at.row) : 0;
    if (gid === 0) return 0;
    return at!.map.resolve(gid)?.tileset === part!.own.tileset ? gid - part!.own.firstgid + 1 : FOREIGN;
  }

  override set(col: number | Cell, row: number, gid = NaN): void {
    if (isCell(col)) return this.set(col.col, col.row, row);
    this.#writes.push({ col, row, gid });
  }

  /** Runs what paints on it, and then makes all of those changes or none. Gives the changed cells that the world has. */
  edit(paint: (layer: TileLayer) => Cell[]): Cell[] {
    const world = this.#world;
    try {
      const changed = paint(this);
      const writes = this.#writes.flatMap(({ col, row, gid }) => {
        const at = world.findCell({ col, row });
        const { x, y } = cellToGround(world.grid, col, row);
        if (!at && world.isMissingAt(x, y))
          throw new TilewrightError(
            "unavailable",
            `The paint reaches cell (${col}, ${row}), whose map is not loaded. Load that first, or the two would not join.`,
          );
        const part = at && this.#partOf(at.map);
        return part ? [{ ...at, ...part, gid, key: `${col},${row}` }] : [];
      });
      for (const { layer, own, col, row, gid } of writes) layer.set(col, row, gid && gid - 1 + own.firstgid);
      const written = new Set(writes.map(({ key }) => key));
      return changed.filter(({ col, row }) => written.has(`${col},${row}`));
    } finally {
      this.#writes.length = 0;
    }
  }

  #partOf(map: TileMap): { layer: TileLayer; own: SetInMap } | undefined {
    if (!this.#parts.has(map)) {
      const sets = setsOf(map);
      // Maps that embed a tileset each have a set of their own.
      const own =
        sets.find(({ set }) => set === this.#set) ?? sets.find(({ set }) => set.name === this.#set.name);
      const layer = layerIn(map, this.name);
      this.#parts.set(map, layer && own && { layer, own });
    }
    return this.#parts.get(map);
  }
}

/** A map's first tile layer of a name. */
export function layerIn(map: TileMap, name: string): TileLayer | undefined {
  return map.allLayers().find((layer): layer is TileLayer => layer.type === "tile" && layer.name === name);
}
