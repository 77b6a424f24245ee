/** Things that can be listed, and that being listed does not keep alive. */
export class WeakCollection<T extends object> {
  readonly #refs = new Set<WeakRef<T>>();
  #sweepAt = 16;

  add(ref: WeakRef<T>): void {
    if (this.#refs.add(ref).size > this.#sweepAt) this.#sweepAt = 2 * this.all().length + 16;
  }

  /** Those that are still there. */
  all(): T[] {
    return [...this.#refs].flatMap((ref) => ref.deref() ?? (this.#refs.delete(ref), []));
  }
}
