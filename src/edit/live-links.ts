// Keeping a linked layer and its source in step while both maps are loaded.

import { hashCells } from "../core/layer-link.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { countOutside } from "./copy-cells.ts";
import { recorderOf } from "./history/recorder.ts";
import { findSource, giveToSource, isLinkEdited, takeFromSource } from "./shared-layers.ts";

/** What each linked layer last took its cells from, so that taking them again costs nothing. */
const taken = new WeakMap<TileLayer, readonly unknown[]>();
/** The revision of each linked layer's source when the two last agreed. */
const agreedAt = new WeakMap<TileLayer, number>();

/**
 * Gives a linked layer the cells of its source, in place of any edits. `holder` is the loaded map that the link leads
 * to. It is no step of undo. Returns false if that map has no such layer.
 *
 * @example pullLink(night.tileLayer("Ground"), day);
 */
export function pullLink(layer: TileLayer, holder: TileMap): boolean {
  const source = sourceOf(layer, holder);
  if (!source) return false;
  const state = (): unknown[] =>
    [layer, source].flatMap(({ chunks, map }) => [
      chunks.revision,
      map!.bounds,
      map!.tilesets,
      layer.link,
      map!.tilesets.map(({ tileset }) => tileset.name).join("\n"),
    ]);
  if (state().every((part, index) => part === taken.get(layer)?.[index])) return true;
  untracked(layer.map!, () => takeFromSource(layer, source));
  taken.set(layer, state());
  agreedAt.set(layer, source.chunks.revision);
  return true;
}

/**
 * If a linked layer has been edited, gives its source the same cells. `holder` is the loaded map that the link leads to,
 * which then needs saving. It is no step of undo. Returns how many tiles lie outside that map and so were left out, or
 * undefined if there was no edit or no source. It throws a `conflict` if the source has been edited too.
 *
 * So pull after each change to the source. `saveMap(night, undefined, { along: [day] })` then saves both or neither.
 *
 * @example pushLink(night.tileLayer("Ground"), day);
 */
export function pushLink(layer: TileLayer, holder: TileMap): number | undefined {
  const source = sourceOf(layer, holder);
  if (!source || !isLinkEdited(layer)) return undefined;
  // A hash also changes when a tileset is renamed, and a revision when tiles are renumbered.
  if (source.chunks.revision !== agreedAt.get(layer) && hashCells(source) !== layer.link!.sourceHash)
    throw new TilewrightError(
      "conflict",
      `Layer ${quote(layer.name)} and its source have both been edited since they last agreed.`,
      { file: holder.location },
    );
  Object.assign(
    layer.link!,
    untracked(holder, () => giveToSource(layer, source)),
  );
  agreedAt.set(layer, source.chunks.revision);
  return countOutside(layer, holder.bounds);
}

function sourceOf(layer: TileLayer, holder: TileMap): TileLayer | undefined {
  if (!layer?.link || !layer.map)
    throw badArgument(`A linked layer of a map is needed, not ${quote(layer)}.`);
  const source = findSource(checkMap(holder), layer);
  return source === layer ? undefined : source;
}

function untracked<T>(map: TileMap, change: () => T): T {
  const recorder = recorderOf(map);
  return recorder ? recorder.run(change, false) : change();
}
