// Git runs no driver for a file that only one side changed. So a hook looks at those, once the rest is merged.

import type { Command } from "commander";
import path from "node:path";
import { quote, TilewrightError } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { tileUse } from "../core/tile-use.ts";
import { cutOf, isCutAlike, sheetOf } from "../edit/compare/sheets.ts";
import { sameTileset } from "../edit/compare/tileset-values.ts";
import { kindOfBytes } from "../formats/kind/by-bytes.ts";
import { kindsByName } from "../formats/kind/by-name.ts";
import { loadMapOn } from "../io/load.ts";
import type { Platform } from "../io/platform.ts";
import { platformAt } from "./git-files.ts";
import { mergedHeads } from "./git-history.ts";
import { locationIn } from "./git-moves.ts";
import { openTileset } from "./git-tileset.ts";
import { cutOtherwise } from "./git-versions.ts";
import { askGit, changedFiles, CONFLICTS_STATUS, git, readState, TILESET_DRIVER } from "./git.ts";
import { printable, say } from "./terminal.ts";

/** `tilewright git-check`. */
export function addGitCheckCommand(program: Command): void {
  program.command("git-check", { hidden: true }).action(async () => {
    const top = String(git(["rev-parse", "--show-toplevel"])).replace(/\n$/, "");
    const heads = mergedHeads();
    const rebased = ["onto", "orig-head"].map(
      (name) => readState(top, `rebase-merge/${name}`) || readState(top, `rebase-apply/${name}`),
    );
    const sides = heads.length > 0 ? ["HEAD", ...heads] : rebased;
    const base = askGit(["merge-base", ...sides], top);
    if (!base) return;
    const merged = String(git(["write-tree"], top)).trim();
    let count = 0;
    for (const side of sides) {
      for await (const line of findStranded(top, { base, side, merged })) {
        console.log(printable(`conflict: ${line}`));
        count++;
      }
    }
    if (count === 0) return;
    say(
      'Such a file now shows the wrong tiles. For how to mend it, see "A sheet that was widened" in docs/teams.md.',
    );
    process.exitCode = CONFLICTS_STATUS;
  });
}

/** Describes each map or template that is as one side wrote it, and whose tiles the merged sheets number otherwise. */
async function* findStranded(
  top: string,
  { base, side, merged }: Record<"base" | "side" | "merged", string>,
): AsyncGenerator<string> {
  const others = changedFiles(top, side, merged);
  const maySheetsDiffer = others.some(
    ({ name, before }) => before && kindsByName(name).some((kind) => kind === "image" || kind === "tileset"),
  );
  if (!maySheetsDiffer) return;
  const [then, now] = [side, merged].map((tree) => platformAt(top, tree, new Set()));
  const mergedBlobs = new Map(others.map(({ name, after }) => [name, after]));
  for (const { name, before, after } of changedFiles(top, base, side)) {
    const blobs = [before, after, mergedBlobs.get(name)].filter((blob) => blob !== undefined);
    if (blobs.length === 3 && (await wasMisplaced(top, name, blobs, then!)))
      yield `${name}: its sheet was cut anew, and its tiles' data was merged as text. Run tilewright setup-git, and merge again`;
    const isMapOrTemplate = kindsByName(name).some((kind) => kind === "map" || kind === "template");
    if (!after || mergedBlobs.has(name) || !isMapOrTemplate) continue;
    const map = await open(locationIn(top, name), then!);
    const again = map && (await open(locationIn(top, name), now!));
    if (!again) continue;
    const recut = cutOtherwise(map, again);
    for (const [{ tileset }, idEnd] of tileUse(map, map.allLayers())) {
      const other = recut.get(tileset);
      const [from, to] = [tileset, other].map((each) => each && sheetOf(each)?.columns);
      if (!from || !to) continue;
      const sheet = `${name}: tileset ${quote(tileset.name)}`;
      if (!isCutAlike(tileset, other!))
        yield `${sheet} is now cut into other tiles than this file was made with`;
      else if (from !== to && idEnd > Math.min(from, to))
        yield `${sheet} now has ${to} columns, and this file was made with ${from}`;
    }
  }
}

/**
 * Whether a tileset that `setup-git` has yet to list was cut anew under a side's data. `blobs` are its versions: the
 * base's, that side's and the merged one.
 */
async function wasMisplaced(
  top: string,
  name: string,
  blobs: readonly string[],
  platform: Platform,
): Promise<boolean> {
  if (!kindsByName(name).includes("tileset")) return false;
  if (askGit(["check-attr", "merge", "--", name], top)?.endsWith(TILESET_DRIVER)) return false;
  const versions = blobs.map((blob) => git(["cat-file", "blob", blob], top));
  if (versions.some((bytes) => kindOfBytes(bytes) !== "tileset")) return false;
  const maps = await Promise.all(
    versions.map((bytes) => openTileset(bytes, locationIn(top, name), platform)),
  );
  const [base, own, merged] = maps.map(({ tilesets }) => tilesets[0]!.tileset);
  return (
    cutOf(own!) !== cutOf(merged!) && !sameTileset(base, own) && own!.tiles.size + own!.wangSets.length > 0
  );
}

/** Loads a map, or a template as the only object of one. Undefined if the file is neither. */
async function open(location: string, platform: Platform): Promise<TileMap | undefined> {
  const layers = [{ type: "objectgroup", objects: [{ template: `./${path.basename(location)}` }] }];
  const holder = { type: "map", infinite: true, tilewidth: 1, tileheight: 1, layers };
  const options = { location, lenient: true, links: false, decodeImages: false, onWarning: () => undefined };
  for (const source of [location, holder]) {
    try {
      return await loadMapOn(platform, source, options);
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
    }
  }
  return undefined;
}
