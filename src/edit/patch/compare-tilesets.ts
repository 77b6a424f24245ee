import type { Tileset } from "../../core/tileset.ts";
import { Pairing, SAME_TILESET } from "../compare/pairing.ts";
import type { GidChanges } from "./compare-cells.ts";
import { compareValues } from "./compare-values.ts";
import type { Pair, TilesetDelta, ValueChanges } from "./patch.ts";
import type { Snapshot } from "./snapshot.ts";
import { keyChangesOf, type NamedTileset } from "./tile-names.ts";

/** How the tilesets of two snapshots differ, and what that does to gids. */
export function compareTilesets(snapshots: Pair<Snapshot>): GidChanges & { tilesets: TilesetDelta[] } {
  const [before, after] = [snapshots[0].names.list, snapshots[1].names.list];
  const pairs = pairUp(snapshots);
  const paired = new Set(pairs.values());
  const tilesets = [
    ...before.map((entry) => compareTileset(snapshots, [entry, pairs.get(entry)])),
    ...after
      .filter((entry) => !paired.has(entry))
      .map((entry) => compareTileset(snapshots, [undefined, entry])),
  ].filter(({ key, values, tiles }) => key[0] !== key[1] || values.size + tiles.size > 0);

  const stays = (entry: NamedTileset, other: NamedTileset | undefined): boolean =>
    other !== undefined &&
    pairs.get(entry) === other &&
    entry.firstgid === other.firstgid &&
    entry.columns === other.columns;
  let kept = 0;
  while (kept < before.length && stays(before[kept]!, after[kept])) kept++;
  const firstMoved = Math.min(before[kept]?.firstgid ?? Infinity, after[kept]?.firstgid ?? Infinity);
  return { tilesets, keys: keyChangesOf(tilesets), firstMoved };
}

/** Within one map a tileset is itself. Between two, it is known by its file, its image or its name. */
function pairUp([before, after]: Pair<Snapshot>): Map<NamedTileset, NamedTileset> {
  const numbers = new Map<Tileset, number>(before.names.list.map(({ tileset }, index) => [tileset, index]));
  const pairing = new Pairing(before.names.list, after.names.list).all(({ tileset }) => [
    numbers.get(tileset),
  ]);
  if (before.map !== after.map)
    pairing
      .all(...SAME_TILESET)
      .sole(({ tileset: { location, image } }) => [location ? undefined : (image?.location ?? image?.source)])
      .all(
        ({ key, tileset }) => [key, ...sortOf(tileset)],
        ({ tileset }) => [tileset.name, ...sortOf(tileset)],
      );
  return pairing.pairs;
}

function sortOf({ image, location }: Tileset): unknown[] {
  return [!image, location?.split("/").at(-1) ?? ""];
}

function compareTileset(snapshots: Pair<Snapshot>, entries: Pair<NamedTileset | undefined>): TilesetDelta {
  const [before] = snapshots;
  const [first, second] = entries;
  const tileset = first?.tileset;
  const isWhole = tileset !== second?.tileset || before.whole.has(tileset!);
  const both = <T>(read: (snapshot: Snapshot, own: Tileset) => T): Pair<T | undefined> => [
    first && read(snapshots[0], first.tileset),
    second && read(snapshots[1], second.tileset),
  ];
  const values: ValueChanges =
    isWhole || before.values.has(tileset!)
      ? compareValues(
          snapshots,
          "tileset",
          both((snapshot, own) => snapshot.valuesOf(own)),
        )
      : new Map();
  if (first?.firstgid !== second?.firstgid)
    values.set("firstgid", [first?.firstgid ?? null, second?.firstgid ?? null]);

  const ids = new Set(tileset && before.tiles.get(tileset)?.keys());
  if (isWhole) for (const entry of entries) for (const id of entry?.tileset.tiles.keys() ?? []) ids.add(id);
  const tiles = new Map<string, ValueChanges>();
  for (const id of ids) {
    const changes = compareValues(
      snapshots,
      "tile",
      both((snapshot, own) => snapshot.tileOf(own, id)),
    );
    if (changes.size > 0) tiles.set(String(id), changes);
  }
  return { key: [first?.key ?? null, second?.key ?? null], values, tiles };
}
