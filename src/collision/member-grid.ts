import { BoxGrid } from "../objects/box-grid.ts";
import type { Box } from "./convex.ts";
import type { MemberSolids } from "./member-solids.ts";
import type { Findings, Searchable } from "./piece.ts";

/** The reach of a member when it was filed, and the index of its entry in the world. */
interface Filed extends Box {
  readonly member: MemberSolids;
  readonly order: number;
}

/** The solids of a world's loaded maps, by entry and by place. */
export class MemberGrid implements Searchable {
  /** Every kind: each member knows its own. */
  readonly flags = -1;
  readonly z = -Infinity;
  readonly topZ = Infinity;
  readonly #grid: BoxGrid<Filed>;
  readonly #byOrder = new Map<number, Filed>();

  /** `side` is about that of a map. */
  constructor(side: number) {
    this.#grid = new BoxGrid(side);
  }

  get(order: number): MemberSolids | undefined {
    return this.#byOrder.get(order)?.member;
  }

  /** The indices of the entries that it has members for. */
  orders(): Iterable<number> {
    return this.#byOrder.keys();
  }

  /** Files an entry's member by its present reach, or takes the entry out. */
  set(order: number, member: MemberSolids | undefined): void {
    const old = this.#byOrder.get(order);
    if (old) this.#grid.delete(old);
    if (!member) return void this.#byOrder.delete(order);
    const { left, top, right, bottom } = member.reach;
    const filed = { left, top, right, bottom, member, order };
    this.#byOrder.set(order, filed);
    this.#grid.add(filed);
  }

  /** Every member, back to front. */
  list(): MemberSolids[] {
    return [...this.#grid.all].toSorted((a, b) => a.order - b.order).map(({ member }) => member);
  }

  /** Finds the members that reach a box, and returns how many they are. `found` gives them, back to front. */
  search(box: Box): number {
    const count = this.#grid.search(box);
    const { found } = this.#grid;
    // They are few and nearly in order, and `sort` would make garbage.
    for (let next = 1; next < count; next++) {
      const filed = found[next]!;
      let at = next;
      for (; at > 0 && found[at - 1]!.order > filed.order; at--) found[at] = found[at - 1]!;
      found[at] = filed;
    }
    return count;
  }

  /** The same, as a list of its own. */
  near(box: Box): MemberSolids[] {
    return Array.from({ length: this.search(box) }, (_, index) => this.found(index));
  }

  found(index: number): MemberSolids {
    return this.#grid.found[index]!.member;
  }

  isSolidAt(point: Findings): boolean {
    for (let index = this.#grid.search(point) - 1; index >= 0; index--)
      if (this.found(index).isSolidAt(point)) return true;
    return false;
  }

  find(into: Findings): void {
    const count = this.search(into);
    for (let index = 0; index < count; index++) {
      const member = this.found(index);
      if (member.flags & into.flags) member.find(into);
    }
  }
}
