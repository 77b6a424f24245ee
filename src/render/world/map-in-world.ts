import type { Rect } from "../../core/geometry.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { identity, multiply, transformedBox, translate } from "../../grid/affine.ts";
import { type MapView, viewOf } from "../../grid/map-view.ts";
import { emptyRect, overlaps } from "../../grid/rect.ts";
import { placeInView } from "../camera.ts";
import { type DrawPlan, planOf } from "../depth/draw-plan.ts";
import { type Figure, type TileCover, toDepth } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import { Scene, type SceneEntry } from "../scene.ts";

const matrix = identity();
const box = emptyRect();

/** One map's share of the drawing of a world. */
export class MapInWorld {
  readonly map: TileMap;
  tier = 0;
  /** `look` sets these. */
  scene!: Scene;
  view!: MapView;
  plan!: DrawPlan;
  /** Whether its cells may be in view. */
  inView = true;
  /** Layers that keep to its own cells, and so can wait to be drawn in one run. */
  readonly waiting: SceneEntry[] = [];
  readonly #toCanvas = identity();
  /** From its view to that of the world's grid. It only moves and scales. */
  readonly #toWorld = identity();
  #rise = 0;
  #sameCells = true;
  readonly #covers = new WeakMap<TileCover, TileCover>();

  constructor(map: TileMap) {
    this.map = map;
  }

  /** Follows a state that looks at the world's grid. `hosts` are the names of the layers on which actors are placed. */
  look(state: DrawState, grid: TileMap, hosts: readonly string[] | undefined): void {
    const { map } = this;
    const scene = (this.scene = Scene.of(map));
    const view = (this.view = viewOf(map, state.projection));
    const origin = placeInView(grid, state.view, Object.assign(matrix, UNIT));
    const toWorld = Object.assign(this.#toWorld, UNIT);
    placeInView(map, view, translate(toWorld, -origin.e, -origin.f, toWorld));
    toWorld.a = toWorld.d = map.scale;
    this.#rise = map.z - grid.z;
    this.#sameCells =
      map.scale === 1 &&
      view.diamondReach === state.view.diamondReach &&
      view.cellRise === state.view.cellRise;
    multiply(state.viewToCanvas, toWorld, this.#toCanvas);

    const positions = (hosts ?? (view.topsOnly ? [] : undefined))?.flatMap(
      (name) => scene.findExtent(name)?.last ?? [],
    );
    this.plan = planOf(scene, positions, state.request.lowestOn(map));
    this.inView = view.crossed || !map.bounds || this.#shows(scene.grid.frame(map.bounds), state.canvas);
  }

  /** Makes this the map that is painted from now on. A run that is waiting must be painted first. */
  enter(state: DrawState): void {
    state.scene = this.scene;
    state.view = this.view;
    translate(this.#toCanvas, 0, 0, state.viewToCanvas);
  }

  /** Whether a layer draws only on this map's own cells, so that it does not matter when other maps' layers are drawn. */
  contains({ layer, offsetX, offsetY, parallaxX, parallaxY, elevation }: SceneEntry): boolean {
    const still = offsetX === 0 && offsetY === 0 && parallaxX === 1 && parallaxY === 1;
    return (
      layer.type === "tile" && still && elevation * this.view.lift === 0 && this.scene.reachOf(layer).fitsGrid
    );
  }

  /** Makes `out` one of this map's figures as it stands in the world's view, to be sorted with those of other maps. */
  carry(figure: Figure, out: Figure): Figure {
    const { a: scale, e: x, f: y } = this.#toWorld;
    const footShift = y + this.view.lift * this.#rise;
    const { tiles } = figure;
    multiply(this.#toWorld, figure.place, out.place);
    out.footX = figure.footX * scale + x;
    out.footY = figure.footY * scale + footShift;
    out.depth = toDepth(figure.depth * scale + footShift);
    out.z = figure.z * scale + this.#rise;
    out.crest = figure.crest * scale + this.#rise;
    // An outline is measured from a cell, so it says nothing among cells of another shape.
    out.rise = this.#sameCells ? figure.rise : Infinity;
    out.hang = figure.hang * scale;
    out.left = figure.left * scale + x;
    out.top = figure.top * scale + y;
    out.right = figure.right * scale + x;
    out.bottom = figure.bottom * scale + y;
    // A tile's order is its column, which must run on from map to map.
    out.order = figure.order + (tiles ? (this.map.x / this.map.cellWidth) * this.scene.grid.columnStep : 0);
    out.tiles = tiles && this.#coverOf(tiles);
    out.cropped = figure.cropped;
    out.floor = figure.floor;
    out.pose = figure.pose;
    out.opacity = figure.opacity;
    out.style = figure.style;
    return out;
  }

  #coverOf(own: TileCover): TileCover {
    let cover = this.#covers.get(own);
    if (!cover) {
      const toWorld = this.#toWorld;
      const hangAt = (x: number, y: number): number =>
        own.hangAt((x - toWorld.e) / toWorld.a, (y - toWorld.f - this.view.lift * this.#rise) / toWorld.a) *
        toWorld.a;
      this.#covers.set(own, (cover = { hangAt }));
    }
    return cover;
  }

  #shows({ x, y, width, height }: Rect, canvas: Rect): boolean {
    return overlaps(transformedBox(translate(this.#toCanvas, x, y, matrix), width, height, box), canvas);
  }
}

const UNIT = identity();
