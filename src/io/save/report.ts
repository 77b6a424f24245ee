import { TilewrightError, warnInConsole } from "../../core/errors.ts";
import { MAP_FORMATS } from "../../core/map-formats.ts";
import type { MapFormat } from "../../core/tile-map.ts";
import type { SaveOptions } from "./options.ts";

const MOST_LISTED = 40;

/** What one save would lose or change, gathered before anything is written. */
export class Report {
  readonly #losses = new Map<string, { file: string; lead: string; items: Set<string> }>();
  readonly #conflicts = new Map<string, TilewrightError>();
  readonly #warnings = new Map<string, TilewrightError>();

  /** Notes something that a file's format can't hold. */
  cannotHold(file: string, format: MapFormat, what: string): void {
    this.#add(file, `${MAP_FORMATS[format].name} can't hold`, what);
  }

  /** Notes something that would be lost for another reason. */
  wouldLose(file: string, what: string): void {
    this.#add(file, "Saving would lose", what);
  }

  /** Notes a file that holds something other than what we knew of. */
  conflict(file: string, reason: string): void {
    this.#conflicts.set(file, new TilewrightError("conflict", reason, { file }));
  }

  warn(file: string, reason: string): void {
    this.#warnings.set(file + reason, new TilewrightError("unsupported", reason, { file }));
  }

  /** Throws if anything would be lost, unless that is forced, and otherwise gives the warnings. */
  settle({ force, onWarning = warnInConsole }: SaveOptions): void {
    const losses = Array.from(this.#losses.values(), ({ file, lead, items }) => {
      const more = items.size > MOST_LISTED ? `; and ${items.size - MOST_LISTED} more` : "";
      return new TilewrightError("lossy", `${lead} ${[...items].slice(0, MOST_LISTED).join("; ")}${more}.`, {
        file,
      });
    });
    losses.push(...this.#conflicts.values());
    const [first] = losses;
    if (first && !force) {
      const reasons = losses.map((loss) => (loss.file === first.file ? loss.reason : loss.message)).join(" ");
      const cure = first.code === "lossy" ? "To write the rest" : "To overwrite it";
      throw new TilewrightError(
        first.code,
        `${reasons} Nothing was written. ${cure}, force it (force: true, or --force).`,
        first,
      );
    }
    for (const warning of [...losses, ...this.#warnings.values()]) onWarning(warning);
  }

  #add(file: string, lead: string, what: string): void {
    const key = file + lead;
    if (!this.#losses.has(key)) this.#losses.set(key, { file, lead, items: new Set() });
    this.#losses.get(key)!.items.add(what);
  }
}
