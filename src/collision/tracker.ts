import { latestRevision } from "../core/revision.ts";
import type { Box } from "./convex.ts";
import type { Source } from "./piece.ts";
import type { Solids } from "./solids.ts";

/** Tells one reader what has changed since it last asked. */
export class Tracker {
  readonly #solids: Solids;
  #sources: readonly Source[] | undefined;
  #marks: number[] = [];
  #revision = -1;

  constructor(solids: Solids) {
    this.#solids = solids;
  }

  /** Boxes round what has changed, or undefined if all of it may have, as at first. */
  take(): readonly Box[] | undefined {
    this.#solids.update();
    if (this.#revision === latestRevision()) return NOTHING;
    const { sources } = this.#solids;
    const edits =
      sources === this.#sources
        ? sources.map((source, index) => (source.flags === 0 ? [] : source.editsSince(this.#marks[index]!)))
        : [undefined];
    this.#revision = latestRevision();
    this.#sources = sources;
    this.#marks = sources.map((source) => source.mark());
    return edits.includes(undefined) ? undefined : (edits as Box[][]).flat();
  }
}

const NOTHING: readonly Box[] = [];
