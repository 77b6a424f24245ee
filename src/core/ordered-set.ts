/** A run that grows to twice this is cut in two. */
const RUN = 256;

/** A list of distinct items, in which finding, inserting or deleting one does not go through all the others. */
export class OrderedSet<T> {
  size = 0;
  #list: T[] | undefined = [];
  /** The list in short pieces. A list that is only ever added to has none. */
  #runs: T[][] | undefined;
  readonly #runOf = new Map<T, T[]>();

  /** The items. Adding one at the end extends this very list, and any other edit leaves it as it was. */
  get list(): readonly T[] {
    return (this.#list ??= ([] as T[]).concat(...this.#runs!));
  }

  /** The index of an item that it holds. */
  indexOf(item: T): number {
    const runs = this.#cut();
    const own = this.#runOf.get(item)!;
    let index = own.indexOf(item);
    for (let at = 0; runs[at] !== own; at++) index += runs[at]!.length;
    return index;
  }

  insert(item: T, index: number): void {
    const isLast = index === this.size;
    if (this.#runs || !isLast) {
      const runs = this.#cut();
      let at = 0;
      while (index > runs[at]!.length) index -= runs[at++]!.length;
      const run = runs[at]!;
      run.splice(index, 0, item);
      this.#runOf.set(item, run);
      if (run.length === 2 * RUN) runs.splice(at + 1, 0, this.#own(run.splice(RUN)));
    }
    if (isLast) this.#list?.push(item);
    else this.#list = undefined;
    this.size++;
  }

  /** Takes out an item that it holds. */
  delete(item: T): void {
    const runs = this.#cut();
    const run = this.#runOf.get(item)!;
    run.splice(run.indexOf(item), 1);
    if (--this.size > 0 && run.length === 0) runs.splice(runs.indexOf(run), 1);
    this.#runOf.delete(item);
    this.#list = undefined;
  }

  #cut(): T[][] {
    return (this.#runs ??= Array.from({ length: Math.ceil(this.size / RUN) }, (_, at) =>
      this.#own(this.#list!.slice(at * RUN, (at + 1) * RUN)),
    ));
  }

  #own(run: T[]): T[] {
    for (const item of run) this.#runOf.set(item, run);
    return run;
  }
}
