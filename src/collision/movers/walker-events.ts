import { Emitter } from "../../core/emitter.ts";
import type { GroundObject } from "../../objects/index.ts";
import type { PathCell } from "../paths/find-path.ts";

/** What a walker tells its listeners, by the name of the event. */
export interface WalkerEvents {
  /** It has set off from this cell. */
  "leave-cell": PathCell;
  /** It has arrived in this cell. */
  "enter-cell": PathCell;
  /** It has arrived in a cell whose centre is no longer in this object. */
  "leave-area": GroundObject;
  /** It has arrived in a cell whose centre is in this object. The object must be within a step of the walker's height. */
  "enter-area": GroundObject;
  /** It could not go into this cell. The event fires once while a direction is held, or as a `walkTo` gives up. */
  blocked: PathCell;
  /** It has come to the end of a `walkTo`, in this cell. */
  arrive: PathCell;
}

const EVENTS = ["leave-cell", "enter-cell", "leave-area", "enter-area", "blocked", "arrive"] as const;

/** Makes the emitter of one walker. */
export function createWalkerEmitter(): Emitter<WalkerEvents> {
  return new Emitter("a walker", EVENTS);
}
