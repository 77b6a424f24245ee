// Layers that follow from other layers. They are brought up to date when a renderer or a collision next looks.
// `onPatch` squashes the parts of a batch on either side of a keeper's writes, and a world's `Journal` leaves them out.

import type { GroupLayer } from "./group-layer.ts";
import type { Layer } from "./layer.ts";
import { type Mutation, type Observer, Observers } from "./mutation.ts";
import type { TileMap } from "./tile-map.ts";

/** Keeps something in a map in step with the rest. */
export interface Keeper {
  /** Hears of a mutation, and says whether that has given it work. */
  hear(mutation: Mutation): boolean;
  /** Does that work. It is called often, and mostly has none. */
  settle(): void;
}

/** Derived layers take their ids from here up to twice this: above an editor's, and below a peer's. */
const FIRST_ID = 2 ** 22;

const keepersOf = new WeakMap<TileMap, Keeper[]>();
let deriving = 0;

/** Lets a keeper settle before the map is next drawn or collided with, and at latest once the running code has finished. */
export function keep(map: TileMap, keeper: Keeper): () => void {
  const keepers = keepersOf.get(map) ?? settleOnLook(map);
  // Older keepers may follow what newer ones write.
  keepers.unshift(keeper);
  let isQueued = false;
  const observer: Observer = {
    hear(mutation) {
      if (!keeper.hear(mutation) || isQueued) return;
      isQueued = true;
      queueMicrotask(() => {
        isQueued = false;
        if (keepers.includes(keeper)) keeper.settle();
      });
    },
  };
  // Not `map.observe`, by which a shared tileset would hold on to the map.
  (map.observers ??= new Observers()).add(observer);
  return () => {
    if (keepers.includes(keeper)) keepers.splice(keepers.indexOf(keeper), 1);
    if (map.observers?.delete(observer) && map.observers.size === 0) map.observers = undefined;
  };
}

/** Every cache reads a map's revision before its layers. Only a map that has keepers pays for the accessor. */
function settleOnLook(map: TileMap): Keeper[] {
  const keepers: Keeper[] = [];
  let { revision } = map;
  Object.defineProperty(map, "revision", {
    get() {
      if (deriving === 0) for (const keeper of keepers) keeper.settle();
      return revision;
    },
    set(next: number) {
      revision = next;
    },
  });
  keepersOf.set(map, keepers);
  return keepers;
}

/** Writes what follows from the rest of a map. That is no edit: undo, patches and worlds pass over it. */
export function derive(map: TileMap, write: () => void): void {
  const { isBeingRepaired } = map;
  map.isBeingRepaired = true;
  deriving++;
  try {
    write();
  } finally {
    deriving--;
    map.isBeingRepaired = isBeingRepaired;
  }
}

/** Whether a keeper is writing. */
export function isDeriving(): boolean {
  return deriving > 0;
}

/** Adds a layer whose id comes from a key, so that every copy of the map gives it the same, and no other id moves. */
export function addDerivedLayer(group: GroupLayer, layer: Layer, key: string, index?: number): void {
  const map = group.map!;
  const taken = new Set(map.allLayers().map(({ id }) => id));
  let hash = group.id;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  let id = FIRST_ID + ((hash >>> 0) % FIRST_ID);
  while (taken.has(id)) id = FIRST_ID + ((id + 1) % FIRST_ID);
  const { next } = map.layerIds;
  map.layerIds.admitAs(layer, id);
  group.addLayer(layer, index);
  map.layerIds.next = next;
}

/** Whether {@link addDerivedLayer} added a layer. */
export function isDerivedLayer({ id }: Layer): boolean {
  return id >= FIRST_ID && id < 2 * FIRST_ID;
}
