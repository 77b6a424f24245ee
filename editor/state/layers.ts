import { GroupLayer, ImageLayer, type Layer, ObjectLayer, TileLayer, type TileMap } from "tilewright";
import { importLayer } from "tilewright/edit";
import { tell } from "./messages.ts";
import { objectsOf, referrersOf } from "./references.ts";
import type { Session } from "./session.ts";
import { handDown } from "./ungroup.ts";

const KINDS = {
  tile: (name: (base: string) => string) => new TileLayer(name("Tiles")),
  object: (name: (base: string) => string) => new ObjectLayer(name("Entities")),
  image: (name: (base: string) => string) => new ImageLayer(name("Image")),
  group: (name: (base: string) => string) => new GroupLayer(name("Group")),
  collision: (name: (base: string) => string) =>
    new TileLayer(name("Collision"), {
      marks: true,
      properties: name("Collision") === "Collision" ? {} : { role: "collision" },
    }),
};

/** The kinds of layer that can be added. */
export type LayerKind = keyof typeof KINDS;

/** A layer and the groups round it, innermost first. */
export function lineageOf(layer: Layer): Layer[] {
  return layer.parent instanceof GroupLayer ? [layer, ...lineageOf(layer.parent)] : [layer];
}

/** Why a layer can't be edited now, if it can't. With `shown`, it is drawn whether it is hidden or not. */
export function refusalOf(layer: Layer, shown = false): string | undefined {
  const lineage = lineageOf(layer);
  const [locked, hidden] = [
    lineage.find((each) => each.locked),
    lineage.find((each) => !each.visible && !shown),
  ];
  return locked ? `“${locked.name}” is locked.` : hidden && `“${hidden.name}” is hidden. Show it to edit it.`;
}

/** A new layer of a kind, with a name that the map does not have yet. */
export function createLayer(map: TileMap, kind: LayerKind): Layer {
  return KINDS[kind]((base) => freeName(map, base));
}

/** Adds a layer just in front of the selected one, and selects it. */
export function addLayer(session: Session, kind: LayerKind): Layer | undefined {
  return putInFront(session, "Add layer", () => createLayer(session.map, kind));
}

export function duplicateLayer(session: Session, layer: Layer): void {
  putInFront(session, "Duplicate layer", () =>
    importLayer(session.map, layer, { name: freeName(session.map, `${layer.name} copy`) }),
  );
}

/**
 * Deletes a layer, unless it, a group round it or a layer in it is locked.
 *
 * In the list, the Delete key does this only while nothing is selected on the map.
 */
export function deleteLayer(session: Session, layer: Layer): void {
  const { map } = session;
  const family = map.allLayers().filter((each) => lineageOf(each).includes(layer));
  const locked = [...lineageOf(layer), ...family].find((each) => each.locked);
  if (locked)
    return tell(
      `“${locked.name}” is locked. Unlock it to delete ${locked === layer ? "it" : `“${layer.name}”`}.`,
      "warning",
    );
  const parent = layer.parent!;
  const index = parent.layers.indexOf(layer);
  const objects = objectsOf(map).filter((object) => family.includes(object.layer!));
  session.edit("Delete layer", () => map.removeLayer(layer));
  session.select(
    parent.layers[Math.max(0, index - 1)] ?? (parent instanceof GroupLayer ? parent : undefined),
  );
  const referrers = referrersOf(map, objects);
  if (referrers) tell(`${referrers} Undo mends that.`, "warning");
}

/**
 * The layer of marks that goes with another layer: itself, or the frontmost at its elevation.
 * The collision brush adds a missing one at the selected layer's elevation.
 */
export function marksFor(map: TileMap, current: Layer | undefined): TileLayer | undefined {
  const isMarks = (each: Layer | undefined): each is TileLayer => each?.type === "tile" && each.marks;
  if (isMarks(current)) return current;
  const elevation = (current as Layer | undefined)?.elevation ?? 0;
  return map
    .allLayers()
    .filter(isMarks)
    .findLast((each) => each.elevation === elevation);
}

export function groupLayer(session: Session, layer: Layer): void {
  session.edit("Group layer", () => (addLayer(session, "group") as GroupLayer).addLayer(layer));
}

/** Puts a group's layers in its place, each with what the group did for it. */
export function ungroupLayer(session: Session, group: GroupLayer): void {
  const { parent, layers } = group;
  session.edit("Ungroup", () => {
    for (const layer of layers) {
      handDown(group, layer);
      parent!.addLayer(layer, parent!.layers.indexOf(group));
    }
    session.map.removeLayer(group);
  });
  session.select(layers.at(-1) ?? parent!.layers.at(-1));
}

/** Puts a layer at an index of a holder, counted with the layer still where it is. */
export function moveLayer(session: Session, layer: Layer, holder: TileMap | GroupLayer, index: number): void {
  const shift = layer.parent === holder && holder.layers.indexOf(layer) < index ? 1 : 0;
  session.edit("Move layer", () => holder.addLayer(layer, index - shift));
}

/** Moves a layer one place to the front (1) or the back (-1). As in Tiled, it goes into and out of groups on its way. */
export function nudgeLayer(session: Session, layer: Layer, direction: 1 | -1): void {
  const parent = layer.parent!;
  const index = parent.layers.indexOf(layer);
  const next = parent.layers[index + direction];
  const beyond = direction > 0 ? 1 : 0;
  if (next?.type === "group") moveLayer(session, layer, next, direction > 0 ? 0 : next.layers.length);
  else if (next) moveLayer(session, layer, parent, index + direction + beyond);
  else if (parent instanceof GroupLayer)
    moveLayer(session, layer, parent.parent!, parent.parent!.layers.indexOf(parent) + beyond);
  else tell(`“${layer.name}” is at the ${direction > 0 ? "front" : "back"} already.`);
}

/** Adds the layer that `make` gives just in front of the selected one, as one step, and selects it. */
export function putInFront(session: Session, label: string, make: () => Layer): Layer | undefined {
  const current = session.layer.peek();
  const holder = current?.parent ?? session.map;
  const layer = session.edit(label, () =>
    holder.addLayer(make(), current && holder.layers.indexOf(current) + 1),
  );
  if (layer) session.select(layer);
  return layer;
}

function freeName(map: TileMap, base: string): string {
  const names = new Set(map.allLayers().map(({ name }) => name));
  let name = base;
  for (let count = 2; names.has(name); count++) name = `${base} ${count}`;
  return name;
}
