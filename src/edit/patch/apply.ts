import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { checkChoice, checkKeys } from "../../core/errors.ts";
import type { ImagePixels, MapImage } from "../../core/image.ts";
import { DEFAULT_LIMITS, type Limits, overLimit } from "../../core/limits.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import type { MergeConflict } from "../compare/findings.ts";
import { announce, recorderOf } from "../history/recorder.ts";
import { replay, Reverts } from "../history/reverts.ts";
import { applyAreas, applyData, crop } from "./apply-cells.ts";
import { applyLayers, removeLayers } from "./apply-layers.ts";
import { ObjectPatching } from "./apply-objects.ts";
import { SizePatching } from "./apply-size.ts";
import { applyTilesets } from "./apply-tilesets.ts";
import { patchSince } from "./between.ts";
import { endBatch } from "./feed.ts";
import { isShifted, type Patch } from "./patch.ts";
import { Patching } from "./patching.ts";
import { patchError, readPatch } from "./read-patch.ts";
import { Snapshot } from "./snapshot.ts";

/** How to apply a patch. */
export interface ApplyPatchOptions {
  /**
   * Whom it came from: any value, which `onPatch` hands to its listeners so that they need not send the patch back. A
   * patch with an origin is a batch of its own, and no step of the map's history. It ends the current batch even while
   * a transaction is open, so apply it through `afterBatch`.
   */
  origin?: unknown;
  /** Whose value stands where the map has changed too. Default: `patch`. */
  prefer?: "patch" | "map" | undefined;
  /** Whether a conflict is an error, which leaves the map as it was. Default: false. The error has the code `conflict`. */
  strict?: boolean | undefined;
  /** Whether a change that the map has already is a conflict too, as when two players take one coin. Default: false. */
  exact?: boolean | undefined;
  /** Limits on the patch and on the map that results, as for `loadMap`. */
  limits?: Partial<Limits> | undefined;
  /** Gives the pixels of an image that the patch brings and the map has not got. No file is ever read. */
  findImage?: ((image: MapImage) => ImagePixels | MapImage | undefined) | undefined;
}

/** What came of applying a patch. */
export interface PatchResult {
  /** Exactly what changed in this map. Its inverse puts the map back as it was. */
  readonly applied: Patch;
  /**
   * What did not fit, because the map has moved on since the patch was made. Each conflict has a `message` and a place.
   * If the map has:
   * - the value that the patch sets, nothing is done, and that is a conflict only with `exact`;
   * - another value than the patch expects, or has changed something that the patch removes, `prefer` decides;
   * - lost a layer, object, tileset or tile, or renamed a tileset, the changes that need it are left out;
   * - renamed a layer or object, the changes go to the one with that id, if its file has ids;
   * - changed an object's class, the object is left as it is, unless it is an LDtk entity;
   * - several layers of the name and none with the id, the changes are left out;
   * - more tilesets of one name than the patch knew, the tiles come from the first;
   * - another layer or object with the id of an added one, the added one gets a new id, and references follow;
   * - tiles of another size, objects go to the same pixels;
   * - another size, places count from the top left, and cells outside are left out.
   *
   * Growing right or down is no conflict if the patch shows that nothing has moved: an object that it moves or removes
   * is where it was, or the tiles that it replaces fit at no other offset. A patch that only fills empty cells or adds
   * objects can't show that, and reports a conflict whose `field` is `size`. If your maps only grow right or down,
   * ignore that one. A map that was shifted and kept its size is noticed only by the values that differ.
   */
  readonly conflicts: readonly MergeConflict[];
  /** The images that the patch brought with no pixels. What uses them is not drawn. */
  readonly missingImages: readonly MapImage[];
}

/**
 * Makes a patch's changes to a map, which may be a later version than the one that the patch was made on. The patch may
 * come from anyone: it is checked first, and if anything throws, the map is as it was.
 *
 * A layer is found by its id and name, and where those lead to two layers the name wins. In a file with no ids, such as
 * layered JSON or LDtk, give each layer a name of its own. An LDtk entity is found by its `iid`. Tiles are still found
 * if gids change or a sheet grows, and tilesets of one name are told apart by their sheets' paths. The result's
 * `conflicts` says what happens to changes that don't fit.
 *
 * In a generated piece or a file with no ids, an object is found by its name, class and place. One that has moved is
 * still found if no other has its name, or if the patch has an `origin`.
 *
 * Applying a patch a second time changes nothing, unless it removes or renames a tileset, shifts a map and keeps its
 * size, or moves or removes one of several objects that only their ids tell apart, in a map whose ids don't last.
 * A layer or object that a patch brings back is the one that was removed, so code that holds it goes on working.
 *
 * No file is read: a tileset or template travels whole in the patch. A patch's paths start from the map's file, so they
 * tell nothing of the sender's machine, and no save writes to a file that only a patch has named. An error names the
 * place in the patch.
 *
 * @example const { conflicts } = applyPatch(map, JSON.parse(text));
 */
