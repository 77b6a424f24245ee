/** Tilesets and images, by key, that are made once for all the maps of a load or of a world. */
export interface Shared {
  /** What is kept under a key, or else what `make` gives. */
  get<T extends object>(key: string, make: () => Promise<T>): Promise<T>;
}

/** Shares things within one load. */
export function shareInLoad(): Shared {
  const made = new Map<string, Promise<object>>();
  return {
    get<T extends object>(key: string, make: () => Promise<T>) {
      if (!made.has(key)) made.set(key, make());
      return made.get(key) as Promise<T>;
    },
  };
}
