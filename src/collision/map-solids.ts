import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import type { Layer } from "../core/layer.ts";
import { effectiveRole, groupOf, isAmong, totalOffset } from "../core/layer-lineage.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { linearPart } from "../grid/object-shape.ts";
import { type Box, Convex, cornersOfBox, emptyBox, include, widened } from "./convex.ts";
import { ObjectSolids } from "./object-solids.ts";
import type { CollisionOptions } from "./options.ts";
import { createPart, type Part, SOLID } from "./part.ts";
import type { LayerPlacing, LayerSolids } from "./piece.ts";
import { warnOfDoubts } from "./problems.ts";
import { RuleBook, type Traits } from "./rules.ts";
import { type Area, type EditReader, EVERYWHERE, holdsCorner, Solids } from "./solids.ts";
import { type LayerRules, TileReader } from "./tile-reader.ts";
import { TileSolids } from "./tile-solids.ts";

/** A point of the ground, and a height. */
export interface GroundOrigin {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** What is solid in one map. */
export class MapSolids extends Solids {
  readonly maps: readonly TileMap[];
  readonly finite: boolean;
  readonly fenced: boolean;
  areas: readonly Area[] = [];
  layers: readonly LayerSolids[] = [];
  /** Where its own ground lies on that of the world that it is part of. */
  readonly #origin: GroundOrigin;
  readonly #options: CollisionOptions;
  readonly #rules: RuleBook;
  #reader!: TileReader;
  #known = new Map<Layer, { signature: string; solids: LayerSolids }>();
  #mapRevision = -1;
  #tilesets: unknown;
  #size: unknown;
  #tileData = -1;
  #extent: Box | undefined;

  /** With an `origin`, its pieces are moved by that, onto the ground of a world. */
  constructor(map: TileMap, options: CollisionOptions, origin: GroundOrigin = { x: 0, y: 0, z: 0 }) {
    super(map, options);
    this.maps = [map];
    this.finite = !map.infinite;
    this.fenced = this.finite && options.outside === undefined;
    this.#origin = origin;
    this.#options = { ...options };
    this.#rules = new RuleBook(options.rules, options.onWarning && warnOfDoubts(map, options.onWarning));
    this.update();
  }

  /** A new box round the cells of a finite map, where its pieces lie. */
  get bounds(): Box | undefined {
    const { bounds } = this.cells;
    const { x, y } = this.#origin;
    return (
      bounds && {
        left: bounds.left + x,
        top: bounds.top + y,
        right: bounds.right + x,
        bottom: bounds.bottom + y,
      }
    );
  }

  get extent(): Box {
    return (this.#extent ??= this.layers.reduce(
      (box, solids) => (solids.flags === 0 ? box : include(box, solids.extent())),
      this.bounds ?? emptyBox(),
    ));
  }

  regions(): Box[] {
    const { bounds, size } = this.cells;
    const regions = this.layers.flatMap((solids) => (solids.idle ? [] : solids.regions()));
    return bounds && this.outside.length > 0 ? [...regions, widened(bounds, size)] : regions;
  }

  hasCell(col: number, row: number): boolean {
    const { bounds } = this.map;
    return bounds
      ? col >= 0 && row >= 0 && col < bounds.width && row < bounds.height
      : Math.max(Math.abs(col), Math.abs(row)) < COORDINATE_LIMIT;
  }

  covers(x: number, y: number): boolean {
    const { bounds, staggered, grid } = this.cells;
    if (!bounds) return true;
    if (!staggered) return x >= bounds.left && x < bounds.right && y >= bounds.top && y < bounds.bottom;
    const { col, row } = grid.cellAt(x, y);
    return this.hasCell(col, row);
  }

  areasNear(): readonly Area[] {
    return this.areas;
  }

  areaAt(point: Box): Area | undefined {
    const area = this.areas[0]!;
    return holdsCorner(area, point) ? area : undefined;
  }

  readEdits(): EditReader {
    let known: readonly LayerSolids[] | undefined;
    let [areas, hasHeight] = [this.areas, this.hasHeight];
    let marks: number[] = [];
    return () => {
      const { layers } = this;
      const edits =
        layers === known && areas === this.areas && hasHeight === this.hasHeight
          ? layers.map((solids, index) => (solids.flags === 0 ? [] : solids.editsSince(marks[index]!)))
          : [undefined];
      known = layers;
      ({ areas, hasHeight } = this);
      marks = layers.map((solids) => solids.mark());
      return edits.includes(undefined) ? undefined : (edits as Box[][]).flat();
    };
  }

