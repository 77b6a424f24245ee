import type { Layer } from "../../core/layer.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Alignment, Holder, Item } from "./alignment.ts";
import { atLayer, atObject, type Whereabouts } from "./findings.ts";
import { identityOf } from "./pairing.ts";
import type { Referee } from "./referee.ts";
import { anyOf, decide, EDITORS, mapVersions, type Side } from "./versions.ts";

/** Decides which layers and objects stay, and gives what each of those will be in. */
export function chooseHomes(alignment: Alignment, referee: Referee): Map<Item, Holder> {
  const { layers, objects } = alignment;
  const homes = new Map<Item, Holder>();
  const stay = (items: Item): void => {
    const each = mapVersions(items, (_item, side) => ({ home: alignment.holderOn(items, side) }));
    const { base, ours = base, theirs = base } = each;
    const side =
      !ours || !theirs
        ? undefined
        : (decide({ base, ours, theirs }, (a, b) => (a && b ? a.home === b.home : a === b)) ??
          referee.clash({ ...whereIs(items), field: "parent" }, "both sides moved it"));
    homes.set(items, (side ? { base, ours, theirs }[side]! : anyOf(each)).home);
  };
  const isChanged = (items: Item, side: Side): boolean =>
    !alignment.agree(items, "base", side) ||
    alignment.holderOn(items, "base") !== alignment.holderOn(items, side);

  const revived = new Set<Holder>();
  for (const items of layers.all) {
    const objectsChanged = (side: Side): boolean =>
      anyOf(items).type === "object" &&
      alignment.heldOn(items, side).some((held) => !held.base || isChanged(held, side));
    if (!referee.keeps(whereIs(items), items, (side) => isChanged(items, side) || objectsChanged(side)))
      continue;
    stay(items);
    if (items.base && !(items.ours && items.theirs)) revived.add(items);
  }
  for (const items of objects.all) {
    const home = items.base && alignment.holderOn(items, "base");
    // An object that went only because its layer did comes back with it.
    const returns =
      revived.has(home) && EDITORS.some((side) => items[side] && alignment.holderOn(items, side) === home);
    if (returns || referee.keeps(whereIs(items), items, (side) => isChanged(items, side))) stay(items);
  }
  // This loop also visits the holders that it adds.
  for (const home of homes.values()) {
    if (!home || homes.has(home)) continue;
    referee.clash(whereIs(home), "one side removed it, but the other changed what it holds, so it is kept");
    stay(home);
  }
  for (const items of layers.all) {
    let home = homes.get(items);
    for (let steps = layers.all.length; home && home !== items && steps > 0; steps--) home = homes.get(home);
    if (home !== items) continue;
    referee.clash(
      { ...whereIs(items), field: "parent" },
      "each side moved a group into the other, so it is at the top level",
    );
    homes.set(items, undefined);
  }
  const maps = Object.values(alignment.maps);
  if (!maps.every((map) => map.layerIds.lasting)) reportLookalikes(layers.all, referee);
  if (!maps.every((map) => map.objectIds.lasting)) reportLookalikes(objects.all, referee);
  return homes;
}

/** Where a layer or object is. */
export function whereIs(items: Item): Whereabouts {
  const item = anyOf(items);
  return "gid" in item ? atObject(item) : atLayer(item);
}

/** With no id and no name of its own, one that was changed looks as if it had been removed and another added. */
function reportLookalikes(all: readonly Item[], referee: Referee): void {
  const keyOf = (item: Layer | MapObject): string => JSON.stringify(identityOf(item));
  const added = new Set(
    all.filter(({ base, ours, theirs }) => !base && !(ours && theirs)).map((items) => keyOf(anyOf(items))),
  );
  for (const items of all)
    if (!items.ours && !items.theirs && added.has(keyOf(items.base!)))
      referee.clash(
        whereIs(items),
        "both sides changed or removed it, and no id or name tells it from others. What each side has is kept",
      );
}
