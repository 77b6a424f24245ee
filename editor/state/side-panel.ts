import { signal } from "@preact/signals";

/** The tabs under the list of layers. */
export const SIDE_PANELS = ["Tiles", "Objects", "World", "Problems"] as const;

/** The one that is shown. */
export const sidePanel = signal<(typeof SIDE_PANELS)[number]>("Tiles");
