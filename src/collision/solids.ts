import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import { badArgument, quote } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import { effectiveRole, groupOf, isAmong, totalOffset } from "../core/layer-lineage.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { latestRevision } from "../core/revision.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { linearPart } from "../grid/object-shape.ts";
import { CellGeometry } from "./cell-geometry.ts";
import { type Box, Convex, cornersOfBox, emptyBox, include, widened } from "./convex.ts";
import { ObjectSource } from "./object-source.ts";
import type { CollisionOptions } from "./options.ts";
import { FLOOR, type Part, createPart, SOLID } from "./part.ts";
import type { LayerPlacing, Source } from "./piece.ts";
import { RuleBook, type Traits } from "./rules.ts";
import { type LayerRules, TileReader } from "./tile-reader.ts";
import { TileSource } from "./tile-source.ts";

/** How far the outside of a map reaches: beyond any cell, and yet exact to far less than a pixel. */
const FAR = 2 ** 40;

/** The one description of what is solid in a map, on the map's own ground: before its position and scale. */
export class Solids {
  readonly map: TileMap;
  readonly cells: CellGeometry;
  readonly blockHeight: number;
  readonly stepHeight: number;
  readonly headroom: number;
  /** Whether the map's own level is a floor everywhere. */
  readonly levelIsFloor: boolean;
  /** What is solid outside a finite map. */
  readonly outside: readonly Part[];
  /** One for each layer, back to front. The list is replaced when more has changed than cells and objects. */
  sources: readonly Source[] = [];
  /** Whether anything is above or below the map's own level. */
  hasHeight = false;
  /** The map's position and scale, which are quicker to read here. */
  readonly place = { x: 0.5, y: 0.5, z: 0.5, scale: 0.5 };
  readonly #options: CollisionOptions;
  readonly #rules: RuleBook;
  #reader!: TileReader;
  #known = new Map<Layer, { signature: string; source: Source }>();
  #revision = -1;
  #mapRevision = -1;
  #tilesets: unknown;
  #tileData = -1;
  #extent: Box | undefined;

  constructor(map: TileMap, options: CollisionOptions) {
    for (const layer of options.layers ?? []) {
      if (typeof layer === "string" ? !map.findLayer(layer) : layer?.map !== map)
        throw badArgument(
          `The map has no layer ${quote(typeof layer === "string" ? layer : layer?.name)} to collide with.`,
        );
    }
    this.map = map;
    this.cells = new CellGeometry(map);
    this.#options = { ...options };
    this.#rules = new RuleBook(options.rules);
    this.blockHeight = options.blockHeight ?? map.cellHeight;
    this.stepHeight = options.stepHeight ?? map.cellHeight / 2;
    this.headroom = options.headroom ?? map.cellHeight;
    this.outside = outsideOf(this.cells.bounds, options.outside);
    this.update();
    this.levelIsFloor = options.emptyGround ? options.emptyGround === "floor" : !drawsItsFloor(this.sources);
  }

  /** Takes in whatever has changed. Every query starts with this, which costs one comparison if nothing has. */
  update(): void {
    if (latestRevision() !== this.#revision) this.#catchUp();
  }

  /** A box round everything but the outside. */
  get extent(): Box {
    return (this.#extent ??= this.sources.reduce(
      (box, source) => (source.flags === 0 ? box : include(box, source.extent())),
      include(emptyBox(), this.cells.bounds ?? emptyBox()),
    ));
  }

  /** Boxes that between them hold everything, the near side of the outside included. */
  regions(): Box[] {
    const { bounds, size } = this.cells;
    const regions = this.sources.flatMap((source) => (source.flags === 0 ? [] : source.regions()));
    return bounds && this.outside.length > 0 ? [...regions, widened(bounds, size)] : regions;
  }

