import { OVERRIDES } from "../instances.ts";
import { same, sameUnknown } from "../same.ts";
import { OVERRIDE, sameValue, STORAGE, UNKNOWN, type Values } from "../values.ts";
import {
  atKey,
  ELEMENTS,
  isElementList,
  type MergeConflict,
  sentence,
  show,
  type Whereabouts,
} from "./findings.ts";
import { decide, mapVersions, mergeOrder, type Side, SIDES, type Versions } from "./versions.ts";

/** Keys whose values make sense only together, so that one side must give them all. */
type Bundle = readonly string[];

const SHAPE_BUNDLES: Bundle[] = [OVERRIDES.shape!.fields];
const INSTANCE_BUNDLES: Bundle[] = Object.entries(OVERRIDES).map(([name, { fields }]) => [
  ...fields,
  OVERRIDE + name,
]);
const NO_VALUES: Values = new Map();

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
    const all = { base: base ?? NO_VALUES, ours, theirs };
    const bundles = SIDES.some((side) => all[side].get("template")) ? INSTANCE_BUNDLES : SHAPE_BUNDLES;
    const merged: Values = new Map();
    const decided = new Map<Bundle, Side>();
    const lists = mapVersions(all, (values) => [...values.keys()]);
    for (const key of mergeOrder(new Set(SIDES.flatMap((side) => lists[side]!)), lists, () => "ours")) {
      const keys = bundles.find((each) => each.includes(key)) ?? [key];
      const side =
        decided.get(keys) ??
        decide(all, (a, b) => sameBundle(keys, a!, b!, isIdentical)) ??
        decide(all, (a, b) => sameBundle(keys, a!, b!, sameValue));
      const elements =
        !side && key === ELEMENTS && mergeElements(mapVersions(all, (values) => values.get(key) ?? []));
      if (!elements) decided.set(keys, side ?? this.#clashOver(where, keys, ours, theirs));
      merged.set(key, elements || all[decided.get(keys)!].get(key));
    }
    return merged;
  }

  #clashOver(where: Whereabouts, keys: Bundle, ours: Values, theirs: Values): Side {
    const key = keys.find(
      (each) => !each.startsWith(STORAGE) && !sameValue(each, ours.get(each), theirs.get(each)),
    );
    if (key === undefined) return this.winner;
    const [first, second] = [show(key, ours.get(key)), show(key, theirs.get(key))];
    return this.clash(
      atKey(where, key),
      first === second ? `both sides made changes within ${first}` : `ours has ${first} and theirs ${second}`,
    );
  }

  /** Merges the order of the items that something holds. */
  order<T>(where: Whereabouts, kept: readonly T[], lists: Versions<readonly T[]>): T[] {
    return mergeOrder(new Set(kept), lists, () =>
      this.clash({ ...where, field: "order" }, "both sides rearranged what it holds"),
    );
  }
}

/** Whether two lists of values mean the same. What two instances inherit is their template's affair. */
export function sameValues(a: Values, b: Values): boolean {
  const bundles = a.get("template") && b.get("template") ? INSTANCE_BUNDLES : [];
  return [...new Set([...a.keys(), ...b.keys()])].every(
    (key) =>
      key.startsWith(STORAGE) ||
      sameBundle(bundles.find((each) => each.includes(key)) ?? [key], a, b, sameValue),
  );
}

function sameBundle(keys: Bundle, a: Values, b: Values, isSame: typeof sameValue): boolean {
  const override = keys.find((key) => key.startsWith(OVERRIDE));
  if (override && a.get("template") && b.get("template")) {
    if (a.get(override) !== b.get(override)) return false;
    if (!a.get(override)) return true;
  }
  return keys.every((key) => key === override || isSame(key, a.get(key), b.get(key)));
}

/** Stricter than `sameValue`. Where only one side has changed a value even so, that side's is the one to take. */
function isIdentical(key: string, a: unknown, b: unknown): boolean {
  return key.startsWith(UNKNOWN) ? same(a, b) : sameValue(key, a, b);
}

/** Merges XML elements name by name. Undefined if both sides changed those of one name. */
function mergeElements(lists: Versions<unknown>): unknown[] | undefined {
  const named = mapVersions(lists, (list) => {
    const byName = new Map<string, unknown[]>();
    if (!isElementList(list)) return undefined;
    for (const element of list)
      if (!byName.get(element.name)?.push(element)) byName.set(element.name, [element]);
    return byName;
  });
  if (SIDES.some((side) => !named[side])) return undefined;
  const merged: unknown[][] = [];
  for (const name of new Set([...named.ours!.keys(), ...named.theirs!.keys()])) {
    const each = mapVersions(named, (byName) => byName.get(name) ?? []);
    const side = decide(each, sameUnknown);
    if (!side) return undefined;
    merged.push(each[side]!);
  }
  return merged.flat();
}
