import { BaseSequencer } from "vitest/node";

/** The files that drive a browser or start many processes. */
const SLOW = /\/test\/(?:editor\/|docs\/code|saving\/git|games|install|viewer|package|vite-plugin|fuzz)/;

/** Starts the slow files first, so that no core is left with one at the end. A fresh clone has no timings to go by. */
export class SlowFirst extends BaseSequencer {
  async sort(files) {
    // oxlint-disable-next-line unicorn/no-array-sort -- this is the sequencer's method, not an array's
    return (await super.sort(files)).toSorted((a, b) => SLOW.test(b.moduleId) - SLOW.test(a.moduleId));
  }
}
