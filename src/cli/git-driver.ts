// What git runs once `setup-git` has configured it.

import type { Command } from "commander";
import type { TileMap } from "../core/tile-map.ts";
import { diffMaps } from "../edit/compare/diff.ts";
import type { MapDifference, MergeConflict } from "../edit/compare/findings.ts";
import { listMap } from "../edit/compare/listing.ts";
import { mergeMaps } from "../edit/compare/merge.ts";
import { isResized } from "../edit/compare/shift.ts";
import { parseJson } from "../formats/source.ts";
import { CONFLICTS_STATUS } from "./git.ts";
import { openVersions, reportConflicts, writeMerged } from "./merge.ts";
import { openAlone } from "./version-argument.ts";

/** The property in which a merge of two ancestors lists its conflicts. Only git's temporary copy ever has it. */
const DISPUTES = "tilewright:disputes";

/** `tilewright git-merge`. */
export function addGitMergeCommand(program: Command): void {
  const command = program
    .command("git-merge", { hidden: true })
    .arguments("<base> <ours> <theirs>")
    .requiredOption("--path <file>")
    .option("--ancestors", "the result is the base of another merge");
  command.action(
    async (base: string, ours: string, theirs: string, flags: { path: string; ancestors?: boolean }) => {
      const maps = await openVersions({ base, ours, theirs }, flags);
      const disputes = [maps.base, maps.ours, maps.theirs].flatMap(takeDisputes);
      const { map, conflicts } = mergeMaps(maps.base, maps.ours, maps.theirs);
      conflicts.unshift(...maps.doubts);
      if (flags.ancestors && disputes.length + conflicts.length > 0)
        map.properties.set(DISPUTES, JSON.stringify([...disputes, ...conflicts]));
      await writeMerged(command, map, ours, flags);
      if (flags.ancestors) return;
      if (reportConflicts([...conflicts, ...stillOpen(disputes, maps)], flags.path, "ours"))
        process.exitCode = CONFLICTS_STATUS;
    },
  );
}

/** `tilewright git-text`. */
export function addGitTextCommand(program: Command): void {
  program
    .command("git-text", { hidden: true })
    .argument("<map>")
    .action(async (file: string) => {
      process.stdout.write(`${listMap(await openAlone(file)).join("\n")}\n`);
    });
}

function takeDisputes(map: TileMap | undefined): MergeConflict[] {
  const text = map?.properties.get(DISPUTES);
  const list = typeof text === "string" && parseJson(text);
  if (!Array.isArray(list)) return [];
  map!.properties.delete(DISPUTES);
  return list as MergeConflict[];
}

/**
 * Where the ancestors of a criss-cross merge conflict, the base has the value of one of them, so a side that chose that
 * one would seem to have changed nothing. Such a place is settled only if both sides now agree on it.
 */
function stillOpen(
  disputes: readonly MergeConflict[],
  { base, ours, theirs }: { base: TileMap | undefined; ours: TileMap; theirs: TileMap },
): MergeConflict[] {
  if (!base || disputes.length === 0) return [];
  const differences = diffMaps(ours, theirs);
  // If layers have been renamed or moved, or the map resized, a dispute no longer says where it is.
  const hasMoved =
    [ours, theirs].some((map) => isResized(base, map)) ||
    [...diffMaps(base, ours), ...diffMaps(base, theirs)].some(
      ({ object, field }) => object === undefined && (field === "name" || field === "parent"),
    );
  return disputes
    .filter((dispute) => hasMoved || differences.some((difference) => touches(difference, dispute)))
    .map((dispute) => ({
      ...dispute,
      message: `${dispute.message}, in an earlier merge that the two branches settled apart`,
    }));
}

function touches(difference: MapDifference, { layer, property, cells, object }: MergeConflict): boolean {
  if (!cells) return !difference.cells || (object === undefined && property === undefined);
  if (difference.layer !== layer) return false;
  if (!difference.cells) return difference.field === undefined && difference.property === undefined;
  const runsByRow = new Map<number, (typeof cells)[number][]>();
  for (const run of cells) if (!runsByRow.get(run.row)?.push(run)) runsByRow.set(run.row, [run]);
  return difference.cells.some(({ col, row, width }) =>
    runsByRow.get(row)?.some((run) => run.col < col + width && col < run.col + run.width),
  );
}
