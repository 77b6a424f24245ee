import type { Point, Rect } from "../../core/geometry.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { identity, invert, multiply, transformedBox, transformPoint, translate } from "../../grid/affine.ts";
import type { MapView } from "../../grid/map-view.ts";
import { boxThrough, emptyRect, grown } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import { type ObjectItem, objectsToDraw } from "../object-list.ts";
import type { Scene, SceneEntry } from "../scene.ts";
import type { CreateSurface } from "../surface.ts";
import type { Art, ArtTable } from "../tile-art.ts";
import { tintsOf } from "../tints/tints-of.ts";
import { type StandingTile, tilesTouching } from "../visible-tiles.ts";
import { liesFlat } from "./draw-plan.ts";
import { Figure, type FigureStyle, layFlat, type TileCover, toDepth } from "./figure.ts";
import { outlineOf } from "./outline.ts";
import { farthestOffset, Props, ysortOffsetOf } from "./props.ts";

/** In cells: through another projection, tiles farther than this from their prop's foot stand alone. */
const WIDEST_PROP = 10;

/** The figures of one layer near the view, kept until the layer changes or the view moves on. */
export class LayerFigures implements TileCover {
  readonly #scene: Scene;
  readonly #view: MapView;
  readonly #createSurface: CreateSurface;
  readonly #art: ArtTable;
  readonly #tileData: number;
  readonly #entry: SceneEntry;
  readonly #flat: boolean;
  /** Undefined unless the layer lies flat. */
  readonly #depthShift: number | undefined;
  /** One object for all the figures, so that a fade or a flash rebuilds none. */
  readonly #style: { -readonly [K in keyof FigureStyle]: FigureStyle[K] };
  readonly #objects = new WeakMap<ObjectItem, Figure>();
  #figures: Figure[] = [];
  /** What each of the figures of a tile layer was made from. */
  #tiles: StandingTile[] = [];
  #revision = -1;
  #area = emptyRect();

  /** `depthShift` makes the tiles floors, and moves them in the sort. */
  constructor({ scene, view, createSurface }: DrawState, entry: SceneEntry, depthShift: number | undefined) {
    this.#createSurface = createSurface;
    this.#scene = scene;
    this.#view = view;
    this.#art = scene.art;
    this.#tileData = scene.tileDataRevision;
    this.#entry = entry;
    this.#flat = liesFlat(entry);
    this.#depthShift = depthShift;
    this.#style = { opacity: 1, coloring: undefined, blendMode: "normal", position: 0, layer: entry.layer };
  }

  /** Whether it is what the constructor would make of these. */
  matches(scene: Scene, view: MapView, entry: SceneEntry, depthShift: number | undefined): boolean {
    const { offsetX, offsetY, elevation } = entry;
    const old = this.#entry;
    return (
      scene.art === this.#art &&
      scene.tileDataRevision === this.#tileData &&
      view === this.#view &&
      depthShift === this.#depthShift &&
      offsetX === old.offsetX &&
      offsetY === old.offsetY &&
      elevation === old.elevation &&
      liesFlat(entry) === this.#flat
    );
  }

