import { badArgument, checkChoice, quote } from "./errors.ts";

/** Calls a listener. What it throws is reported as uncaught, so that other listeners still hear and the caller goes on. */
export function tell<T>(listener: (event: T) => unknown, event: T): void {
  try {
    listener(event);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** Tells listeners of named events. `Events` gives the value that goes with each name. */
export class Emitter<Events> {
  readonly #owner: string;
  readonly #types: readonly (keyof Events & string)[];
  /** Replaced and never changed, so that a listener may add or remove others while it is called. */
  #all: readonly { type: keyof Events; listener: (event: never) => void }[] = [];

  /** `owner` is for messages, as in "a world". */
  constructor(owner: string, types: readonly (keyof Events & string)[]) {
    this.#owner = owner;
    this.#types = types;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<K extends keyof Events & string>(type: K, listener: (event: Events[K]) => void): () => void {
    checkChoice(`an event of ${this.#owner}`, type, this.#types);
    if (typeof listener !== "function")
      throw badArgument(`A listener must be a function, not ${quote(listener)}.`);
    const added = { type, listener };
    this.#all = [...this.#all, added];
    return () => void (this.#all = this.#all.filter((each) => each !== added));
  }

  /** Whether anyone listens for an event. */
  has(type: keyof Events): boolean {
    return this.#all.some((each) => each.type === type);
  }

  /** Calls the listeners of an event. */
  emit<K extends keyof Events>(type: K, event: Events[K]): void {
    for (const { type: wanted, listener } of this.#all) if (wanted === type) tell(listener, event as never);
  }

  /** Removes every listener. */
  clear(): void {
    this.#all = [];
  }
}
