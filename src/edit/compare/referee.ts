import { isBookkeeping, sameValue, type Values } from "../values.ts";
import { atKey, type MergeConflict, sentence, show, type Whereabouts } from "./findings.ts";
import { decide, mapVersions, mergeOrder, type Side, SIDES, type Versions } from "./versions.ts";

/** Settles what the two sides of a merge disagree on, and keeps the list of conflicts. */
export class Referee {
  readonly conflicts: MergeConflict[] = [];
  readonly winner: "ours" | "theirs";

  constructor(winner: "ours" | "theirs") {
    this.winner = winner;
  }

  /** Notes a conflict, and returns the side that wins it. */
  clash(where: Whereabouts, what: string): Side {
    this.conflicts.push({ ...where, message: sentence(where, what) });
    return this.winner;
  }

  /** Whether to keep something. One that a side removed and the other changed is kept, as a conflict. */
  keeps<T>(
    where: Whereabouts,
    { base, ours, theirs }: Versions<T>,
    isChanged: (side: Side) => boolean,
  ): boolean {
    if (!base || !ours === !theirs) return Boolean(ours ?? theirs);
    if (!isChanged(ours ? "ours" : "theirs")) return false;
    this.clash(
      where,
      `${ours ? "theirs" : "ours"} removed it and ${ours ? "ours" : "theirs"} changed it, so it is kept`,
    );
    return true;
  }

  /** Merges the values of something, key by key. A side that lacks it counts as having changed nothing. */
  values(where: Whereabouts, { base, ours = base, theirs = base }: Versions<Values>): Values {
    if (!ours || !theirs) return (ours ?? theirs)!;
    const all = { base, ours, theirs };
    const merged: Values = new Map();
    const keys = mapVersions(all, (values) => [...values.keys()]);
    for (const key of mergeOrder(new Set(SIDES.flatMap((side) => keys[side] ?? [])), keys, () => "ours")) {
      const each = mapVersions(all, (values) => values.get(key));
      const side =
        decide(each, (a, b) => sameValue(key, a, b)) ??
        (isBookkeeping(key)
          ? this.winner
          : this.clash(
              atKey(where, key),
              `ours has ${show(key, each.ours)} and theirs ${show(key, each.theirs)}`,
            ));
      merged.set(key, each[side]);
    }
    return merged;
  }

  /** Merges the order of the items that something holds. */
  order<T>(where: Whereabouts, kept: readonly T[], lists: Versions<readonly T[]>): T[] {
    return mergeOrder(new Set(kept), lists, () =>
      this.clash({ ...where, field: "order" }, "both sides rearranged what it holds"),
    );
  }
}
