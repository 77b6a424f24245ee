import type { Json } from "../../core/json.ts";
import type { Values } from "../values.ts";
import { type Pair, sameJson, type ValueChanges } from "./patch.ts";
import type { Snapshot } from "./snapshot.ts";
import type { ThingKind } from "./value-keys.ts";
import { ValueWriter } from "./write-value.ts";

/** The values in which two versions of something differ. A version that does not exist has none. */
export function compareValues(
  snapshots: Pair<Snapshot>,
  kind: ThingKind,
  [before, after]: Pair<Values | undefined>,
): ValueChanges {
  const [first, second] = snapshots.map(({ map }) => new ValueWriter(map.location));
  const changes: ValueChanges = new Map();
  for (const key of new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])) {
    if (key === "gid" || before?.get(key) === after?.get(key)) continue;
    const pair: Pair<Json> = [
      first!.value(kind, key, before?.get(key)),
      second!.value(kind, key, after?.get(key)),
    ];
    if (!sameWritten(key, ...pair)) changes.set(key, pair);
  }
  return changes;
}

/** Whether two values mean the same. How a file spelt a path, or what size it stated for an image, makes no difference. */
export function sameWritten(key: string, a: Json, b: Json): boolean {
  if (key !== "image" || !a || !b) return sameJson(a, b);
  const [first, second] = [a, b].map((image) => {
    const { source, stated: _, ...rest } = image as Record<string, Json>;
    return { path: source ?? null, ...rest };
  });
  return sameJson(first, second);
}