export function applyPatch(map: TileMap, patch: Patch, options: ApplyPatchOptions = {}): PatchResult {
  checkKeys("applyPatch", options, ["origin", "prefer", "strict", "exact", "limits", "findImage"]);
  const { origin, prefer = "patch", strict = false, exact = false } = options;
  checkChoice("a side to prefer", prefer, ["patch", "map"]);
  checkKeys("limits", options.limits ?? {}, Object.keys(DEFAULT_LIMITS));
  const given = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
  const limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
  const missingImages: MapImage[] = [];
  const findImage = (image: MapImage): ImagePixels | MapImage | undefined =>
    options.findImage?.(image) ?? void missingImages.push(image);
  const patching = new Patching(checkMap(map), readPatch(patch, limits), {
    limits,
    findImage,
    strict,
    exact,
    isLive: origin !== undefined,
    overwrites: prefer === "patch",
  });

  if (origin !== undefined) endBatch(map);
  const snapshot = new Snapshot(map);
  const stop = map.observe(snapshot);
  const apply = (): void => allOrNothing(map, () => applyDelta(patching));
  try {
    const recorder = recorderOf(map);
    if (recorder) recorder.run(apply, origin === undefined);
    else apply();
  } finally {
    stop();
    if (origin !== undefined) endBatch(map, origin);
  }
  return { applied: patchSince(snapshot, map, () => {}), conflicts: patching.conflicts, missingImages };
}

/** Runs a function, and takes its changes back if it throws. No listener then hears of them. */
function allOrNothing(map: TileMap, change: () => void): void {
  const { layerIds, objectIds } = map;
  const next = [layerIds.next, objectIds.next] as const;
  const end = announce(map);
  const reverts = new Reverts(map);
  const stop = map.observe(reverts);
  try {
    change();
    stop();
    end(false);
  } catch (error) {
    stop();
    replay(map, reverts.take());
    [layerIds.next, objectIds.next] = next;
    end(true);
    throw error;
  }
}

function applyDelta(patching: Patching): void {
  const { map, delta, layers, limits } = patching;
  const { bounds } = map;
  const tileLayers = (): TileLayer[] => map.allLayers().filter((layer) => layer.type === "tile");
  const countCells = (): number =>
    tileLayers().reduce(
      (sum, { chunks }) => sum + (bounds ? map.width * map.height : chunks.size * CHUNK_CELLS),
      0,
    );
  const cellsBefore = countCells();
  const checkCells = (): void => {
    const area = bounds && map.bounds !== bounds ? map.width * map.height : 0;
    if (area > limits.cells || countCells() > Math.max(limits.cells, cellsBefore))
      throw patchError("limit", `The map's cells would be ${overLimit(limits, "cells")}`, []);
  };

  if (delta.tilesets.length + delta.layers.size > 0) patching.reader.noteImages();
  const objects = new ObjectPatching(patching);
  // A layer may have come with cells beyond the map's edge, which must not show if that moves.
  const shifts = isShifted(delta.shift);
  if (bounds && (shifts || delta.map.has("width") || delta.map.has("height")))
    for (const layer of tileLayers()) crop(patching, layer, false);
  const size = new SizePatching(patching);
  applyMapValues(patching, size);
  const tiles = applyTilesets(patching);
  applyLayers(patching);
  size.check(objects.byKey, tiles);
  size.moveOthers(objects.byKey);
  for (const [key, areas] of delta.cells)
    if (layers.has(key)) applyAreas(patching, layers.get(key) as TileLayer, areas, tiles);
  for (const [key, cells] of delta.data)
    if (layers.has(key)) applyData(patching, layers.get(key) as TileLayer, cells);
  objects.apply(tiles);
  removeLayers(patching);
  if (bounds && (shifts || map.width < bounds.width || map.height < bounds.height))
    for (const layer of tileLayers()) crop(patching, layer, true);
  checkCells();
}

function applyMapValues(patching: Patching, size: SizePatching): void {
  const { map, delta } = patching;
  // With a shift, the size changes by so much and not to so much.
  const changes = new Map(
    [...delta.map].filter(([key]) => !isShifted(delta.shift) || (key !== "width" && key !== "height")),
  );
  const values = patching.at(["map"], () => patching.accepted(map, "map", changes, () => ({})));
  const [width, height] = ["width", "height"].map(
    (key) => [values.get(key), values.delete(key)][0] as number | undefined,
  );
  size.resize(width, height);
  patching.at(["map"], () => patching.assign(map, values));
}