  #catchUp(): void {
    const { map } = this;
    Object.assign(this.place, { x: map.x, y: map.y, z: map.z, scale: map.scale });
    let tileData = 0;
    for (const { tileset } of map.tilesets) tileData = Math.max(tileData, tileset.dataRevision);
    const newTiles = tileData !== this.#tileData || map.tilesets !== this.#tilesets;
    if (newTiles) {
      this.#reader = new TileReader(map, this.cells, this.#rules, this.#options.shapesInCell ?? false);
      this.#known.clear();
    }
    if (newTiles || map.revision !== this.#mapRevision) this.#readLayers();
    this.#tileData = tileData;
    this.#tilesets = map.tilesets;
    this.#mapRevision = map.revision;
    this.#extent = undefined;
    this.hasHeight = false;
    for (const source of this.sources) {
      source.update();
      this.hasHeight ||= source.z !== 0 && source.flags !== 0;
    }
    this.#revision = latestRevision();
  }

  /** Keeps the source of each layer that has changed only in looks, so that a fade redoes no collider. */
  #readLayers(): void {
    const { layers: chosen } = this.#options;
    const toGround = invert(linearPart(this.map));
    const known = new Map<Layer, { signature: string; source: Source }>();
    for (const layer of this.map.allLayers()) {
      if (layer.type === "group" || layer.type === "image" || (chosen && !isAmong(layer, chosen))) continue;
      const role = effectiveRole(layer);
      const { elevation: z } = layer;
      const marks = layer.type === "tile" && layer.marks;
      const rules = {
        traits: this.#traitsOf(layer),
        collision: role === "collision",
        floor: role === "ground" || (z !== 0 && role !== "overhead"),
        marks,
      };
      const offset = totalOffset(layer);
      const placing = { ...transformPoint(toGround, offset.x, offset.y), z, topZ: z + this.blockHeight };
      const signature = JSON.stringify([rules, placing]);
      const old = this.#known.get(layer);
      known.set(
        layer,
        old?.signature === signature ? old : { signature, source: this.#createSource(layer, rules, placing) },
      );
    }
    this.#known = known;
    const sources = Array.from(known.values(), ({ source }) => source);
    if (
      sources.length !== this.sources.length ||
      sources.some((source, index) => source !== this.sources[index])
    )
      this.sources = sources;
  }

  #traitsOf(layer: Layer): Traits {
    const group = groupOf(layer);
    return this.#rules.read(layer.properties, "layer", group && this.#traitsOf(group));
  }

  #createSource(layer: TileLayer | ObjectLayer, rules: LayerRules, placing: LayerPlacing): Source {
    const reader = this.#reader;
    const { ignore } = this.#options;
    return layer.type === "tile"
      ? new TileSource(layer, rules, placing, this.cells, reader)
      : new ObjectSource(layer, placing, 4 * this.cells.size, (object) =>
          ignore?.(object) ? [] : reader.ofObject(object, rules),
        );
  }
}

function outsideOf(bounds: Box | undefined, outside: CollisionOptions["outside"] = "open"): Part[] {
  if (!bounds || outside === "open") return [];
  const all = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };
  const boxes = {
    left: { ...all, right: bounds.left },
    top: { ...all, bottom: bounds.top },
    right: { ...all, left: bounds.right },
    bottom: { ...all, top: bounds.bottom },
  };
  return (outside === "solid" ? Object.values(boxes) : outside.map((side) => boxes[side])).map((box) =>
    createPart(new Convex(cornersOfBox(box)), SOLID, false, { reason: { rule: "outside" } }),
  );
}

/** Whether gaps in a map's floor are meant. In a maze of walls alone, or a map with no ground layer, they are not. */
function drawsItsFloor(sources: readonly Source[]): boolean {
  const tiles = sources
    .filter((source) => source instanceof TileSource)
    .filter(({ rules }) => !rules.collision);
  return (
    (tiles.length > 0 && tiles.every(({ z }) => z !== 0)) ||
    tiles.some((source) => source.z === 0 && source.rules.floor && hasPlainFloor(source))
  );
}

function hasPlainFloor(source: TileSource): boolean {
  for (const { cells, offset } of source.layer.chunks.all()) {
    for (let index = 0, last = 0; index < CHUNK_CELLS; index++) {
      const gid = cells[offset + index]!;
      if (gid !== 0 && gid !== last && source.partsOf((last = gid))[0]?.flags === FLOOR) return true;
    }
  }
  return false;
}