  protected catchUp(): void {
    const { map } = this;
    let tileData = 0;
    for (const { tileset } of map.tilesets) tileData = Math.max(tileData, tileset.dataRevision);
    const resized = map.bounds !== this.#size;
    if (resized) {
      this.#size = map.bounds;
      this.cells.measure(map);
      this.outside = outsideOf(this.cells.bounds, this.#options.outside);
    }
    const newTiles = resized || tileData !== this.#tileData || map.tilesets !== this.#tilesets;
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
    for (const solids of this.layers) {
      solids.update();
      this.hasHeight ||= solids.z !== 0 && !solids.idle;
    }
    const { emptyGround } = this.#options;
    this.levelIsFloor = emptyGround ? emptyGround === "floor" : !drawsItsFloor(this.layers, this.#origin.z);
    if (resized || this.levelIsFloor !== this.areas[0]?.floor) {
      this.areas = [{ ...(this.cells.bounds ?? EVERYWHERE), floor: this.levelIsFloor }];
      this.arrangement++;
    }
  }

  /** Keeps the solids of each layer that has changed only in looks, so that a fade redoes no collider. */
  #readLayers(): void {
    const { layers: chosen } = this.#options;
    const toGround = invert(linearPart(this.map));
    const known = new Map<Layer, { signature: string; solids: LayerSolids }>();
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
      const { x, y } = transformPoint(toGround, offset.x, offset.y);
      const origin = this.#origin;
      const placing = {
        x: x + origin.x,
        y: y + origin.y,
        z: z + origin.z,
        topZ: z + origin.z + this.blockHeight,
      };
      const signature = JSON.stringify([rules, placing]);
      const old = this.#known.get(layer);
      known.set(
        layer,
        old?.signature === signature
          ? old
          : { signature, solids: this.#createLayerSolids(layer, rules, placing) },
      );
    }
    this.#known = known;
    const layers = Array.from(known.values(), ({ solids }) => solids);
    if (layers.length !== this.layers.length || layers.some((solids, index) => solids !== this.layers[index]))
      this.searched = this.layers = layers;
  }

  #traitsOf(layer: Layer): Traits {
    const group = groupOf(layer);
    return this.#rules.read(layer, "layer", group && this.#traitsOf(group));
  }

  #createLayerSolids(layer: TileLayer | ObjectLayer, rules: LayerRules, placing: LayerPlacing): LayerSolids {
    const reader = this.#reader;
    const { ignore } = this.#options;
    return layer.type === "tile"
      ? new TileSolids(layer, rules, placing, this.cells, reader)
      : new ObjectSolids(layer, placing, 4 * this.cells.size, (object) =>
          ignore?.(object) ? [] : reader.ofObject(object, rules),
        );
  }
}

function outsideOf(bounds: Box | undefined, outside: CollisionOptions["outside"] = "open"): Part[] {
  if (!bounds || outside === "open") return [];
  const boxes = {
    left: { ...EVERYWHERE, right: bounds.left },
    top: { ...EVERYWHERE, bottom: bounds.top },
    right: { ...EVERYWHERE, left: bounds.right },
    bottom: { ...EVERYWHERE, top: bounds.bottom },
  };
  return (outside === "solid" ? Object.values(boxes) : outside.map((side) => boxes[side])).map(outsidePart);
}

/** A box of what is solid for being outside a map. */
export function outsidePart(box: Box): Part {
  return createPart(new Convex(cornersOfBox(box)), SOLID, false, { reason: { rule: "outside" } });
}

/** Whether gaps in a map's floor are meant. In a maze of walls alone, or a map with no ground layer, they are not. */
function drawsItsFloor(layers: readonly LayerSolids[], level: number): boolean {
  let [raised, flat] = [false, false];
  for (const solids of layers) {
    if (!(solids instanceof TileSolids) || solids.rules.collision) continue;
    if (solids.z !== level) raised = true;
    else if (solids.drawsFloor) return true;
    else flat = true;
  }
  return raised && !flat;
}
