import { badArgument, quote } from "./errors.ts";
import type { GroupLayer } from "./group-layer.ts";
import { type Layer, LayerBase } from "./layer.ts";
import type { Position } from "./mutation.ts";
import type { TileMap } from "./tile-map.ts";

/** What holds layers: a map, or a group. */
export type LayerParent = TileMap | GroupLayer;

/** The layers of a list and of all its groups, in draw order, each group before what it holds. */
export function flattenLayers(layers: readonly Layer[], into: Layer[] = []): Layer[] {
  for (const layer of layers) {
    into.push(layer);
    if (layer.type === "group") flattenLayers(layer.layers, into);
  }
  return into;
}

/** Puts a layer at an index of a parent, taking it from wherever it was. */
export function insertLayer(parent: LayerParent, layer: Layer, index: number | undefined): void {
  if (!(layer instanceof LayerBase))
    throw badArgument(`addLayer takes a layer, such as new TileLayer("Ground"), not ${quote(layer)}.`);
  for (let above: LayerParent | undefined = parent; above && "parent" in above; above = above.parent) {
    if (above === layer) throw badArgument(`Group ${quote(layer.name)} cannot be put inside itself.`);
  }
  const last = parent.layers.length - (layer.parent === parent ? 1 : 0);
  const at = index ?? last;
  if (!Number.isInteger(at) || at < 0 || at > last) {
    throw badArgument(
      `A layer's index here must be from 0 (the back) to ${last} (the front), not ${quote(at)}.`,
    );
  }

  const from = layer.map;
  const to = "parent" in parent ? parent.map : parent;
  if (from === to && layer.parent === parent && parent.layers[at] === layer) return;
  const before = positionOf(layer);
  const after = { parent, index: at };
  if (from !== to) from?.observers?.report({ type: "layer", thing: layer, before, after: undefined });
  // A map hears of a place in a group that is in no map, since the layer must go back there, but of none in another map.
  to?.observers?.report({
    type: "layer",
    thing: layer,
    before: from && from !== to ? undefined : before,
    after,
  });
  unlink(layer);
  setLayers(parent, parent.layers.toSpliced(at, 0, layer));
  Object.assign(layer, { parent });
  to?.layersChanged();
  if (from === to) return;
  if (from) leave(from, layer);
  for (const each of flattenLayers([layer])) to?.adopt(each);
}

/** Takes a layer out of its parent. */
export function detachLayer(layer: Layer): void {
  const { map } = layer;
  map?.observers?.report({ type: "layer", thing: layer, before: positionOf(layer), after: undefined });
  unlink(layer);
  if (map) leave(map, layer);
}

function leave(map: TileMap, layer: Layer): void {
  for (const each of flattenLayers([layer])) map.ranges.release(each);
  map.layersChanged();
}

function positionOf(layer: Layer): Position<LayerParent> | undefined {
  const { parent } = layer;
  return parent && { parent, index: parent.layers.indexOf(layer) };
}

function unlink(layer: Layer): void {
  if (!layer.parent) return;
  setLayers(
    layer.parent,
    layer.parent.layers.filter((each) => each !== layer),
  );
  Object.assign(layer, { parent: undefined });
}

// Lists are replaced, never changed, so a caller can add and remove layers while looping over one.
function setLayers(parent: LayerParent, layers: readonly Layer[]): void {
  Object.assign(parent, { layers: Object.freeze(layers) });
}
