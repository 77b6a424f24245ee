/** What a {@link Scalar} gives for a value that it refuses. */
export class Mismatch {
  /** What the value should have been, such as "a number". */
  readonly expected: string;

  constructor(expected: string) {
    this.expected = expected;
  }
}

/** Turns one value of a file into the model's terms. It is given undefined for a key that is missing. */
export type Scalar<T> = (value: unknown) => T | Mismatch;

/** The keys of one node of a file. */
export interface Schema<E extends Entries = Entries> {
  readonly entries: E;
  /** The same in order, each with whether it may be missing. */
  readonly keys: readonly { key: string; read: Scalar<unknown>; isOptional: boolean }[];
}

type Entries = Readonly<Record<string, Scalar<unknown>>>;

/** What a scalar or a schema reads. */
export type Parsed<S> =
  S extends Schema<infer E>
    ? { -readonly [K in keyof E]: Parsed<E[K]> }
    : S extends (value: unknown) => infer T
      ? Exclude<T, Mismatch>
      : never;

/**
 * Declares the keys of a node. Don't give it the keys of a point or a rectangle in their usual order: V8 would give
 * both one layout, and from then on allocate for every fraction that is stored in either.
 */
export function schemaOf<E extends Entries>(entries: E): Schema<E> {
  const keys = Object.entries(entries).map(([key, read]) => ({
    key,
    read,
    isOptional: read(undefined) === undefined,
  }));
  return { entries, keys };
}

/** Narrows a scalar to the values that pass a test. */
export function where<T>(read: Scalar<T>, expected: string, accept: (value: T) => boolean): Scalar<T> {
  return (written) => {
    const value = read(written);
    return value instanceof Mismatch || accept(value) ? value : new Mismatch(expected);
  };
}
