import { tell } from "../state/messages.ts";
import { sidePanel } from "../state/side-panel.ts";
import { onMap } from "./command.ts";

/** What stands in the palette's place, best first: tiles, templates, terrains, or the button that adds some. */
const PALETTE = [
  "[role=application]",
  "[role=listbox]",
  ".terrains [aria-pressed=true]",
  ":is(.terrains, .empty) button",
];

/**
 * Gives the keys to the map, if one is shown.
 * A map has the focus once it is made or opened. If the focus leaves in mid-stroke, the stroke ends there and is kept.
 */
export function focusMap(): void {
  document.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
}

/** Goes from the map to the palette, and from anywhere else to the map. */
export const switchFocus = onMap({ name: "Go to the palette or the map", keys: ["F6"] }, async () => {
  if (!document.activeElement?.matches(".stage")) return focusMap();
  if (sidePanel.peek() !== "Tiles") {
    sidePanel.value = "Tiles";
    await new Promise(requestAnimationFrame);
  }
  const palette = PALETTE.flatMap((part) => [
    ...document.querySelectorAll<HTMLElement>(`.side-tabs ${part}`),
  ]).find((each) => each.checkVisibility());
  if (palette) palette.focus();
  else tell("The palette is not shown.");
});
