import type { AnimationFrame } from "../../core/animation.ts";
import type { Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import { Tileset } from "../../core/tileset.ts";
import { sameImage } from "../same.ts";
import { withVersion } from "../take-origin.ts";
import { assignValues, setValue, STORAGE, type Values, valuesOf } from "../values.ts";
import { type Referee, sameValues } from "./referee.ts";
import { isCutAlike } from "./sheets.ts";
import { sameTileset, tileIdsOf, TilesetValues } from "./tileset-values.ts";
import { anyOf, decide, mapVersions, type Side, SIDES, type Versions } from "./versions.ts";

/** The values that say how a sheet is cut. */
const CUT = ["columns", "rows", "imageWidth", "tileWidth", "tileHeight", "margin", "spacing"];
/** What a file says of that. */
const STATED = [`${STORAGE}columns`, `${STORAGE}tilecount`];

/** Merges the versions of one tileset. Its tiles keep their columns and rows. */
export function mergeTileset(
  { base, ours = base, theirs = base }: Versions<Tileset>,
  referee: Referee,
): Tileset {
  if (!ours || !theirs) return (ours ?? theirs)!;
  const all = { base, ours, theirs };
  const where = { tileset: ours.name };
  const inOneFile = isOneFile(all);
  if (inOneFile && [ours, theirs].some(isMissing)) return isMissing(ours) ? theirs : ours;
  const side = decide(all, isSameUse);
  if (side) return all[side]!;

  const own = mapVersions(all, (tileset) => new TilesetValues(tileset).own);
  const cutter =
    decide(own, (a, b) => CUT.every((key) => a?.get(key) === b?.get(key))) ??
    referee.clash(
      { ...where, field: "image" },
      "both sides changed the size of its sheet, or how that is cut",
    );
  if (inOneFile) return all[cutter]!;
  if (ours.location !== theirs.location)
    return all[referee.clash(where, "both sides changed it, and one has it in a file of its own")]!;
  if (!isCutAlike(ours, theirs)) {
    referee.clash(where, "one side cut it into other tiles, and the other changed it");
    return all[cutter]!;
  }
  return mergeContents(all, all[cutter]!, referee);
}

/** `model` is the version whose cut the result has. */
function mergeContents(all: Versions<Tileset>, model: Tileset, referee: Referee): Tileset {
  const where = { tileset: all.ours!.name };
  const contents = mapVersions(all, (tileset) => new TilesetValues(tileset, model));
  const without = (values: Values): Values =>
    new Map([...values].filter(([key]) => !CUT.includes(key) && !STATED.includes(key)));
  const values = referee.values(
    where,
    mapVersions(contents, ({ own }) => without(own)),
  );
  const chosen = values.get("image") as MapImage | undefined;
  // Each version states the size that the one image had in its day.
  const image = sameImage(chosen, model.image) ? model.image : chosen;
  const { tileWidth, tileHeight, margin, spacing, columns } = model;
  const merged = assignValues(
    new Tileset({ tileWidth, tileHeight, margin, spacing, columns, image }),
    values,
  );
  for (const key of STATED) setValue(merged, key, valuesOf(model).get(key));
  Object.assign(merged, {
    customTypes: model.customTypes,
    location: model.location,
    ownFile: withVersion(all.ours!.ownFile, all.theirs?.ownFile),
  });
  merged.tileOrder =
    contents[
      decide(mapVersions(contents, ({ tileOrder }) => String(tileOrder))) ?? referee.winner
    ]!.tileOrder;

  for (const tile of tileIdsOf(contents.base, contents.ours, contents.theirs)) {
    const versions = mapVersions(contents, (each) => each.tile(tile));
    const isChanged = (side: Side): boolean =>
      versions[side] !== undefined && !(versions.base && sameValues(versions.base, versions[side]));
    if (tile < 0) {
      if (isChanged("ours") || isChanged("theirs"))
        referee.clash(
          { ...where, tile: -1 - tile },
          "one side changed it, and the other cut it off the sheet",
        );
    } else if (referee.keeps({ ...where, tile }, versions, isChanged)) {
      const own = referee.values({ ...where, tile }, versions);
      if ((own.get("animation") as AnimationFrame[] | undefined)?.some((frame) => frame.tile < 0)) {
        referee.clash(
          { ...where, tile, field: "animation" },
          "the other side cut one of its frames off the sheet",
        );
        own.delete("animation");
      }
      if (!image && own.get("image"))
        merged.addTile(own.get("image") as MapImage, {
          id: tile,
          rect: own.get("imageRect") as Rect | undefined,
        });
      assignValues(merged.record(tile), own);
    }
  }
  merged.tileOrder &&= merged.tileOrder.filter((id) => image || merged.has(id));
  return merged;
}

function isMissing({ ownFile }: Tileset): boolean {
  return ownFile?.state === "missing";
}

/** Whether all versions are as they were read from one file. That file is merged apart. */
export function isOneFile(tilesets: Versions<Tileset>): boolean {
  const { location } = anyOf(tilesets);
  return SIDES.every((side) => {
    const { ownFile, dataRevision } = tilesets[side] ?? anyOf(tilesets);
    return (
      ownFile && ownFile.state !== "held" && ownFile.location === location && dataRevision <= ownFile.revision
    );
  });
}

/** In a copy of a project, a tileset's file is elsewhere and yet the same. */
export function isSameUse(a: Tileset | undefined, b: Tileset | undefined): boolean {
  const [first, second] = [a, b].map((tileset) => tileset?.location?.split("/").at(-1));
  return first === second && sameTileset(a, b) && String(a?.tileOrder) === String(b?.tileOrder);
}
