/** How a text file was laid out, so that it can be written back the same way. */
export interface FileStyle {
  readonly xml: boolean;
  readonly crlf: boolean;
  /** In JSON: whether each row of cells has a line of its own, which old versions of Tiled did not give it. */
  readonly wrapped: boolean;
  /** In Tiled's JavaScript export: the text before and after the JSON. */
  readonly wrapper?: readonly [string, string] | undefined;
}

/** A fingerprint of a file's bytes. It is worked out beside the load, which does not wait for it. */
export type Digest = Promise<string | undefined>;

/** A file as it was when it was read, or last saved. */
export interface KnownFile {
  readonly location: string;
  readonly digest: Digest | undefined;
  /** What else it may hold: a version that has been merged in, or what a caller's own `write` may have left there. */
  readonly others?: readonly (Digest | undefined)[] | undefined;
}

/** The file that a tileset or template was read from, or last saved to. */
export interface OwnFile extends KnownFile {
  /** `missing`: it could not be read, so we have only a stand-in. `held`: a `.twmap` had a copy, which was read instead. */
  readonly state: "read" | "missing" | "held";
  readonly style: FileStyle | undefined;
  /** Whether `updateMap` has since made it equal to a copy in a `.twmap`, which may be older than the file. */
  readonly overlaid?: boolean | undefined;
  /** The latest revision at that time. Whatever has a later one is not in the file. */
  readonly revision: number;
}

const kept = new WeakMap<object, Record<string, unknown>>();

/** Notes what a file held beside a plain record, such as a property, that the model has no field for. */
export function retain<T extends object>(record: T, fields: Record<string, unknown> | undefined): T {
  if (fields) kept.set(record, fields);
  return record;
}

/** What {@link retain} noted. */
export function retainedOf(record: object): Record<string, unknown> | undefined {
  return kept.get(record);
}
