// Each version of a file is read where it lay, with the tilesets and images of its own commit.

import path from "node:path";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { type MergeConflict, sentence } from "../edit/compare/findings.ts";
import { cutOf } from "../edit/compare/sheets.ts";
import { EDITORS, otherThan, type Side, SIDES } from "../edit/compare/versions.ts";
import type { Platform } from "../io/platform.ts";
import { isInside } from "../node/find-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { platformAt } from "./git-files.ts";
import { History, type GitLocation } from "./git-history.ts";
import { locationIn, moveFilesOf, movesBetween } from "./git-moves.ts";
import { askGit, nameIn } from "./git.ts";
import { isAbsent } from "./version-argument.ts";

/** The three maps of a merge. Where both sides added the file, there is no base. */
export interface OpenVersions {
  base: TileMap | undefined;
  ours: TileMap;
  theirs: TileMap;
  /** What could not be told for certain of how they are to be read. */
  doubts: MergeConflict[];
}

/** Loads a copy of a file as if it lay at a location. */
export type Opener = (file: string, location: string | undefined, platform: Platform) => Promise<TileMap>;

/** Loads three copies of the file at `location`, which may be in a repository. */
export async function openCopies(
  files: Record<Side, string>,
  location: string | undefined,
  open: Opener,
): Promise<OpenVersions> {
  const sides = (await isAbsent(files.base)) ? EDITORS : SIDES;
  const maps: Partial<Record<Side, TileMap>> = {};
  const doubts: MergeConflict[] = [];
  const result = (): OpenVersions => ({ base: maps.base, ours: maps.ours!, theirs: maps.theirs!, doubts });
  const top = location && askGit(["rev-parse", "--show-toplevel"]);
  if (!top || !isInside(top, location)) {
    for (const side of sides) maps[side] = await open(files[side], location, nodePlatform);
    return result();
  }

  const name = nameIn(top, location);
  const history = new History(top, name, { ...files, base: sides === SIDES ? files.base : undefined });
  const origins = history.origins();
  for (const side of sides) {
    const unread = new Set<string>();
    const openAt = (origin: GitLocation): Promise<TileMap> =>
      open(files[side], locationIn(top, origin.name), platformAt(top, origin.commit, unread));
    let candidates = await thoseThatRecut(origins[side], openAt);
    if (candidates.length === 0) {
      const sheets = tilesetsOf(await openAt({ commit: undefined, name }))
        .flatMap(filesThatCut)
        .filter((file) => isInside(top, file));
      const names = sheets.map((file) => nameIn(top, file));
      origins[side] = history.holders(side, names);
      candidates = origins[side].length > 0 ? origins[side] : history.everywhere(names);
      if (side === "theirs" && origins[side].length === 0)
        for (const file of sheets) if (history.isPatched(nameIn(top, file))) unread.add(file);
    }
    const map = (maps[side] = await openAt(candidates[0]!));
    const doubtful = new Set<Tileset>();
    for (const origin of candidates.slice(1))
      for (const tileset of cutOtherwise(map, await openAt(origin)).keys()) doubtful.add(tileset);
    for (const tileset of tilesetsOf(map))
      if (doubtful.has(tileset) || filesThatCut(tileset).some((file) => unread.has(file)))
        doubts.push(
          doubt(
            { tileset: tileset.name },
            `which version of its sheet ${side} was made with. Look at its tiles`,
          ),
        );
    if (new Set(candidates.map((origin) => path.dirname(origin.name))).size > 1)
      doubts.push(doubt({}, `which folder ${side} was in. Look at its paths`));
  }

  for (const side of maps.base ? EDITORS : []) {
    const move = movesBetween(top, origins.base[0], origins[side][0]);
    for (const map of [maps.base!, maps[otherThan(side)]!]) moveFilesOf(map, move);
  }
  for (const side of sides) maps[side]!.location = location;
  return result();
}

/** A merge of some commits has the sheets of whichever has cut them anew since their fork. */
async function thoseThatRecut(
  origins: GitLocation[],
  openAt: (origin: GitLocation) => Promise<TileMap>,
): Promise<GitLocation[]> {
  const kept: GitLocation[] = [];
  for (const origin of origins) {
    const { fork, name } = origin;
    if (!fork || cutOtherwise(await openAt(origin), await openAt({ commit: fork, name })).size > 0)
      kept.push(origin);
  }
  return kept.length > 0 ? kept : origins;
}

/** The tilesets of a map that are cut otherwise in a second load of its file, each with its counterpart there. */
export function cutOtherwise(map: TileMap, again: TileMap): Map<Tileset, Tileset> {
  const others = tilesetsOf(again);
  return new Map(
    tilesetsOf(map).flatMap((tileset, index) => {
      const [own, other] = [tileset, others[index]].map((each) => each && cutOf(each));
      return other && own !== other ? [[tileset, others[index]!]] : [];
    }),
  );
}

function tilesetsOf({ tilesets }: TileMap): Tileset[] {
  return tilesets.map(({ tileset }) => tileset);
}

/** The other files on which the ids of a tileset's tiles depend. */
function filesThatCut({ ownFile, image }: Tileset): string[] {
  return [
    ownFile?.state === "held" ? undefined : ownFile?.location,
    image?.stated?.width ? undefined : image?.location,
  ].filter((file) => file !== undefined);
}

function doubt(where: { tileset?: string }, what: string): MergeConflict {
  return { ...where, message: sentence(where, `git does not tell ${what}`) };
}