  /** At least the figures that touch a rectangle of the view, styled as `entry` now says. */
  near(visible: Rect, entry: SceneEntry, shapes: boolean): readonly Figure[] {
    const { layer } = entry;
    const style = this.#style;
    style.opacity = entry.opacity;
    style.coloring = entry.coloring;
    style.blendMode = entry.blendMode;
    style.position = entry.position;
    if (layer.type === "object" && layer.revision !== this.#revision) {
      this.#revision = layer.revision;
      this.#figures = this.#placeObjects(layer, shapes);
    } else if (
      layer.type === "tile" &&
      (layer.chunks.revision !== this.#revision || !suits(this.#area, visible))
    ) {
      this.#revision = layer.chunks.revision;
      this.#area = grown(visible, visible.width / 8, visible.height / 8);
      this.#figures =
        this.#depthShift === undefined ? this.#standTiles(layer) : this.#layTiles(layer, this.#depthShift);
    }
    tintsOf(layer)?.restyle(this.#figures, this.#tiles, style, entry);
    return this.#figures;
  }

  hangAt(x: number, y: number): number {
    const { grid } = this.#scene;
    const { layer, offsetX, offsetY } = this.#entry;
    const inPicture = transformPoint(this.#view.toPicture, x, y);
    const ground = transformPoint(invert(grid.projection), inPicture.x - offsetX, inPicture.y - offsetY);
    const { col, row } = grid.cellAt(ground.x, ground.y);
    const art = layer.type === "tile" && this.#art.inCell(layer.get(col, row));
    return !art ? -1 : this.#measures ? outlineOf(art, this.#view, this.#createSurface).hang : 0;
  }

  /** Whether outlines matter: not for art that is stretched with the ground, or that stands among squares. */
  get #measures(): boolean {
    return !this.#view.crossed && (this.#depthShift !== undefined || this.#view.diamondReach > 0);
  }

  /** Makes a figure one of this layer's tiles. It stands `lower` pixels down from its own cell. */
  #adopt(figure: Figure, col: number, lower: number): void {
    figure.tiles = this;
    figure.order = col * this.#scene.grid.columnStep;
    if (!this.#measures) return;
    const { rise, hang } = outlineOf(figure.art!, this.#view, this.#createSurface);
    figure.rise = rise + lower;
    figure.hang = hang - lower;
  }

  #placeObjects(layer: ObjectLayer, shapes: boolean): Figure[] {
    return objectsToDraw(layer, this.#art, shapes).flatMap((item) => {
      if (item.kind !== "tile") return [];
      let figure = this.#objects.get(item);
      if (!figure) {
        const { object, foot } = item;
        figure = this.#stand(item.art, 0, 0, {
          x: foot.x,
          y: foot.y + (ysortOffsetOf(object.properties) ?? 0),
        });
        figure.opacity = item.opacity;
        figure.order = object.id;
        if (this.#flat) layFlat(figure, this.#view.lift);
        this.#objects.set(item, figure);
      }
      return [figure];
    });
  }

