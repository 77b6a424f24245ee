import { TilewrightError } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import type { Layer } from "../../core/layer.ts";
import type { Limits } from "../../core/limits.ts";
import type { Thing } from "../../core/mutation.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { atKey, type MergeConflict, sentence, type Whereabouts } from "../compare/findings.ts";
import { OVERRIDE, setValue } from "../values.ts";
import { sameWritten } from "./compare-values.ts";
import type { Delta, Pair, TileName, ValueChanges } from "./patch.ts";
import { patchError } from "./read-patch.ts";
import { ValueReader, type ValueSources } from "./read-value.ts";
import { defaultsOf, patchedValuesOf, type ThingKind } from "./value-keys.ts";
import { ValueWriter } from "./write-value.ts";

/** The gids that the tiles of a patch have in the map, once its tilesets are as the patch leaves them. */
export interface TileLookup {
  /** Of a tile that is expected to be there. */
  before(name: TileName): number | undefined;
  /** Of a tile that is to be put there. Undefined if the map lacks it. */
  after(name: TileName): number | undefined;
}

/** How one patch is applied. */
export interface PatchingRules extends Pick<ValueSources, "limits" | "findImage"> {
  /** Whether the patch wins where the map has changed too. */
  readonly overwrites: boolean;
  readonly strict: boolean;
  /** Whether a change that the map has already is a conflict. */
  readonly exact: boolean;
  /** Whether the patch comes from a peer, who has this version of the map. */
  readonly isLive: boolean;
}

/** What the steps of applying one patch share. */
export class Patching {
  readonly map: TileMap;
  readonly delta: Delta;
  readonly limits: Limits;
  readonly overwrites: boolean;
  readonly conflicts: MergeConflict[] = [];
  readonly reader: ValueReader;
  /** The map's layers by the patch's keys. One that the map lacks is not listed. */
  readonly layers = new Map<string, Layer>();
  readonly exact: boolean;
  readonly isLive: boolean;
  /** For the patch's objects that have other ids in the map: from its ids to the map's, and back. */
  readonly #idsInMap = new Map<number, number>();
  readonly #idsInPatch = new Map<number, number>();
  readonly #writer: ValueWriter;
  readonly #strict: boolean;

  constructor(
    map: TileMap,
    delta: Delta,
    { limits, findImage, overwrites, strict, exact, isLive }: PatchingRules,
  ) {
    this.map = map;
    this.delta = delta;
    this.limits = limits;
    this.overwrites = overwrites;
    this.exact = exact;
    this.isLive = isLive;
    this.#strict = strict;
    this.#writer = new ValueWriter(map.location);
    this.reader = new ValueReader(map, { limits, findImage, objectId: (id) => this.#idsInMap.get(id) ?? id });
  }

  /** Notes something that does not fit. */
  report(where: Whereabouts, what: string): void {
    const message = sentence(where, what);
    if (this.#strict)
      throw new TilewrightError("conflict", `The patch does not fit the map: ${message}.`, {
        file: this.map.location,
      });
    this.conflicts.push({ ...where, message });
  }

  /** Notes that the map has a change of the patch's already. */
  repeat(where: Whereabouts): void {
    if (this.exact) this.report(where, "the map has this change already");
  }

  /** Notes that one of the patch's objects has another id in the map, so that references follow. */
  renumberObject(inPatch: number, inMap: number): void {
    this.#idsInMap.set(inPatch, inMap);
    this.#idsInPatch.set(inMap, inPatch);
  }

  /** Notes that the map has changed where the patch does, and returns whether the patch wins. */
  clash(where: Whereabouts, what = "the map has changed it too"): boolean {
    this.report(where, what);
    return this.overwrites;
  }

  /** The keys under which something has neither side's value, or with a side not that one's. */
  differing(thing: Thing, kind: ThingKind, changes: ValueChanges, side?: 0 | 1): string[] {
    if (changes.size === 0) return [];
    const values = patchedValuesOf(thing, {
      gid: (gid) => gid,
      objectId: (id) => this.#idsInPatch.get(id) ?? (this.#idsInMap.has(id) ? -1 : id),
    });
    const fits = (key: string, pair: Pair<Json>): boolean => {
      const own = this.#writer.value(kind, key, values.get(key));
      return pair.some((value, which) => which === (side ?? which) && sameWritten(key, own, value));
    };
    // Gids are compared as tiles, and overrides follow from other values.
    const isCompared = (key: string): boolean =>
      key !== "gid" && key !== "firstgid" && !key.startsWith(OVERRIDE);
    return [...changes].filter(([key, pair]) => isCompared(key) && !fits(key, pair)).map(([key]) => key);
  }

  /** The values that something which the map already has is to take. Each that the map has changed too is reported. */
  accepted(
    thing: Thing,
    kind: ThingKind,
    changes: ValueChanges,
    where: () => Whereabouts,
  ): Map<string, unknown> {
    const stale = new Set(this.differing(thing, kind, changes, 1));
    const disputed = new Set(
      this.differing(thing, kind, new Map([...changes].filter(([key]) => stale.has(key))), 0),
    );
    for (const key of this.exact ? this.differing(thing, kind, changes, 0) : [])
      if (!stale.has(key)) this.repeat(atKey(where(), key));
    const taken = [...changes].filter(([key]) =>
      disputed.has(key) ? this.clash(atKey(where(), key)) : stale.has(key) || key.startsWith(OVERRIDE),
    );
    return this.#read(kind, taken);
  }

  /** All the values that something which is added is to have. One that comes back loses those that it had. */
  initial(thing: Thing, kind: ThingKind, changes: ValueChanges): Map<string, unknown> {
    const cleared = Array.from(patchedValuesOf(thing).keys(), (key): [string, unknown] => [
      key,
      defaultsOf(kind).get(key),
    ]);
    return new Map([
      ...cleared,
      ...this.#read(
        kind,
        [...changes].filter(([key]) => key !== "gid"),
      ),
    ]);
  }

  assign(thing: Thing, values: ReadonlyMap<string, unknown>): void {
    for (const [key, value] of values) setValue(thing, key, value);
  }

  /** Runs a step, and gives a place in the patch to what the model refuses. */
  at<T>(path: readonly unknown[], step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof TilewrightError) || error.path || error.code === "conflict") throw error;
      throw patchError(error.code === "bad-argument" ? "invalid" : error.code, error.reason, path);
    }
  }

  #read(kind: ThingKind, changes: readonly (readonly [string, Pair<Json>])[]): Map<string, unknown> {
    return new Map(changes.map(([key, [, after]]) => [key, this.reader.value(kind, key, after)]));
  }
}
