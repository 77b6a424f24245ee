import type { Direction, GridWalker } from "tilewright/collision";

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

/** Whether a key has just gone down, and is not part of one of the browser's shortcuts. */
export function isPlainPress(event: KeyboardEvent): boolean {
  return !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
}

/** Walks a walker by the arrow keys and WASD. Of the keys that are held, the last one pressed wins. */
export function steerByKeys(walker: GridWalker): void {
  let held: string[] = [];
  const hold = (codes: string[]): void => {
    held = codes;
    walker.direction = DIRECTIONS[held.at(-1) ?? ""];
  };
  const without = (code: string): string[] => held.filter((each) => each !== code);

  addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.code];
    if (!direction || !isPlainPress(event)) return;
    event.preventDefault();
    hold([...without(event.code), event.code]);
    // A tap can be over before the next frame, and should still make a step.
    walker.step(direction);
  });
  addEventListener("keyup", (event) => hold(without(event.code)));
  // A key that is let go in another window sends no keyup here.
  addEventListener("blur", () => hold([]));
}
