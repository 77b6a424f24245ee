import * as v from "valibot";
import { badArgument, checkKeys, quote, TilewrightError } from "../../core/errors.ts";
import { DEFAULT_LIMITS, type Limits, overLimit } from "../../core/limits.ts";
import { isWorld } from "../../world/is-world.ts";
import type { World } from "../../world/world.ts";
import { applyPatch, type ApplyPatchOptions } from "../patch/apply.ts";
import { patchSince } from "../patch/between.ts";
import { invertPatch } from "../patch/invert.ts";
import { isEmptyPatch, type Patch } from "../patch/patch.ts";
import { readPatch } from "../patch/read-patch.ts";
import { anyRecord } from "../patch/value-schemas.ts";
import type { Journal } from "./journal.ts";
import type { Account, Ledger, Replay } from "./ledger.ts";

/**
 * All the edits to a world, as plain JSON. A key that is not listed here is an error. docs/patch-format.md specifies
 * the patches.
 */
export interface WorldEdits {
  /** The version of the format: 1. */
  readonly worldEdits: number;
  /**
   * A patch for each edited map, from the map as its file or generator gives it. A patch for a map that the world lacks
   * is reported, kept and saved again. The keys are:
   * - For a Tiled map, its path as the world writes it. Later entries with the same path add `@x,y`.
   * - For an LDtk level, its iid.
   * - For a generated piece, its column and row among the pieces, such as `3,-2`.
   */
  readonly maps: Readonly<Record<string, Patch>>;
  /**
   * A patch for each edited shared tileset, made on an infinite map that has only that tileset. The key is its file's
   * path from the world's file, or else its name. In a generated world it is the name, and later tilesets of that name
   * add `@` and their index in `tilesets`.
   */
  readonly tilesets?: Readonly<Record<string, Patch>>;
}

/** How to restore a world's edits. Each option means what it does for `applyPatch`, but `limits.fileBytes` counts for all. */
export type RestoreEditsOptions = Pick<ApplyPatchOptions, "prefer" | "limits" | "findImage">;

const VERSION = 1;

/**
 * Gives every edit to a world's maps, loaded or not, and to their shared tilesets. It throws `lossy` if a cell has been
 * given data that JSON can't hold, or if a generator's data of that kind has been changed or set again. Call `setData`
 * after a change to a private field, or within another instance. It leaves out edits to templates. Edits made by a `load`
 * listener are saved like any other.
 *
 * @example localStorage.setItem("save", JSON.stringify(saveEdits(world)));
 */
export function saveEdits(world: World): WorldEdits {
  const ledger = ledgerOf("saveEdits", world);
  ledger.settle();
  const tilesets = patchesOf(ledger.tilesets);
  return {
    worldEdits: VERSION,
    maps: Object.fromEntries(patchesOf(ledger.maps)),
    ...(tilesets.length > 0 && { tilesets: Object.fromEntries(tilesets) }),
  };
}

/**
 * Puts saved edits in place of those that a world's maps have. They may come from anyone: all are checked first, and if
 * it throws, the world is as it was. Each map gets its edits as it loads, and the world's `onWarning` hears what no
 * longer fits. Maps that are loaded are loaded afresh, and the promise resolves when they are back. Shared tilesets go
 * back to the save too, so change them after this call if every game needs the change.
 *
 * Edits that don't fit a map are saved again until that map is next edited. A save of a generated world whose pieces had
 * another size throws `conflict`.
 *
 * @example await restoreEdits(world, JSON.parse(localStorage.getItem("save")!));
 */
export function restoreEdits(
  world: World,
  edits: WorldEdits,
  options: RestoreEditsOptions = {},
): Promise<void> {
  const ledger = ledgerOf("restoreEdits", world);
  checkKeys("restoreEdits", options, ["prefer", "limits", "findImage"]);
  // Wrong options should fail here, and not when a map comes.
  applyPatch(world.grid, { v: 1 }, options);
  const given = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
  const parts = readEdits(edits, { ...DEFAULT_LIMITS, ...Object.fromEntries(given) });
  const strangers = world.strangersAmong([...parts.maps.keys()]);
  checkPieceSize(ledger, edits, new Set(strangers));
  if (strangers.length > 0) {
    const more = strangers.length > 1 ? `, nor ${strangers.length - 1} more that have edits` : "";
    ledger.warn(new TilewrightError("conflict", `The world has no map ${quote(strangers[0])}${more}.`));
  }
  return world.reload(() => {
    ledger.replay = (journal, text) => replayOn(journal, text, options);
    for (const journal of ledger.tilesets.journals.values()) revert(journal);
    for (const part of ["maps", "tilesets"] as const) {
      ledger[part].stored.clear();
      ledger[part].reported.clear();
      for (const [key, text] of parts[part]) ledger[part].stored.set(key, text);
    }
    ledger.replayTilesets();
  });
}

