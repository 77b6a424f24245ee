import { quote } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { detachLayer, insertLayer, type LayerParent } from "../../core/layer-tree.ts";
import { overLimit } from "../../core/limits.ts";
import { atLayer } from "../compare/findings.ts";
import { isWithin } from "../copy-cells.ts";
import { blankLayer } from "../values.ts";
import { layerDirectory } from "./directory.ts";
import { admitNewcomer } from "./newcomers.ts";
import { idOfKey, isAdded, isRemoved, type Slot, typeOfLayer } from "./patch.ts";
import type { Patching } from "./patching.ts";
import { patchError } from "./read-patch.ts";
import { shortName } from "./tile-names.ts";

/** Finds the layers that a patch names, adds and moves layers, and changes their values. Removing comes later. */
export function applyLayers(patching: Patching): void {
  const { delta, layers, limits } = patching;
  const adding = [...delta.layers].filter(([, item]) => isAdded(item));
  const all = patching.map.allLayers();
  const removing = [...delta.layers.values()].filter(isRemoved).length;
  if (adding.length > removing && all.length + adding.length - removing > limits.layers)
    throw patchError("limit", `The number of layers would be ${overLimit(limits, "layers")}`, ["layers"]);

  findLayers(patching, all);
  const fresh = new Set(adding.filter(([key]) => !layers.has(key)).map(([key]) => key));
  // Those that need new ids come last, so that they get none of the patch's own.
  for (const clashes of [false, true])
    for (const key of fresh)
      if (isTaken(patching, key) === clashes) layers.set(key, makeLayer(patching, key, clashes));
  placeLayers(patching, fresh);
  for (const [key, item] of delta.layers) {
    const layer = layers.get(key);
    if (!layer || isRemoved(item)) continue;
    const kind = `${layer.type} layer` as const;
    patching.at(["layers", key], () =>
      patching.assign(
        layer,
        fresh.has(key)
          ? patching.initial(layer, kind, item.values)
          : patching.accepted(layer, kind, item.values, () => atLayer(layer)),
      ),
    );
  }
}

/** Removes layers, once the patch has taken out all that it knew them to hold. */
export function removeLayers(patching: Patching): void {
  const going = new Map(
    [...patching.delta.layers]
      .filter(([, item]) => isRemoved(item))
      .map(([key, item]) => [patching.layers.get(key), item]),
  );
  for (const layer of patching.map.allLayers().toReversed()) {
    const item = going.get(layer);
    if (!item) continue;
    const isAsKnown =
      isEmpty(layer) && patching.differing(layer, `${layer.type} layer`, item.values, 0).length === 0;
    if (isAsKnown || patching.clash(atLayer(layer), "the patch removes it, and the map has changed it"))
      detachLayer(layer);
  }
}

function isEmpty(layer: Layer): boolean {
  if (layer.type === "tile") {
    const { bounds } = layer.map!;
    let count = layer.allData().filter(({ col, row }) => isWithin(bounds, col, row)).length;
    layer.forEach((_gid, col, row) => (count += Number(isWithin(bounds, col, row))));
    return count === 0;
  }
  return layer.type === "image" || (layer.type === "group" ? layer.layers.length : layer.objectCount) === 0;
}

/** A layer is known by its id and name. Where those disagree it goes by its name, and failing that by an id that lasts. */
function findLayers(patching: Patching, all: readonly Layer[]): void {
  const { map, delta, layers } = patching;
  const directory = layerDirectory(map);
  const byKey = new Map(all.map((layer) => [directory.keyOf(layer), layer]));
  const byLabel = new Map<string, Layer[]>();
  const labelOf = (layer: Layer): string => layer.type[0] + shortName(layer.name);
  for (const layer of all)
    if (!byLabel.get(labelOf(layer))?.push(layer)) byLabel.set(labelOf(layer), [layer]);

  const slots = [...delta.layers.values(), ...delta.objects.values()].flatMap(({ place }) =>
    place?.[1] ? [place[1]] : [],
  );
  const needed = new Set([
    ...delta.layers.keys(),
    ...delta.cells.keys(),
    ...delta.data.keys(),
    ...slots.map(([parent]) => parent),
  ]);
  const [unsure, clashing]: [string[], string[]] = [[], []];
  for (const key of new Set([...needed, ...slots.map(([, , behind]) => behind ?? "")])) {
    const [layer, item, label] = [byKey.get(key), delta.layers.get(key), delta.labels.get(key)];
    if (isAdded(item)) {
      // Only if the patch has been applied before is this the same layer.
      const isSame = layer && layer.name === (item!.values.get("name")?.[1] ?? "");
      if (isSame) {
        layers.set(key, layer);
        patching.repeat(atLayer(layer));
      } else if (isTaken(patching, key)) clashing.push(key);
    } else if (
      layer &&
      (label === undefined || label === shortName(layer.name) || layer.name === item?.values.get("name")?.[1])
    )
      layers.set(key, layer);
    else if (key !== "") unsure.push(key);
  }
  const taken = new Set(layers.values());
  const take = (key: string, layer: Layer): unknown => taken.add(layers.set(key, layer).get(key)!);
  const namesakesOf = (key: string, label: string | undefined): Layer[] =>
    (label === undefined ? [] : (byLabel.get(key[0]! + label) ?? [])).filter((layer) => !taken.has(layer));
  for (const key of unsure) {
    const name = delta.layers.get(key)?.values.get("name")?.[1] as string | null | undefined;
    // It may have the name that the patch gives it already.
    const [layer, other] =
      [delta.labels.get(key), name === undefined ? name : shortName(name ?? "")]
        .slice(0, isRemoved(delta.layers.get(key)) ? 1 : 2)
        .map((label) => namesakesOf(key, label))
        .find(({ length }) => length > 0) ?? [];
    if (layer && !other) take(key, layer);
  }
  for (const key of unsure.filter((each) => !layers.has(each))) {
    const [label, byId] = [delta.labels.get(key), byKey.get(key)];
    const isShared = namesakesOf(key, label).length > 0;
    if (byId && map.layerIds.lasting && !taken.has(byId) && !isShared) {
      take(key, byId);
      if (needed.has(key))
        patching.report(
          atLayer(byId),
          `it has the id of the patch's layer ${quote(label)} but another name, and is taken to be that one`,
        );
    } else if (!isShared && isRemoved(delta.layers.get(key))) patching.repeat({ layer: label ?? key });
    else if (needed.has(key))
      patching.report(
        { layer: label ?? key },
        `the map has ${isShared ? "several layers of this name and none of its id" : "no such layer"}, so its changes are left out`,
      );
  }
  // If the patch has been applied before, such a layer got a later id then.
  for (const key of clashing) {
    const { values } = delta.layers.get(key)!;
    const layer = namesakesOf(key, shortName(addedName(patching, key))).find(
      (each) =>
        each.id > idOfKey(key) && patching.differing(each, `${each.type} layer`, values, 1).length === 0,
    );
    if (!layer) continue;
    take(key, layer);
    patching.report(
      atLayer(layer),
      `the map has another layer with the id ${idOfKey(key)}, and this one is taken to be the patch's`,
    );
  }
}

