/** Things that are handed out in the same order in each frame, so that Pixi's scene seldom changes. */
export class Pool<T> {
  readonly #items: T[] = [];
  readonly #create: () => T;
  readonly #destroy: (item: T) => void;
  #taken = 0;

  constructor(create: () => T, destroy: (item: T) => void) {
    this.#create = create;
    this.#destroy = destroy;
  }

  take(): T {
    return (this.#items[this.#taken++] ??= this.#create());
  }

  /** Ends a frame. A few spares are kept, and given to `idle`, since the number needed wavers as the camera moves. */
  recycle(idle?: (item: T) => void): void {
    const items = this.#items;
    while (items.length > this.#taken * 1.5 + 4) this.#destroy(items.pop()!);
    for (let index = this.#taken; index < items.length; index++) idle?.(items[index]!);
    this.#taken = 0;
  }

  clear(): void {
    for (const item of this.#items.splice(0)) this.#destroy(item);
    this.#taken = 0;
  }
}
