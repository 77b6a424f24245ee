import { messageOf, quote, TilewrightError } from "../../core/errors.ts";
import { Files } from "../files.ts";
import { isUrl, resolveReference } from "../../core/location.ts";
import type { SaveOptions, SavePlatform } from "./options.ts";

/** One file of a save. */
export interface FileWrite {
  /** As the map or the caller spells it. */
  readonly location: string;
  /** What the store resolves that to. */
  readonly file: string;
  readonly bytes: Uint8Array;
  /** What it holds now, if it is there. */
  readonly old: Uint8Array | undefined;
}

/** Where the files of a save go. */
export interface Store {
  /** The one name of the file that a location leads to, however it is spelt. `near` is where the map is saved. */
  identify(location: string, near: string): Promise<string>;
  /** What a file holds now, if that can be told. Throws if the file may not be written. */
  look(file: string): Promise<Uint8Array | undefined>;
  /** Writes files, in order. */
  write(writes: readonly FileWrite[]): Promise<void>;
}

/** The store that a caller's own `write` stands for. Its files are looked at in the way that they were read. */
export function callersStore(platform: SavePlatform, options: SaveOptions, named: readonly string[]): Store {
  const files = new Files(platform, { ...options, onWarning: () => undefined }, named);
  const disk = options.read ? undefined : platform.disk;
  return {
    identify: async (location, near) =>
      disk?.identify(location, near) ?? (isUrl(location) ? location : resolveReference(location, "").at(-1)!),
    look: (file) =>
      files.named(file, "file").then(
        ({ bytes }) => bytes,
        () => undefined,
      ),
    async write(writes) {
      for (const [index, { location, bytes }] of writes.entries()) {
        try {
          await options.write!(location, bytes);
        } catch (error) {
          const written = writes.slice(0, index).map((each) => each.location);
          throw cannotWrite(location, error, written);
        }
      }
    },
  };
}

/** The error for a file that could not be written. `written` are the files of the same save that were. */
export function cannotWrite(file: string, error: unknown, written: readonly string[] = []): TilewrightError {
  if (error instanceof TilewrightError && error.code === "conflict") return error;
  const reason = error instanceof TilewrightError ? error.reason : messageOf(error).replace(/\.?$/, ".");
  const rest = written.length > 0 ? ` These were written: ${written.map(quote).join(", ")}.` : "";
  return new TilewrightError(
    "unwritable",
    `Can't write the file: ${reason}${rest}`,
    { file },
    { cause: error },
  );
}
