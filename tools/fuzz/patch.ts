import { isDeepStrictEqual } from "node:util";
import { type TileMap, TilewrightError } from "tilewright";
import { createCollision } from "tilewright/collision";
import { applyPatch, type ApplyPatchOptions, invertPatch, type Patch, squashPatches } from "tilewright/edit";
import { dumpMap } from "../dump-map.ts";

/** Applies a patch as a server would. One that is refused must change nothing, and one that is not must be undone whole. */
export function usePatch(map: TileMap, bytes: Uint8Array, limits: ApplyPatchOptions["limits"]): void {
  let patch: Patch;
  try {
    patch = JSON.parse(new TextDecoder().decode(bytes)) as Patch;
  } catch {
    throw new TilewrightError("syntax", "The damage is to its JSON, which the caller parses.");
  }
  const before = dumpMap(map);
  const checkUnchanged = (when: string): void => {
    if (!isDeepStrictEqual(dumpMap(map), before)) throw new Error(`The map differs ${when}.`);
  };
  let applied: Patch;
  try {
    ({ applied } = applyPatch(map, patch, { limits }));
  } catch (error) {
    checkUnchanged("after a patch was refused");
    throw error;
  }
  try {
    squashPatches([patch, invertPatch(patch), patch]);
    applyPatch(map, invertPatch(applied), { strict: true });
    checkUnchanged("after a patch was taken back");
    applyPatch(map, applied, { strict: true });
  } catch (error) {
    throw new Error(`What a patch did can't be undone and done again: ${String(error)}`, { cause: error });
  }
  createCollision(map).solidAt(1, 1);
}
