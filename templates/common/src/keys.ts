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

/** Has a walker go the way of the latest key that is held. Returns a function that ends that. */
export function steerByKeys(walker: GridWalker): () => void {
  const held = new Map<string, Direction>();

  function press({ code, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    const direction = DIRECTIONS[code];
    if (!direction || held.has(code) || ctrlKey || metaKey || altKey) return;
    held.set(code, direction);
    walker.direction = direction;
    walker.step(direction); // a press can be over before the next frame
  }

  function release({ code }: KeyboardEvent): void {
    held.delete(code);
    walker.direction = [...held.values()].at(-1);
  }

  function releaseAll(): void {
    held.clear();
    walker.direction = undefined;
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal }); // a key that is let go in another window sends no keyup
  return () => listening.abort();
}
