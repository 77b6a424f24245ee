/** Gives the layers, or the objects, of one map their ids. */
export class IdRegister<T extends { readonly id: number }> {
  /** Above every id so far. Ids are never given twice, so old references cannot go astray. */
  next = 1;
  /** Whether ids last from one save to the next. In a file that has none, they follow from the order. */
  lasting = true;
  /** Once a map exchanges patches: what finds its items by id, and picks the ids of newcomers. */
  directory: { enter(item: T): void; freshId(): number | undefined } | undefined;
  readonly #given = new WeakMap<T, number>();

  /** Gives a newcomer an id. One that was in this map before gets back the id that it had. */
  admit(item: T): void {
    this.admitAs(item, this.#given.get(item) ?? this.reserve());
  }

  /** Takes an id that nothing has had, for {@link admitAs}. */
  reserve(): number {
    return this.directory?.freshId() ?? this.next++;
  }

  /** Takes in an item with the id that a file gave it. */
  admitAs(item: T, id: number): void {
    Object.assign(item, { id });
    this.#given.set(item, id);
    this.next = Math.max(this.next, id + 1);
    this.directory?.enter(item);
  }
}
