import { withPage } from "../browser.ts";
import { bytesKept } from "../heap.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import type { Journey } from "./streaming-page.ts";

const PAGE = new URL("streaming-page.ts", import.meta.url);
/** Enough to cross two columns of pieces, and a row. */
const FRAMES = 144;
/** By then the code has been compiled, and the caches and logs are as full as they get. */
const SETTLED = 3000;
const PIECES = 10_000;

/** A generated world, with collision, paths and drawing in use: its frames at a run, and its memory over a long walk. */
export const streaming: Suite = ({ rounds }) =>
  withPage(PAGE, (visit) =>
    visit(async (page) => {
      const runs: Journey[] = [];
      while (runs.length < rounds) runs.push(await page.evaluate((count) => runThrough(count), FRAMES));
      const frames = runs.map((run) => spreadOf(run.frames));
      const megabytes: number[] = [];
      for (const pieces of [SETTLED, SETTLED + PIECES]) {
        await page.evaluate((count) => walkUntil(count), pieces);
        megabytes.push((await bytesKept(page)) / 1e6);
      }
      const [before, after] = megabytes as [number, number];
      const median = spreadOf(frames.map((each) => each.median));
      const worst = spreadOf(frames.map(({ max }) => max));
      return {
        rows: [{ median, worst, before, after }],
        table: [
          ["Median frame, ms", "Worst frame, ms", "Megabytes", "10,000 pieces later"],
          [showSpread(median), showSpread(worst), before.toFixed(2), after.toFixed(2)],
        ],
        faults: runs.some(({ holes }) => holes > 0) ? ["A piece came into view before it was made."] : [],
        scores: [
          {
            measure: "Worst frame at a run through a generated world, over the median",
            value: spreadOf(frames.map((each) => each.max / each.median)).median,
            atMost: 3,
          },
          { measure: "Memory after 10,000 more pieces, over before", value: after / before, atMost: 1.05 },
        ],
      };
    }),
  );
