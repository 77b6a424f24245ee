/** The three maps of a merge. */
export const SIDES = ["base", "ours", "theirs"] as const;

/** One of them. */
export type Side = (typeof SIDES)[number];

/** The two sides that have changed the base. */
export const EDITORS = ["ours", "theirs"] as const;

/** One of them. */
export type Editor = (typeof EDITORS)[number];

/** The other of the two. */
export function otherThan(side: Editor): Editor {
  return side === "ours" ? "theirs" : "ours";
}

/** One thing as each of the three has it, if it does. */
export type Versions<T> = { [side in Side]?: T | undefined };

/** The same three, each turned into something else. */
export function mapVersions<T, U>(
  versions: Versions<T>,
  turn: (version: T, side: Side) => U | undefined,
): Versions<U> {
  const of = (side: Side): U | undefined =>
    versions[side] === undefined ? undefined : turn(versions[side], side);
  return { base: of("base"), ours: of("ours"), theirs: of("theirs") };
}

/** Any one of the versions, ours first. */
export function anyOf<T>({ base, ours, theirs }: Versions<T>): T {
  return (ours ?? theirs ?? base)!;
}

/** The side whose value a merge takes, or undefined if both changed it in different ways. */
export function decide<T>(
  { base, ours, theirs }: Versions<T>,
  isSame: (a: T | undefined, b: T | undefined) => boolean = Object.is,
): Side | undefined {
  return isSame(base, theirs) || isSame(ours, theirs) ? "ours" : isSame(base, ours) ? "theirs" : undefined;
}

/** The things of one kind in three maps, each with its versions. */
export class Lineup<T> {
  readonly all: Versions<T>[] = [];
  readonly #bySide = {
    base: new Map<T, Versions<T>>(),
    ours: new Map<T, Versions<T>>(),
    theirs: new Map<T, Versions<T>>(),
  };

  /** `fromBase` pairs the base's items with a side's, and `twins` ours with theirs among those that both added. */
  constructor(
    lists: Record<Side, readonly T[]>,
    fromBase: (side: Editor) => ReadonlyMap<T, T>,
    twins: (ours: T[], theirs: T[]) => ReadonlyMap<T, T>,
  ) {
    const [inOurs, inTheirs] = [fromBase("ours"), fromBase("theirs")];
    for (const base of lists.base) this.#add({ base, ours: inOurs.get(base), theirs: inTheirs.get(base) });
    const added = (side: Side): T[] => lists[side].filter((item) => !this.#bySide[side].has(item));
    const both = twins(added("ours"), added("theirs"));
    for (const ours of added("ours")) this.#add({ ours, theirs: both.get(ours) });
    for (const theirs of added("theirs")) this.#add({ theirs });
  }

  /** The versions of an item of one side. */
  of(item: T, side: Side): Versions<T> {
    return this.#bySide[side].get(item)!;
  }

  #add(versions: Versions<T>): void {
    this.all.push(versions);
    mapVersions(versions, (item, side) => this.#bySide[side].set(item, versions));
  }
}

/** Whether the items that two lists share are in the same order in both. */
export function inSameOrder<T>(a: readonly T[], b: readonly T[]): boolean {
  const [inA, inB] = [new Set(a), new Set(b)];
  const shared = b.filter((item) => inA.has(item));
  return a.filter((item) => inB.has(item)).every((item, index) => item === shared[index]);
}

/**
 * Orders the items that a merge keeps. The side that rearranged them sets the order, and what only another list has
 * goes in before whatever follows it there. `clash` hears if both rearranged them, and says who wins.
 */
export function mergeOrder<T>(
  kept: ReadonlySet<T>,
  { base = [], ours = [], theirs = [] }: Versions<readonly T[]>,
  clash: () => Side,
): T[] {
  const agree = inSameOrder(ours, theirs);
  const leader = agree || inSameOrder(base, theirs) ? "ours" : inSameOrder(base, ours) ? "theirs" : clash();
  let order: T[] = [];
  for (const list of [...(leader === "ours" ? [ours, theirs] : [theirs, ours]), base, [...kept]]) {
    const placed = new Set(order);
    const before = new Map<T, T[]>();
    let waiting: T[] = [];
    for (const item of list) {
      if (!kept.has(item)) continue;
      if (!placed.has(item)) waiting.push(item);
      else {
        before.set(item, waiting);
        waiting = [];
      }
    }
    order = [...order.flatMap((item) => [...(before.get(item) ?? []), item]), ...waiting];
  }
  return order;
}
