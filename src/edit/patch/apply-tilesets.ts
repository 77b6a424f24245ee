import { retain, retainedOf } from "../../core/retained.ts";
import { Tile } from "../../core/tile.ts";
import { Tileset, type TilesetCut } from "../../core/tileset.ts";
import {
  checkGidEnd,
  firstgidsIn,
  type MapTileset,
  nextFreeGid,
  ownerOf,
  renumbering,
  spacedOut,
} from "../../core/tileset-list.ts";
import { badArgument } from "../../core/errors.ts";
import { isWithin } from "../copy-cells.ts";
import { setUnwatched } from "../values.ts";
import { unpackList, UNTOUCHED } from "./cell-areas.ts";
import type { TileName, TilesetDelta } from "./patch.ts";
import type { Patching, TileLookup } from "./patching.ts";
import { heldFile } from "./read-value.ts";
import { keyInName, type NamedTileset, TileNames } from "./tile-names.ts";

/** Changes, adds and removes tilesets. Cells and objects keep their tiles through any change of gids. */
export function applyTilesets(patching: Patching): TileLookup {
  const { map, delta } = patching;
  const before = new TileNames(map.tilesets, map.location);
  if (delta.tilesets.length === 0) return lookUp(patching, before, before, (gid) => gid);

  /** What the patch calls each tileset afterwards, and where it starts. */
  const wanted = new Map<MapTileset, { key: string | undefined; firstgid: number }>(
    map.tilesets.map((entry, index) => [entry, before.list[index]!]),
  );
  const entryOf = (named: NamedTileset): MapTileset => map.tilesets[before.list.indexOf(named)]!;
  const claimed = new Set(delta.tilesets.map(({ key }) => key[0]));
  const twins = new Set<NamedTileset>();
  // They move apart once, at the end.
  map.ranges.isFrozen = true;
  try {
    delta.tilesets.forEach((changes, index) =>
      patching.at(["tilesets", index], () => {
        const [oldKey, key] = changes.key;
        // The patch may have been applied before.
        const later =
          key === null || claimed.has(key) ? [] : before.find(key).filter((each) => !claimed.has(each.key));
        const found =
          oldKey === null
            ? later.find((each) => !twins.has(each) && matches(patching, each.tileset, changes, 1))
            : (before.byKey.get(oldKey) ?? later.find((each) => each.key === key));
        if (found) twins.add(found);
        if (found ? oldKey === null : key === null) patching.repeat({ tileset: oldKey ?? key! });
        const firstgid = changes.values.get("firstgid")?.[1] as number | null | undefined;
        if (found && key === null) {
          const where = { tileset: found.tileset.name };
          if (
            (matches(patching, found.tileset, changes, 0) && !hasOtherUses(patching, found, before)) ||
            patching.clash(where, "the patch removes it, and the map has changed it")
          )
            wanted.delete(entryOf(found));
        } else if (found) {
          if (oldKey !== null) change(patching, found.tileset, changes, false);
          wanted.set(entryOf(found), { key: key!, firstgid: firstgid ?? found.firstgid });
        } else if (oldKey === null) {
          const tileset = Object.assign(new Tileset(), { customTypes: map.customTypes });
          change(patching, tileset, changes, true);
          wanted.set(
            { tileset, firstgid: 0 },
            { key: key!, firstgid: firstgid ?? nextFreeGid(map.tilesets) },
          );
        } else if (key !== null)
          patching.report({ tileset: oldKey }, "the map has no such tileset, so its changes are left out");
      }),
    );
  } finally {
    map.ranges.isFrozen = false;
  }

  // A tileset with no tiles may start where the next one does.
  const order = [...wanted].toSorted(
    ([a, one], [b, other]) => one.firstgid - other.firstgid || a.tileset.idEnd - b.tileset.idEnd,
  );
  const old = map.tilesets;
  const list = patching.at(["tilesets"], () => {
    const spaced = spacedOut(
      order.map(([entry, { firstgid }]) =>
        firstgid === entry.firstgid ? entry : retain({ ...entry, firstgid }, retainedOf(entry)),
      ),
    );
    checkGidEnd(nextFreeGid(spaced));
    return spaced;
  });
  const renumber = renumbering({ tilesets: old }, firstgidsIn(old, list));
  if (list.length !== old.length || list.some((entry, index) => entry !== old[index])) {
    if (old.some(({ firstgid }) => renumber(firstgid) !== firstgid)) map.ranges.renumber(list);
    else map.ranges.replace(list);
  }

  const after = new TileNames(list, map.location);
  const named = new Set(delta.tilesets.map(({ key }) => key[1]));
  after.byKey.clear();
  order.forEach(([, place], index) => {
    // A tileset that the patch knows nothing of gives up a key that the patch uses.
    if (!("tileset" in place && named.has(place.key!))) after.byKey.set(place.key!, after.list[index]!);
  });
  return lookUp(patching, before, after, renumber);
}

