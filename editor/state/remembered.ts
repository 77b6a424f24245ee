// How each map is looked at and played. It is kept in this browser, and never in the map.

import type { MapRef } from "../workspace/workspace.ts";

type Topic = "play" | "hour";

const keyOf = (topic: Topic, { location, level }: MapRef): string =>
  `tilewright.${topic}.v1:${JSON.stringify([location, level])}`;
/** For a browser that refuses to store anything. */
const unstored = new Map<string, string>();

/** Keeps a choice for a map. */
export function remember(topic: Topic, ref: MapRef, choice: string): void {
  try {
    localStorage.setItem(keyOf(topic, ref), choice);
  } catch {
    unstored.set(keyOf(topic, ref), choice);
  }
}

/** The choice that was kept for a map, if any. */
export function recall(topic: Topic, ref: MapRef): string | undefined {
  try {
    return unstored.get(keyOf(topic, ref)) ?? localStorage.getItem(keyOf(topic, ref)) ?? undefined;
  } catch {
    return undefined;
  }
}
