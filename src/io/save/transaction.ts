import { TilewrightError } from "../../core/errors.ts";
import type { KnownFile } from "../../core/retained.ts";
import { parseJson } from "../../formats/source.ts";
import { digestOf, digestOfJson } from "../digest.ts";
import type { Report } from "./report.ts";
import { cannotWrite, type FileWrite, type Store } from "./store.ts";

/** A file to be written. */
export interface Output {
  readonly location: string;
  readonly bytes: Uint8Array;
  /** What it must still hold, if it is there: what it held before, anything at all, or nothing since it is new. */
  readonly expected: KnownFile | "anything" | "nothing";
  /** Hears that it has been written. */
  readonly done?: (known: KnownFile) => void;
}

/** The files of one save. None is written until each is known to be as it was expected, and to be writable. */
export class SaveTransaction {
  readonly #store: Store;
  readonly #location: string;
  readonly #report: Report;
  readonly #identities = new Map<string, Promise<string>>();
  readonly #outputs: Output[] = [];
  #writes: (FileWrite & { outputs: Output[] })[] = [];

  /** `location` is where the map goes. */
  constructor(store: Store, location: string, report: Report) {
    this.#store = store;
    this.#location = location;
    this.#report = report;
  }

  /** The one name of the file that a location leads to. */
  identify(location: string): Promise<string> {
    if (!this.#identities.has(location))
      this.#identities.set(location, this.#store.identify(location, this.#location));
    return this.#identities.get(location)!;
  }

  /** Whether two locations lead to one file. */
  async isSameFile(a: string, b: string | undefined): Promise<boolean> {
    return a === b || (b !== undefined && (await this.identify(a)) === (await this.identify(b)));
  }

  /** Adds a file. It is written after those that were added before, to which it may refer. */
  add(output: Output): void {
    this.#outputs.push(output);
  }

  /** Looks at every file, and reports those that are not as expected. Throws if one may not be written. */
  async check(): Promise<void> {
    const writes = new Map<string, FileWrite & { outputs: Output[] }>();
    for (const output of this.#outputs) {
      const { location, bytes } = output;
      const file = await this.identify(location);
      const twin = writes.get(file);
      if (twin && !isSame(twin.bytes, bytes))
        throw new TilewrightError(
          "conflict",
          "Two different things would be saved to this one file. Give one of them another location.",
          { file: location },
        );
      const old = await this.#store.look(file).catch((error: unknown) => {
        throw cannotWrite(location, error);
      });
      if (old && !isSame(old, bytes)) await this.#compare(output, old);
      if (twin) twin.outputs.push(output);
      else writes.set(file, { location, file, bytes, old, outputs: [output] });
    }
    this.#writes = [...writes.values()];
  }

  /** Where the files that have been checked will go. */
  get locations(): string[] {
    return this.#writes.map(({ location }) => location);
  }

  /** Writes the files that have been checked. Unless `surely`, they may have gone elsewhere than they are read from. */
  async commit(surely: boolean): Promise<void> {
    await this.#store.write(this.#writes);
    for (const { bytes, old, outputs } of this.#writes) {
      const known = { digest: digestOf(bytes), others: old && !surely ? [digestOf(old)] : undefined };
      for (const { location, done } of outputs) done?.({ location, ...known });
    }
  }

  async #compare({ location, expected }: Output, old: Uint8Array): Promise<void> {
    if (expected === "anything") return;
    if (expected === "nothing")
      return this.#report.conflict(location, "Another file of this name is there, which was never read.");
    const digests = [digestOf(old), expected.digest, ...(expected.others ?? [])];
    const [now, ...known] = await Promise.all(digests.map(async (digest) => digest));
    if (known[0] === undefined || known.includes(now)) return;
    // A map that was given as parsed JSON knows its file only as that.
    const parsed = parseJson(new TextDecoder().decode(old));
    const asJson = parsed === undefined ? undefined : await digestOfJson(parsed);
    if (asJson === undefined || !known.includes(asJson))
      this.#report.conflict(location, "The file has changed since it was read or last saved.");
  }
}

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
