import type { IdRegister } from "../../core/id-register.ts";
import { type Side, SIDES, type Versions } from "./versions.ts";

/** Gives the layers or objects of a merge their ids. Ours keep theirs, and so does any other whose id ours never gave out. */
export function mergeIds<T extends { readonly id: number }>(
  all: readonly Versions<T>[],
  registers: Record<Side, IdRegister<T>>,
): { ids: Map<Versions<T>, number>; next: number } {
  const ids = new Map(
    all.flatMap((versions) => (versions.ours ? [[versions, versions.ours.id] as const] : [])),
  );
  const taken = new Set(ids.values());
  let next = Math.max(...SIDES.map((side) => registers[side].next));
  for (const versions of all) {
    if (versions.ours) continue;
    const { id } = (versions.base ?? versions.theirs)!;
    const isFree =
      !taken.has(id) &&
      (versions.base !== undefined || id >= registers.ours.next || id < registers.base.next);
    ids.set(versions, isFree ? id : next++);
    taken.add(ids.get(versions)!);
  }
  return { ids, next };
}
