import type { Patch } from "tilewright/edit";

/** Whether a patch changes nothing. */
export function isEmpty(patch: Patch): boolean {
  return !patch.map && !patch.tilesets && !patch.layers && !patch.objects && !patch.cells && !patch.data;
}
