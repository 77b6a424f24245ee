import { retain } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { tileUse } from "../../core/tile-use.ts";
import type { Tileset } from "../../core/tileset.ts";
import { type MapTileset, ownerOf } from "../../core/tileset-list.ts";
import { nameOf, STORAGE } from "../values.ts";
import { isOneFile, isSameUse, mergeTileset } from "./merge-tileset.ts";
import { Numbering } from "./numbering.ts";
import { Pairing, pairTilesets, SAME_TILESET } from "./pairing.ts";
import { type Referee, sameValues } from "./referee.ts";
import { referenceValues } from "./tileset-values.ts";
import { Lineup, mapVersions, type Side, SIDES, type Versions } from "./versions.ts";

/** The tilesets of a merge. They are merged and numbered first, and which of them stay is known last. */
export class TilesetMerge {
  readonly numbering: Numbering;
  readonly #referee: Referee;

  constructor(maps: Record<Side, TileMap>, referee: Referee) {
    const { base, ours, theirs } = maps;
    const { all } = new Lineup(
      { base: base.tilesets, ours: ours.tilesets, theirs: theirs.tilesets },
      (side) => pairTilesets(base, maps[side]),
      (a, b) => new Pairing(a, b).all(...SAME_TILESET).pairs,
    );
    this.#referee = referee;
    const plans = all.map((versions) => ({ versions, tileset: mergeTileset(tilesetsOf(versions), referee) }));
    const oursIsUnchanged = all.every((set) => set.base?.firstgid === set.ours?.firstgid);
    this.numbering = new Numbering(maps, plans, oursIsUnchanged ? "theirs" : "ours");
  }

  /** Gives the merged map, which has all its layers, its tilesets. */
  addTo(map: TileMap): void {
    const { entries } = this.numbering;
    const referee = this.#referee;
    const used = tileUse({ tilesets: entries }, map.allLayers());
    for (const entry of entries) {
      const { versions, tileset, firstgid } = entry;
      const where = { tileset: tileset.name };
      const references = mapVersions(versions, referenceValues);
      const isChanged = (side: Side): boolean =>
        !(isOneFile(tilesetsOf(versions)) || isSameUse(versions.base!.tileset, versions[side]!.tileset)) ||
        !sameValues(references.base!, references[side]!);
      // One that only came with a template is in no file, and comes and goes with its instances.
      const isListed = SIDES.some(
        (side) => references[side] && !references[side].get(`${STORAGE}fortemplates`),
      );
      if (!isListed && !used.has(entry) && !(versions.ours && versions.theirs)) continue;
      if (isListed && !referee.keeps(where, versions, isChanged)) {
        if (!used.has(entry)) continue;
        referee.clash(where, "one side removed it and the other uses it, so it is kept");
      }
      map.addTileset(tileset, firstgid);
      const reference = [...referee.values(where, references)].filter(([, value]) => value !== undefined);
      retain(
        ownerOf(map.tilesets, firstgid)!,
        Object.fromEntries(reference.map(([key, value]) => [nameOf(key), value])),
      );
    }
  }
}

function tilesetsOf(versions: Versions<MapTileset>): Versions<Tileset> {
  return mapVersions(versions, ({ tileset }) => tileset);
}