function lookUp(
  patching: Patching,
  before: TileNames,
  after: TileNames,
  renumber: (gid: number) => number,
): TileLookup {
  const doubted = new Set<string | undefined>([undefined]);
  return {
    before(name: TileName) {
      const gid = before.gidOf(name, true);
      return gid && !String(name).startsWith("#") ? renumber(gid) : gid;
    },
    after(name: TileName) {
      const key = keyInName(name);
      const [first, second] = doubted.has(key) ? [] : after.find(key!);
      doubted.add(key);
      if (second)
        patching.report(
          { tileset: first!.tileset.name },
          "the map has more of this name than the patch knew, so its tiles are taken from the first",
        );
      return after.gidOf(name);
    },
  };
}

/** Whether a tileset has the values of one side. */
function matches(
  patching: Patching,
  tileset: Tileset,
  { values, tiles }: TilesetDelta,
  side: 0 | 1,
): boolean {
  return (
    patching.differing(tileset, "tileset", values, side).length === 0 &&
    [...tiles].every(
      ([id, changes]) => patching.differing(tileOf(tileset, Number(id)), "tile", changes, side).length === 0,
    )
  );
}

/** Whether more cells and objects show a tileset than the patch gives other tiles. */
function hasOtherUses({ map, delta }: Patching, entry: NamedTileset, { list }: TileNames): boolean {
  const isOwn = (name: unknown): number => Number(typeof name === "string" && keyInName(name) === entry.key);
  let count = 0;
  for (const layer of map.allLayers()) {
    if (layer.type === "object")
      for (const { gid } of layer.objects) count += Number(ownerOf(list, gid) === entry);
    if (layer.type === "tile" && !layer.marks)
      layer.forEach(
        (gid, col, row) => (count += Number(ownerOf(list, gid) === entry && isWithin(map.bounds, col, row))),
      );
  }
  for (const { values } of delta.objects.values()) count -= isOwn(values.get("gid")?.[0]);
  for (const area of [...delta.cells.values()].flat()) {
    const [before, after] = [unpackList(area, 0), unpackList(area, 1)];
    const owns = before.names.map(isOwn);
    before.cells.forEach((tile, at) => (count -= after.cells[at] === UNTOUCHED ? 0 : (owns[tile] ?? 0)));
  }
  return count > 0;
}

/** A tile's data, which for one that has none is made but not listed. */
function tileOf(tileset: Tileset, id: number): Tile {
  return tileset.tiles.get(id) ?? new Tile(tileset, id);
}

function change(patching: Patching, tileset: Tileset, { values, tiles }: TilesetDelta, isNew: boolean): void {
  const where = { tileset: tileset.name };
  const taken = isNew
    ? patching.initial(tileset, "tileset", values)
    : patching.accepted(tileset, "tileset", values, () => where);
  const take = (key: string): unknown => [taken.get(key), taken.delete(key)][0];
  const wasSheet = tileset.image !== undefined;
  take("firstgid");
  const recut = Object.keys(tileset.cut).filter((key) => taken.has(key));
  if (recut.length > 0) {
    const cut = { ...tileset.cut, ...Object.fromEntries(recut.map((key) => [key, take(key)])) } as TilesetCut;
    if (cut.image ? cut.tileWidth > 0 && cut.tileHeight > 0 : cut.columns === 0) tileset.recut(cut);
    else if (isNew)
      throw badArgument("A sheet needs a tileWidth and a tileHeight, and only a sheet has columns.");
    else
      patching.report({ ...where, field: "image" }, "it can't be cut as the patch says, and stays as it is");
  }
  if (taken.has("tileOrder")) setUnwatched(tileset, "tileOrder", take("tileOrder"));
  const location = taken.get("location") as string | undefined;
  if (location !== undefined && location !== tileset.ownFile?.location)
    setUnwatched(tileset, "ownFile", heldFile(location));
  patching.assign(tileset, taken);

  // From the last, so that a collection that shrinks finds its new end at once.
  for (const key of Array.from(tiles.keys(), Number).toSorted((a, b) => b - a)) {
    const changes = new Map(tiles.get(String(key)));
    const listed = changes.get("listed");
    changes.delete("listed");
    const at = { ...where, tile: key };
    if (!tileset.tiles.has(key)) {
      if (!tileset.image && !listed?.[1]) {
        if (!listed && !wasSheet)
          patching.report(at, "the tileset has no such tile, so its changes are left out");
        continue;
      }
      tileset.recut(tileset.cut, key, new Tile(tileset, key));
    }
    const tile = tileset.record(key);
    patching.assign(
      tile,
      patching.accepted(tile, "tile", changes, () => at),
    );
    if (!tileset.image && listed && !listed[1]) tileset.recut(tileset.cut, key);
  }
  if (wasSheet && !tileset.image)
    for (const id of Array.from(tileset.tiles.keys()))
      if (!tiles.get(String(id))?.get("listed")?.[1]) tileset.recut(tileset.cut, id);
}
