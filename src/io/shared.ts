/**
 * Tilesets and images, by key, that are made once for all the maps of a load or of a world. What no map uses any more
 * may be collected.
 */
export class Shared {
  readonly #pending = new Map<string, Promise<object>>();
  readonly #made = new Map<string, WeakRef<object>>();

  /** What is kept under a key, or else what `make` gives. */
  async get<T extends object>(key: string, make: () => Promise<T>): Promise<T> {
    for (let other; (other = this.#pending.get(key));) {
      // The load that began it may have been stopped, in which case this one tries for itself.
      await other.catch(() => undefined);
    }
    const known = this.#made.get(key)?.deref();
    if (known) return known as T;
    const making = make()
      .then((made) => {
        this.#made.set(key, new WeakRef(made));
        return made;
      })
      .finally(() => this.#pending.delete(key));
    this.#pending.set(key, making);
    return making;
  }
}