  #standTiles(layer: TileLayer): Figure[] {
    const { map } = this.#scene;
    const { foot, crossed, lift, cellRise, topsOnly, axes } = this.#view;
    const props = new Props(map, layer);
    // Seen through another projection, a tile shows round its foot, so the search must allow for how far off that is.
    const { left, top, right, bottom } = this.#scene.reachOf(layer);
    const farthest = crossed
      ? WIDEST_PROP * Math.max(map.tileWidth, map.tileHeight) + farthestOffset(map)
      : Infinity;
    const reach = crossed
      ? farthest + map.tileWidth + map.tileHeight + Math.max(-left, -top, right, bottom)
      : 0;
    const area = grown(this.#inLayer(grown(this.#area, reach)), reach);

    this.#tiles = tilesTouching(this.#scene, layer, area);
    return this.#tiles.map(({ art, x, y, col, row }) => {
      let moved = props.shiftOf(col, row);
      if (Math.max(Math.abs(moved.x), Math.abs(moved.y)) > farthest) moved = { x: 0, y: 0 };
      const figure = this.#stand(art, x, y, { x: x + foot.x + moved.x, y: y + foot.y + moved.y });
      this.#adopt(figure, col, moved.y);
      // A block's top is its cell's outline, raised as far as its art reaches over that. A flat view shows no top.
      const height = figure.footY - lift * figure.z - figure.top;
      const rise = topsOnly ? -art.box.y - map.tileHeight : lift > 0 ? (height - cellRise) / lift : height;
      figure.crest = figure.z + Math.max(1, lift > 0 ? Math.min(rise, 2 * map.cellHeight) : rise);
      if (!topsOnly) return figure;
      // Art as wide as a diamond would bury the squares beside it.
      const scale = Math.min(1, (Math.abs(axes.a) * map.cellWidth) / map.tileWidth);
      const middle = figure.footY - (axes.d * map.cellHeight) / 2;
      Object.assign(figure.place, {
        a: scale,
        d: scale,
        e: figure.footX - (scale * map.tileWidth) / 2,
        f: middle + (scale * map.tileHeight) / 2,
      });
      return frame(figure, art);
    });
  }

  #layTiles(layer: TileLayer, depthShift: number): Figure[] {
    const { map } = this.#scene;
    const { foot, fromPicture, lift, cellRise, topsOnly, axes } = this.#view;
    const { offsetX, offsetY, elevation } = this.#entry;
    const toView = translate(fromPicture, offsetX, offsetY, identity());
    const lifted = { ...toView, f: toView.f - lift * elevation };

    this.#tiles = tilesTouching(this.#scene, layer, this.#inLayer(this.#area));
    return this.#tiles.map(({ art, x, y, col }) => {
      const figure = this.#create(art, transformPoint(toView, x + foot.x, y + foot.y));
      translate(lifted, x, y, figure.place);
      figure.depth = toDepth(transformPoint(fromPicture, x + foot.x, y + foot.y).y - cellRise + depthShift);
      this.#adopt(figure, col, 0);
      figure.floor = true;
      figure.crest = elevation;
      return topsOnly && elevation !== 0
        ? crop(figure, Math.abs(axes.a) * map.cellWidth, axes.d * map.cellHeight)
        : frame(figure, art);
    });
  }

  /** Makes art that is at (x, y) in the layer's picture stand upright on a point of that picture. */
  #stand(art: Art, x: number, y: number, foot: Point): Figure {
    const { offsetX, offsetY, elevation } = this.#entry;
    const { fromPicture, lift } = this.#view;
    const figure = this.#create(art, transformPoint(fromPicture, foot.x + offsetX, foot.y + offsetY));
    figure.place.e = figure.footX + (x - foot.x);
    figure.place.f = figure.footY + (y - foot.y) - lift * elevation;
    return frame(figure, art);
  }

  #create(art: Art, foot: Point): Figure {
    const figure = new Figure(this.#style);
    figure.art = art;
    figure.footX = foot.x;
    figure.footY = foot.y;
    figure.depth = toDepth(foot.y);
    figure.z = this.#entry.elevation;
    return figure;
  }

  /** The box round a rectangle of the view, in the layer's picture. */
  #inLayer(rect: Rect): Rect {
    const { offsetX, offsetY, elevation } = this.#entry;
    const toLayer = translate(this.#view.toPicture, 0, this.#view.lift * elevation, identity());
    return boxThrough(multiply({ ...identity(), e: -offsetX, f: -offsetY }, toLayer, toLayer), rect);
  }
}

const matrix = identity();
const box = emptyRect();

function frame(figure: Figure, { box: { x, y, width, height } }: Art): Figure {
  transformedBox(translate(figure.place, x, y, matrix), width, height, box);
  figure.left = box.x;
  figure.top = box.y;
  figure.right = box.x + box.width;
  figure.bottom = box.y + box.height;
  return figure;
}

/** Cuts a tile off at its cell, a rectangle that has its foot in the middle of one edge. */
function crop(figure: Figure, width: number, height: number): Figure {
  figure.cropped = true;
  figure.left = figure.footX - width / 2;
  figure.right = figure.footX + width / 2;
  figure.top = figure.footY - Math.max(0, height);
  figure.bottom = figure.footY - Math.min(0, height);
  return figure;
}

/** Whether an area holds the view, and is not far larger. */
function suits(area: Rect, { x, y, width, height }: Rect): boolean {
  const across = area.x <= x && x + width <= area.x + area.width;
  return across && area.y <= y && y + height <= area.y + area.height && area.width < 2 * width;
}
