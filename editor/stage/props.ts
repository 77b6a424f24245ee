// Maps that are only for show. The renderer draws them over the real one, so they look right on every grid, at any size.

import {
  Camera,
  ImageLayer,
  type Layer,
  type MapChange,
  type Region,
  TileLayer,
  TileMap,
  Tileset,
} from "tilewright";
import { LayerSpace } from "./layer-space.ts";
import { lineageOf, marksFor } from "../state/layers.ts";
import { gridOf } from "../state/scratch.ts";
import type { Session } from "../state/session.ts";
import { marksInHand } from "../tools/tool.ts";

/** An empty map with the grid and the place of another. */
function mapLike(map: TileMap): TileMap {
  const { width, height, infinite, x, y, z, scale } = map;
  return new TileMap({ ...gridOf(map), width, height, infinite, x, y, z, scale });
}

/** Gives a layer that is only for show the height and the offset of a real one. */
export function placeLike<T extends Layer>(layer: T, { offset, layer: model }: LayerSpace): T {
  const elevation = model?.elevation ?? 0;
  if (layer.elevation !== elevation) layer.elevation = elevation;
  return Object.assign(layer, { offsetX: offset.x, offsetY: offset.y });
}

/** Holds the preview of a tool. */
export class Ghost {
  readonly map: TileMap;
  readonly #layer: TileLayer;

  constructor(model: TileMap) {
    this.map = mapLike(model);
    for (const { tileset, firstgid } of model.tilesets) this.map.addTileset(tileset, firstgid);
    this.#layer = this.map.addLayer(new TileLayer("", { opacity: 0.8 }));
  }

  /** An empty layer that lies where a real one does. A preview may add others to its map. */
  blank(space: LayerSpace): TileLayer {
    for (const layer of this.map.layers.slice(1)) this.map.removeLayer(layer);
    this.#layer.fill(0);
    return placeLike(this.#layer, space);
  }
}

/** Shows the marks of collision layers, which no renderer draws, as red tiles. */
export class CollisionMarks {
  readonly map: TileMap;
  readonly #session: Session;
  readonly #mirrors = new Map<TileLayer, TileLayer>();

  constructor(session: Session) {
    this.#session = session;
    this.map = mapLike(session.map);
    const tileset = new Tileset({
      image: markPicture(this.map),
      tileWidth: this.map.tileWidth + Math.abs(this.map.skewX),
      tileHeight: this.map.tileHeight + Math.abs(this.map.skewY),
    });
    this.map.addTileset(
      Object.assign(tileset, { offsetX: Math.min(0, -this.map.skewX), offsetY: Math.max(0, this.map.skewY) }),
    );
    this.#followLayers();
  }

  /** Shows the layers that are visible, and the one being painted even if it is not. Gives whether there are any. */
  show(painted: Layer | undefined): boolean {
    const { map, layer: current } = this.#session;
    const worked = painted ?? (marksInHand.peek() ? marksFor(map, current.peek()) : undefined);
    for (const [layer, mirror] of this.#mirrors)
      mirror.visible = layer === worked || lineageOf(layer).every(({ visible }) => visible);
    return this.map.layers.some(({ visible }) => visible);
  }

  follow(changes: readonly MapChange[]): void {
    if (changes.some(({ type }) => type.startsWith("layer"))) this.#followLayers();
    for (const change of changes)
      if (change.type === "cells") for (const region of change.regions) this.#copy(change.layer, region);
  }

  #followLayers(): void {
    const layers = this.#session.map
      .allLayers()
      .filter((layer): layer is TileLayer => layer.type === "tile" && layer.marks);
    for (const [layer, mirror] of this.#mirrors)
      if (!layers.includes(layer) && this.#mirrors.delete(layer)) this.map.removeLayer(mirror);
    for (const layer of layers) {
      let mirror = this.#mirrors.get(layer);
      if (!mirror) {
        const added = (mirror = this.map.addLayer(new TileLayer("")));
        this.#mirrors.set(layer, added);
        layer.forEach((_gid, col, row) => added.write({ col, row, width: 1, height: 1 }, [1]));
      }
      placeLike(mirror, new LayerSpace(this.#session, layer));
    }
  }

  #copy(layer: TileLayer, region: Region): void {
    this.#mirrors.get(layer)?.write(
      region,
      layer.read(region).map((gid) => Math.min(gid, 1)),
    );
  }
}

/** A picture of one cell. */
function markPicture(map: TileMap): OffscreenCanvas {
  const corners = new Camera({ width: 0, height: 0, zoom: 1 / map.scale }).cellOutline(map, 0, 0);
  const [left, top] = [Math.min(...corners.map(({ x }) => x)), Math.min(...corners.map(({ y }) => y))];
  const canvas = new OffscreenCanvas(
    map.tileWidth + Math.abs(map.skewX),
    map.tileHeight + Math.abs(map.skewY),
  );
  const context = canvas.getContext("2d")!;
  for (const { x, y } of corners) context.lineTo(x - left, y - top);
  context.closePath();
  context.clip();
  Object.assign(context, {
    fillStyle: "#ff3b3060",
    strokeStyle: "#ff3b3070",
    lineWidth: Math.max(2, map.tileHeight / 8),
  });
  context.fill();
  context.stroke();
  return canvas;
}

/** A map that darkens all that was drawn before it. */
export function createVeil(): TileMap {
  const canvas = new OffscreenCanvas(256, 256);
  Object.assign(canvas.getContext("2d")!, { fillStyle: "#12151ab8" }).fillRect(0, 0, 256, 256);
  const map = new TileMap({ tileWidth: 1 });
  map.addLayer(new ImageLayer("", { image: canvas, repeatX: true, repeatY: true }));
  return map;
}
