// What the whole page shares.

import { signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import type { Layer } from "tilewright";
import type { Listing, MapRef, Workspace } from "../workspace/workspace.ts";
import type { Session } from "./session.ts";

export const workspace = signal<Workspace>();
export const listing = signal<Listing>({ map: [], tileset: [], template: [], image: [], project: [] });
/** The maps that have been opened, each with its view and its selection. */
export const sessions = signal<readonly Session[]>([]);
/** The one that is shown. */
export const session = signal<Session>();

export const dialog = signal<ComponentChild>();
/** What is being loaded or saved. Meanwhile nothing can be edited. */
export const busy = signal<string>();
/** Whether a tool is in mid-gesture. */
export const drawing = signal(false);
export const playing = signal(false);
export const playMode = signal<"top-down" | "platformer">("top-down");
/** The layer whose name is being typed in the list. */
export const renaming = signal<Layer>();
/** What the inspector shows. */
export const inspected = signal<"Map" | "Layer" | "Object">("Layer");
/** Where the pointer is, in words. */
export const position = signal("");

/** What the stage shows besides the map. */
export const view = {
  grid: signal(true),
  dimOthers: signal(false),
  animate: signal(true),
  minimap: signal(true),
  colliders: signal(false),
  debug: signal(false),
};

/** Whether two references are to one map. */
export function isSameMap(a: MapRef, b: MapRef): boolean {
  return a.location === b.location && a.level === b.level;
}

/** Text with the workspace's root left out of its paths. */
export function shorten(text: string): string {
  const root = workspace.peek()?.root ?? "/";
  return root === "/" ? text : text.replaceAll(root, "");
}