/** The name of a layer that the patch adds, before its values have been set. */
function addedName({ delta }: Patching, key: string): string {
  const name = delta.layers.get(key)!.values.get("name")?.[1];
  return typeof name === "string" ? name : "";
}

/** A layer that was in the map before comes back as itself, so that code which holds it goes on working. */
function makeLayer(patching: Patching, key: string, clashes: boolean): Layer {
  const { map } = patching;
  const directory = layerDirectory(map);
  const former = directory.find(key);
  const layer = former && !former.map && !clashes ? former : blankLayer(typeOfLayer(key));
  if (!admitNewcomer(map.layerIds, directory, layer, key, clashes))
    patching.report(
      { layer: addedName(patching, key) },
      `the map has another layer with the id ${idOfKey(key)}, so this one is added as ${layer.id}`,
    );
  return layer;
}

/** Whether a layer that stays has the id in a key. */
function isTaken({ map, delta }: Patching, key: string): boolean {
  const directory = layerDirectory(map);
  return ["t", "o", "i", "g"].some((type) => {
    const other = type + key.slice(1);
    return directory.find(other)?.map === map && !isRemoved(delta.layers.get(other));
  });
}

function placeLayers(patching: Patching, fresh: ReadonlySet<string>): void {
  const { map, delta, layers, limits } = patching;
  const slots = new Map<Layer, Slot>();
  for (const [key, { place }] of delta.layers)
    if (place?.[1] && layers.has(key)) slots.set(layers.get(key)!, place[1]);
  if (slots.size === 0) return;
  const comers = new Map<LayerParent | undefined, Layer[]>();
  for (const [layer, [key]] of [...slots].toSorted(([, a], [, b]) => a[1] - b[1])) {
    const parent = key === "" ? map : (layers.get(key) as LayerParent | undefined);
    if (!comers.get(parent)?.push(layer)) comers.set(parent, [layer]);
  }
  const newcomers = new Set(Array.from(fresh, (key) => layers.get(key)!));
  const going = new Set(
    [...delta.layers].filter(([, item]) => isRemoved(item)).map(([key]) => layers.get(key)),
  );
  const placed = new Set<Layer>();

  // From the top down, so that no group is put inside itself.
  const fill = (parent: LayerParent, depth: number): void => {
    const list = parent.layers.filter((layer) => !slots.has(layer) && !going.has(layer));
    const own = comers.get(parent) ?? [];
    for (const layer of own) {
      const [, index, behind] = slots.get(layer)!;
      let at = behind === undefined ? 0 : list.indexOf(layers.get(behind)!) + 1;
      if (at === 0) at = index;
      else while (slots.has(list[at]!)) at++;
      list.splice(at, 0, layer);
    }
    list.forEach((layer, index) => {
      if (slots.has(layer)) {
        const others = parent.layers.filter((each) => each !== layer);
        insertLayer(parent, layer, index === 0 ? 0 : others.indexOf(list[index - 1]!) + 1);
        if (newcomers.has(layer)) empty(layer);
        placed.add(layer);
      }
      if (layer.type !== "group") return;
      if (depth >= limits.depth)
        throw patchError("limit", `The depth of groups would be ${overLimit(limits, "depth")}`, ["layers"]);
      fill(layer, depth + 1);
    });
  };
  fill(map, 0);

  for (const [key, layer] of layers) {
    if (!slots.has(layer) || placed.has(layer)) continue;
    const name = newcomers.has(layer) ? addedName(patching, key) : layer.name;
    patching.report(
      { layer: name, field: "parent" },
      "its group is gone or lies within it, so it is not put there",
    );
    if (newcomers.has(layer)) layers.delete(key);
  }
}

/** Takes out what a layer that has come back still held. The patch lists all that it is to hold. */
function empty(layer: Layer): void {
  if (layer.type === "group") layer.layers.forEach(detachLayer);
  if (layer.type === "object") for (const object of layer.objects.toReversed()) layer.removeObject(object);
  if (layer.type !== "tile") return;
  layer.fill(0);
  for (const { col, row } of layer.allData()) layer.putData(col, row, undefined);
}
