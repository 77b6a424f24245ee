import { quote, TilewrightError } from "../../core/errors.ts";
import { isJson, type Json } from "../../core/json.ts";
import type { Layer } from "../../core/layer.ts";
import type { LayerParent } from "../../core/layer-tree.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { isWithin } from "../copy-cells.ts";
import { checkSameGrid } from "../update-map.ts";
import { compareCells } from "./compare-cells.ts";
import { ObjectComparison } from "./compare-objects.ts";
import { compareTilesets } from "./compare-tilesets.ts";
import { compareValues } from "./compare-values.ts";
import { layerDirectory } from "./directory.ts";
import { shiftBetween } from "./find-shift.ts";
import {
  type Delta,
  emptyDelta,
  isShifted,
  type Pair,
  type Patch,
  sameJson,
  type Slot,
  typeOfLayer,
  type ValueChanges,
} from "./patch.ts";
import { dropStill } from "./places.ts";
import { opposite, shiftKey } from "./shifts.ts";
import { Snapshot } from "./snapshot.ts";
import { shortName } from "./tile-names.ts";
import { writePatch } from "./write-patch.ts";
import { copyJson } from "./write-value.ts";

/**
 * The patch that makes one version of a map into another. Layers and objects are matched by id, and both must have the
 * same grid. It throws if a cell's data has changed to something that JSON can't hold. That error has the code `lossy`.
 *
 * If the sizes differ, it works out from the contents whether the top left corner moved. The patch then holds that
 * shift, and whatever a later version has added moves along. Where it can't tell, the patch lists each cell and object
 * that differs, and later additions stay where they are.
 *
 * It reads the whole of both maps. For a huge map, keep a running patch instead: start from the `applied` that
 * `applyPatch` gave, and add each patch from `onPatch` with `squashPatches`.
 *
 * @example localStorage.setItem("save", JSON.stringify(patchBetween(original, map)));
 */
export function patchBetween(original: TileMap, map: TileMap): Patch {
  checkSameGrid(original, map);
  return patchSince(
    Object.assign(new Snapshot(original), { shift: shiftBetween(original, map) }),
    map,
    (error) => {
      throw error;
    },
  );
}

/** The patch from a snapshot to a map as it is now. `onLoss` hears of each cell's data that is left out. */
export function patchSince(before: Snapshot, map: TileMap, onLoss: (error: TilewrightError) => void): Patch {
  const snapshots = [before, new Snapshot(map, before.derived)] as const;
  const { tilesets, ...gids } = compareTilesets(snapshots);
  const { bounds, shift } = before;
  const delta: Delta = {
    ...emptyDelta(),
    size: bounds && [bounds.width, bounds.height],
    tileSize: [map.tileWidth, map.tileHeight],
    shift,
    tilesets,
  };
  if (before.map !== map || before.values.has(map))
    delta.map = compareValues(snapshots, "map", [before.valuesOf(before.map), snapshots[1].valuesOf(map)]);

  const trees = [treeOf(before), treeOf(snapshots[1])] as const;
  const objects = new ObjectComparison(snapshots);
  for (const key of new Set([...trees[0].keys(), ...trees[1].keys()])) {
    const [old, now] = [trees[0].get(key), trees[1].get(key)];
    const layers = [old?.layer, now?.layer] as const;
    const isWhole = layers[0] !== layers[1] || before.whole.has(layers[0]!);
    delta.labels.set(key, shortName(old ? before.fieldOf(old.layer, "name") : now!.layer.name));
    const values =
      isWhole || before.values.has(layers[0]!)
        ? compareValues(snapshots, `${typeOfLayer(key)} layer`, [
            old && before.valuesOf(old.layer),
            now && snapshots[1].valuesOf(now.layer),
          ])
        : new Map();
    delta.layers.set(key, { place: [old?.slot ?? null, now?.slot ?? null], values });
    if (typeOfLayer(key) === "object")
      objects.addLayer(key, layers as Pair<ObjectLayer | undefined>, isWhole);
    if (typeOfLayer(key) !== "tile") continue;
    const areas = before.painted.has(layers[1])
      ? []
      : compareCells(snapshots, layers as Pair<TileLayer | undefined>, gids, isWhole);
    const data = compareData(snapshots, layers as Pair<TileLayer | undefined>, isWhole, onLoss);
    if (areas.length > 0) delta.cells.set(key, areas);
    if (data.size > 0) delta.data.set(key, data);
  }
  dropStill(delta.layers);
  for (const side of [0, 1] as const) anchorLayers(delta, trees[side], side);
  // An image that is not listed would follow the shift.
  for (const key of isShifted(shift) ? trees[0].keys() : [])
    if (typeOfLayer(key) === "image" && !delta.layers.has(key)) delta.layers.set(key, { values: new Map() });
  delta.objects = objects.finish(gids);
  return writePatch(delta);
}

