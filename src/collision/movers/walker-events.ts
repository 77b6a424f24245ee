import { badArgument, checkChoice, quote } from "../../core/errors.ts";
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
  /** It has arrived in a cell whose centre is in this object. */
  "enter-area": GroundObject;
  /** It could not go into this cell. */
  blocked: PathCell;
  /** It has come to the end of a `walkTo`, in this cell. */
  arrive: PathCell;
}

const EVENTS = ["leave-cell", "enter-cell", "leave-area", "enter-area", "blocked", "arrive"];

/** The listeners of one walker. */
export class Listeners {
  #all: readonly { type: string; listener: (value: never) => void }[] = [];

  add<K extends keyof WalkerEvents>(type: K, listener: (value: WalkerEvents[K]) => void): () => void {
    checkChoice("an event of a walker", type, EVENTS);
    if (typeof listener !== "function")
      throw badArgument(`A listener must be a function, not ${quote(listener)}.`);
    const entry = { type, listener };
    this.#all = [...this.#all, entry];
    return () => void (this.#all = this.#all.filter((each) => each !== entry));
  }

  has(type: keyof WalkerEvents): boolean {
    return this.#all.some((each) => each.type === type);
  }

  emit<K extends keyof WalkerEvents>(type: K, value: WalkerEvents[K]): void {
    for (const each of this.#all) if (each.type === type) each.listener(value as never);
  }
}
