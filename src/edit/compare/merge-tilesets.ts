import type { Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import { retain, retainedOf } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import { tileUse } from "../tile-mapping.ts";
import { assignValues, differingKeys, valuesOf } from "../values.ts";
import { type Numbering, numberTilesets } from "./numbering.ts";
import { pair, pairTilesets, SAME_TILESET } from "./pairing.ts";
import type { Referee } from "./referee.ts";
import { sameTileset, tileIdsOf, tileValues } from "./tileset-values.ts";
import { anyOf, decide, Lineup, mapVersions, type Side, type Versions } from "./versions.ts";

/** The tilesets of a merge. Their numbering comes first, and which of them stay is known last. */
export class TilesetMerge {
  readonly numbering: Numbering;
  readonly #referee: Referee;

  constructor(maps: Record<Side, TileMap>, referee: Referee) {
    const { base, ours, theirs } = maps;
    const { all } = new Lineup(
      { base: base.tilesets, ours: ours.tilesets, theirs: theirs.tilesets },
      (side) => pairTilesets(base, maps[side]),
      (a, b) => pair(a, b, ...SAME_TILESET),
    );
    const oursIsUnchanged = all.every((set) => set.base?.firstgid === set.ours?.firstgid);
    this.numbering = numberTilesets(maps, all, oursIsUnchanged ? "theirs" : "ours");
    this.#referee = referee;
  }

  /** Gives the merged map, which has all its layers, its tilesets. One that a side removed stays if the other uses it. */
  addTo(map: TileMap): void {
    const entries = Array.from(this.numbering.firstgids, ([set, firstgid]) => ({
      set,
      firstgid,
      tileset: anyOf(set).tileset,
    }));
    const used = tileUse({ tilesets: entries }, map.allLayers());
    for (const entry of entries) {
      const { set, firstgid } = entry;
      const tilesets = mapVersions<MapTileset, Tileset>(set, ({ tileset }) => tileset);
      const where = { tileset: entry.tileset.name };
      if (
        !used.has(entry) &&
        !this.#referee.keeps(where, set, (side) => !isSameUse(tilesets.base, tilesets[side]))
      )
        continue;
      map.addTileset(this.#merge(tilesets), firstgid);
      retain(ownerOf(map.tilesets, firstgid)!, retainedOf(anyOf(set)));
    }
  }

  #merge({ base, ours = base, theirs = base }: Versions<Tileset>): Tileset {
    if (!ours || !theirs) return (ours ?? theirs)!;
    const all = { base, ours, theirs };
    const where = { tileset: ours.name };
    const referee = this.#referee;
    const side = decide(all, isSameUse);
    if (side) return all[side]!;
    if (ours.location !== undefined || theirs.location !== undefined)
      return all[referee.clash(where, "both sides changed it, and one has it in a file of its own")]!;

    const values = referee.values(
      where,
      mapVersions(all, (tileset) => valuesOf(tileset)),
    );
    const { tileWidth, tileHeight, margin, spacing, columns, image } = Object.fromEntries(
      values,
    ) as unknown as Tileset;
    const merged = assignValues(
      new Tileset({ tileWidth, tileHeight, margin, spacing, columns, image }),
      values,
    );
    merged.customTypes = ours.customTypes;
    merged.tileOrder =
      all[decide(mapVersions(all, ({ tileOrder }) => String(tileOrder))) ?? referee.winner]!.tileOrder;
    for (const tile of tileIdsOf(base, ours, theirs)) {
      const versions = mapVersions(all, (tileset) => tileValues(tileset, tile));
      if (
        !referee.keeps(
          { ...where, tile },
          versions,
          (each) => differingKeys(versions.base!, versions[each]!).length > 0,
        )
      )
        continue;
      const own = referee.values({ ...where, tile }, versions);
      if (!image && own.get("image"))
        merged.addTile(own.get("image") as MapImage, {
          id: tile,
          rect: own.get("imageRect") as Rect | undefined,
        });
      assignValues(merged.record(tile), own);
    }
    return merged;
  }
}

/** A tileset's own file is merged apart, as text. */
function isSameUse(a: Tileset | undefined, b: Tileset | undefined): boolean {
  const [first, second] = [a, b].map((tileset) =>
    tileset?.ownFile?.state === "held" ? undefined : tileset?.location,
  );
  if (first !== undefined && first === second) return true;
  return first?.split("/").at(-1) === second?.split("/").at(-1) && sameTileset(a, b);
}
