/** A reader that falls further behind than this starts afresh. */
const KEPT = 4096;

/** The latest edits to something, for readers that ask when they are ready and so need no subscription. */
export class EditLog<T> {
  #entries: T[] = [];
  #dropped = 0;
  #read = 0;

  /** The latest edit, if no reader has seen it, so that it may still be changed to stand for the next one too. */
  get unread(): T | undefined {
    return this.#dropped + this.#entries.length > this.#read ? this.#entries.at(-1) : undefined;
  }

  add(entry: T): void {
    const entries = this.#entries;
    if (entries.push(entry) < 2 * KEPT) return;
    this.#entries = entries.slice(KEPT);
    this.#dropped += KEPT;
  }

  /** A mark for {@link since}. */
  mark(): number {
    return (this.#read = this.#dropped + this.#entries.length);
  }

  /** The edits since a mark, or undefined if they are no longer all known. */
  since(mark: number): T[] | undefined {
    return mark < this.#dropped ? undefined : this.#entries.slice(mark - this.#dropped);
  }
}
