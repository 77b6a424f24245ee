import { latestRevision } from "../core/revision.ts";
import type { Box } from "./convex.ts";
import type { EditReader, Solids } from "./solids.ts";

/** Tells one reader what has changed since it last asked. */
export class Tracker {
  readonly #solids: Solids;
  readonly #read: EditReader;
  #revision = -1;

  constructor(solids: Solids) {
    this.#solids = solids;
    this.#read = solids.readEdits();
  }

  /** Boxes round what has changed, or undefined if all of it may have, as at first. */
  take(): readonly Box[] | undefined {
    this.#solids.update();
    if (this.#revision === latestRevision()) return NOTHING;
    this.#revision = latestRevision();
    return this.#read();
  }
}

const NOTHING: readonly Box[] = [];
