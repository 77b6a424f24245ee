import { batch, type Signal, signal } from "@preact/signals";
import {
  Camera,
  type Layer,
  type MapChange,
  type MapObject,
  type Point,
  type Region,
  type TileMap,
  TilewrightError,
} from "tilewright";
import type { EditHistory } from "tilewright/edit";
import { Viewport, type ZoomRange } from "../../navigation/viewport.ts";
import type { MapDocument } from "../project/map-document.ts";
import { Brush } from "./brush.ts";
import { messageOf, tell } from "./messages.ts";

const ZOOMS: ZoomRange = {
  steps: [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32],
  least: 1 / 64,
};

/** How a map is being worked on: its view, its brush and what is selected in it. */
export class Session {
  readonly document: MapDocument;
  readonly map: TileMap;
  readonly history: EditHistory;
  readonly brush: Brush;
  /** It has no size until the stage has first shown the map. */
  readonly camera = new Camera({ width: 0, height: 0 });
  readonly viewport = new Viewport(this.camera, ZOOMS, () => this.lookAt(this.camera));
  /** Where the pointer is over the stage, if it is. */
  pointer: Point | undefined;
  readonly layer = signal<Layer>();
  readonly selection = signal<Region>();
  readonly objects = signal<readonly MapObject[]>([]);
  /** These are given a new box at each change, since the map and the camera themselves stay the same things. */
  readonly #watchedMap: Signal<{ map: TileMap }>;
  readonly #watchedCamera = signal({ camera: this.camera });
  readonly #stopListening: () => void;

  constructor(document: MapDocument) {
    const { map } = (this.document = document);
    this.map = this.viewport.map = map;
    this.#watchedMap = signal({ map });
    this.history = document.history;
    this.brush = new Brush(map);
    this.layer.value = firstToPaint(map);
    this.brush.suit(this.layer.peek());
    this.#stopListening = map.onChange((changes) => this.#onChanges(changes));
  }

  /** The map, for a component that is to be drawn again when anything but its cells changes. */
  watch(): TileMap {
    return this.#watchedMap.value.map;
  }

  /** The camera, for whatever is to follow its moves. */
  watchCamera(): Camera {
    return this.#watchedCamera.value.camera;
  }

  /** Reads all that the stage shows of this, for an effect that is to draw it again. */
  watchChoices(): unknown[] {
    const { layer, selection, objects, brush } = this;
    return [layer, selection, objects, brush.stamp, brush.terrain].map(({ value }) => value);
  }

  /** Moves the camera, and tells those who watch it. */
  lookAt({ x, y }: Point): void {
    this.#watchedCamera.value = { camera: Object.assign(this.camera, { x, y }) };
  }

  /** Makes a change as one step. If the library refuses it, the user is told, and nothing changes. */
  edit<T>(label: string, change: () => T): T | undefined {
    try {
      return this.history.transact(label, change);
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
      tell(messageOf(error), "warning");
      return undefined;
    }
  }

  /** Makes a layer the one that is edited. */
  select(layer: Layer | undefined): void {
    batch(() => {
      if (layer !== this.layer.peek()) this.objects.value = [];
      this.layer.value = layer;
    });
  }

  /** Stops following the map. */
  close(): void {
    this.#stopListening();
  }

  #onChanges(changes: readonly MapChange[]): void {
    if (changes.every(({ type }) => type === "cells")) return;
    batch(() => {
      const { map } = this;
      if (this.layer.peek()?.map !== map) this.layer.value = firstToPaint(map);
      const kept = this.objects.peek().filter((object) => object.layer?.map === map);
      if (kept.length < this.objects.peek().length) this.objects.value = kept;
      this.brush.follow();
      this.#watchedMap.value = { map };
    });
  }
}

function firstToPaint(map: TileMap): Layer | undefined {
  const layers = map.allLayers();
  return (
    layers.find((layer) => layer.type === "tile" && layer.visible && !layer.locked && !layer.marks) ??
    layers[0]
  );
}