/** Applies a stored patch to a journal's map, and gives what did not fit. */
export function replayOn(journal: Journal, text: string, options?: RestoreEditsOptions): ReturnType<Replay> {
  const { conflicts } = applyPatch(journal.map, JSON.parse(text) as Patch, options);
  journal.replayed = { text, result: JSON.stringify(changesIn(journal, () => {})) };
  return conflicts;
}

/**
 * The patch to store for a journal's map, if any. Until the map is edited again that is the one which was applied to it,
 * since what did not fit may fit another version.
 */
export function patchOf(journal: Journal, onLoss: (error: TilewrightError) => void): Patch | undefined {
  const { replayed } = journal;
  const patch = changesIn(journal, onLoss);
  return replayed && replayed.result === JSON.stringify(patch) ? (JSON.parse(replayed.text) as Patch) : patch;
}

/** The patch from the start of a journal until now, if anything differs. */
function changesIn({ before, map }: Journal, onLoss: (error: TilewrightError) => void): Patch | undefined {
  const patch = before && patchSince(before, map, onLoss);
  return patch && !isEmptyPatch(patch) ? patch : undefined;
}

function revert(journal: Journal): void {
  const patch = changesIn(journal, () => {});
  if (patch) applyPatch(journal.map, invertPatch(patch));
  journal.replayed = undefined;
}

/** With pieces of another size, the same key and cell are another place in the world. */
function checkPieceSize({ pieceSize }: Ledger, { maps }: WorldEdits, strangers: ReadonlySet<string>): void {
  for (const [key, { size }] of Object.entries(maps)) {
    if (!pieceSize || !size || strangers.has(key) || size.join() === pieceSize.join()) continue;
    throw new TilewrightError(
      "conflict",
      `These edits were saved with pieces of ${size.join("x")} cells, and this world's are ${pieceSize.join("x")}. Give generateWorld the pieceWidth and pieceHeight that the save had.`,
      { path: `edits.maps[${quote(key)}].size` },
    );
  }
}

function ledgerOf(name: string, world: World): Ledger {
  if (!isWorld(world)) throw badArgument(`${name} takes a world, not ${quote(world)}. A map has patches.`);
  const ledger = world.edits as Ledger;
  // An empty save would be stored over the last good one.
  if (ledger.isDestroyed) throw badArgument("This world has been destroyed, with its edits.");
  return ledger;
}

/** In the order of their keys, so that the same edits give the same text. */
function patchesOf({ stored, journals }: Account): [string, Patch][] {
  const patches = new Map(Array.from(stored, ([key, text]) => [key, JSON.parse(text) as Patch]));
  for (const [key, journal] of journals) {
    const patch = patchOf(journal, ({ code, reason }) => {
      throw new TilewrightError(code, reason, { file: key });
    });
    if (patch) patches.set(key, patch);
  }
  return [...patches].toSorted(([a], [b]) => (a < b ? -1 : 1));
}

/** Checks saved edits, and gives the text of each patch. */
function readEdits(edits: unknown, limits: Limits): Record<"maps" | "tilesets", Map<string, string>> {
  if (typeof edits === "string")
    throw badArgument("A world's edits are an object, and this is text. Give it to JSON.parse first.");
  const { worldEdits: version, ...rest } = v.is(anyRecord, edits) ? edits : { worldEdits: undefined };
  if (typeof version !== "number")
    throw new TilewrightError(
      "unknown-format",
      `These are not a world's edits, which are an object with a version in "worldEdits", but ${quote(edits)}.`,
    );
  if (version !== VERSION)
    throw new TilewrightError(
      "unsupported",
      `They are of version ${version}, and this Tilewright reads version ${VERSION}.`,
      { path: "edits.worldEdits" },
    );
  const parts = { maps: new Map<string, string>(), tilesets: new Map<string, string>() };
  let bytes = 0;
  for (const [part, patches] of Object.entries({ maps: undefined, ...rest })) {
    const path = `edits.${part}`;
    if (part !== "maps" && part !== "tilesets")
      throw new TilewrightError("invalid", `A world's edits have no part ${quote(part)}.`, { path: "edits" });
    if (!v.is(anyRecord, patches))
      throw new TilewrightError("invalid", `This must be an object of patches, not ${quote(patches)}.`, {
        path,
      });
    for (const [key, patch] of Object.entries(patches)) {
      checkPatch(patch, limits, `${path}[${quote(key)}]`);
      const text = JSON.stringify(patch);
      if ((bytes += key.length + text.length) > limits.fileBytes)
        throw new TilewrightError("limit", `Their size is ${overLimit(limits, "fileBytes")}`, {
          path: "edits",
        });
      parts[part].set(key, text);
    }
  }
  return parts;
}

function checkPatch(patch: unknown, limits: Limits, at: string): void {
  try {
    readPatch(patch, limits);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    throw new TilewrightError(error.code, error.reason, {
      path: at + (error.path ?? "").slice("patch".length),
    });
  }
}
