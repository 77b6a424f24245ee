import type { IdRegister } from "../../core/id-register.ts";
import { type Side, SIDES, type Versions } from "./versions.ts";

/** The ids of a merge's layers, or of its objects, and the next one that is free. */
export interface MergedIds<T> {
  readonly ids: Map<Versions<T>, number>;
  readonly next: number;
}

/** Gives the layers or objects of a merge their ids. Ours keep theirs, and so does any other whose id ours never gave out. */
export function mergeIds<T extends { readonly id: number }>(
  all: readonly Versions<T>[],
  registers: Record<Side, IdRegister<T>>,
): MergedIds<T> {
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

/** Makes a function from the ids that one side's references hold to the merged ones. */
export function objectIdsFrom(
  side: Side,
  { ids }: MergedIds<{ readonly id: number }>,
): (id: number) => number {
  const known = new Map(
    [...ids].flatMap(([versions, id]) => (versions[side] ? [[versions[side].id, id]] : [])),
  );
  const strangers = new Set(
    [...ids].flatMap(([versions, id]) => (versions.base || versions[side] ? [] : [id])),
  );
  // A reference that led nowhere must not come to lead to what the other side added.
  return (id) => known.get(id) ?? (strangers.has(id) ? 0 : id);
}