type Tree = Map<string, { layer: Layer; slot: Slot }>;

/** Every layer by key, back to front. */
function treeOf(
  snapshot: Snapshot,
  parent: LayerParent = snapshot.map,
  parentKey = "",
  tree: Tree = new Map(),
): Tree {
  snapshot.layersOf(parent).forEach((layer, index) => {
    const key = layerDirectory(snapshot.map).keyOf(layer);
    tree.set(key, { layer, slot: [parentKey, index] });
    if (layer.type === "group") treeOf(snapshot, layer, key, tree);
  });
  return tree;
}

/** Names the layer that each moving one stands in front of, which holds even if a later version has more layers. */
function anchorLayers({ layers }: Delta, tree: Tree, side: 0 | 1): void {
  const lastStill = new Map<string, string>();
  for (const [key, { slot }] of tree) {
    const item = layers.get(key);
    const behind = lastStill.get(slot[0]);
    if (!item?.place) lastStill.set(slot[0], key);
    else if (behind)
      item.place =
        side === 0
          ? [[slot[0], slot[1], behind], item.place[1]]
          : [item.place[0], [slot[0], slot[1], behind]];
  }
}

function compareData(
  snapshots: Pair<Snapshot>,
  layers: Pair<TileLayer | undefined>,
  isWhole: boolean,
  onLoss: (error: TilewrightError) => void,
): ValueChanges {
  const [before, after] = snapshots;
  const keysOf = (layer: TileLayer | undefined): string[] =>
    isWhole || before.bounds !== after.bounds
      ? (layer?.allData() ?? []).map(({ col, row }) => `${col},${row}`)
      : [];
  const earlier = [...((layers[0] && before.data.get(layers[0])?.keys()) ?? []), ...keysOf(layers[0])];
  const cells = new Set([...earlier.map((cell) => shiftKey(cell, before.shift)), ...keysOf(layers[1])]);
  const changes: ValueChanges = new Map();
  for (const cell of cells) {
    const [old, now] = snapshots.map((snapshot, side) => {
      const key = side === 0 ? shiftKey(cell, opposite(before.shift)) : cell;
      const [col, row] = key.split(",").map(Number) as [number, number];
      return isWithin(snapshot.bounds, col, row) ? snapshot.dataOf(layers[side], key) : undefined;
    });
    const pair = [writeData(old), writeData(now)] as const;
    if (now !== undefined && now !== old && !pair[1]) {
      const reason = `A patch can't hold the data of cell (${cell.replace(",", ", ")}) of layer ${quote(layers[1]!.name)}, which is not plain JSON.`;
      onLoss(new TilewrightError("lossy", reason));
    }
    // Data that JSON can't hold can still be taken away.
    const takesOpaque = old !== undefined && !pair[0] && (now === undefined || pair[1]);
    if (takesOpaque) changes.set(cell, [[], pair[1]]);
    else if (!sameJson(...pair)) changes.set(cell, pair);
  }
  return changes;
}

/** A cell's data as a patch holds it. What JSON can't hold counts as none. */
export function writeData(data: unknown): Json {
  return isJson(data) ? [copyJson(data)] : null;
}
