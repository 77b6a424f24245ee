import type { Direction } from "tilewright/collision";

/** By `event.code`, so that WASD is the same four keys on any layout. */
const DIRECTIONS: Partial<Record<string, Direction>> = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
  KeyW: "up",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
};

/** The codes of the keys that are down, the latest last. */
const down = new Set<string>();
const listeners: Parameters<typeof onPress>[0][] = [];

function press(code: string): void {
  down.add(code);
  for (const listener of listeners) listener(code, DIRECTIONS[code]);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (DIRECTIONS[event.code] || (event.code === "Space" && event.target === document.body))
    event.preventDefault();
  if (!event.repeat) press(event.code);
});
addEventListener("keyup", (event) => down.delete(event.code));
// A key that is let go in another window sends no keyup here.
addEventListener("blur", () => down.clear());

// A button with a `data-key` holds that key, or each of several, while a finger is on it.
for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
  const codes = button.dataset.key!.split(" ");
  const hold = (): void => codes.filter((code) => !down.has(code)).forEach(press);
  // Without its capture, a finger can slide from one button to the next.
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.releasePointerCapture(pointerId);
    hold();
  });
  button.addEventListener("pointerenter", ({ buttons }) => buttons && hold());
  for (const type of ["pointerup", "pointerleave"])
    button.addEventListener(type, () => codes.forEach((code) => down.delete(code)));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** Whether a key is down. */
export function isDown(code: string): boolean {
  return down.has(code);
}

/** The directions that are held, the latest last. */
export function heldDirections(): Direction[] {
  return [...down].flatMap((code) => DIRECTIONS[code] ?? []);
}

/** The held directions as a step across and down the screen, each -1, 0 or 1. */
export function heldAxes(): { x: number; y: number } {
  const held = heldDirections();
  const axis = (back: Direction, forth: Direction): number =>
    Number(held.includes(forth)) - Number(held.includes(back));
  return { x: axis("left", "right"), y: axis("up", "down") };
}

/** Calls back when a key or its button goes down, with its direction if it has one. */
export function onPress(listener: (code: string, direction: Direction | undefined) => void): void {
  listeners.push(listener);
}
