// The maps repeat the base map's layers. The same pan near the origin and at cell 10,000,000 must give the same pixels,
// within 1 level, so there is no jitter. The whole map must have the mean colour of its art. Its shimmer is the mean
// change of a channel when the zoom changes by a ten-thousandth. Loads run to the first frame. Garbage is measured over
// 10,000 frames of a pan across cells that have been seen before.

import type { Page } from "playwright";
import { withPage } from "../browser.ts";
import { bytesAllocated, bytesKept } from "../heap.ts";
import type { Score } from "../scores.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import type { Amounts, LargeRun } from "./page.ts";

const PAGE = new URL("page.ts", import.meta.url);

/** Frames of a huge map, of a distant part of an infinite one, and of the whole of the huge one. */
export const large: Suite = ({ rounds, frames }) =>
  withPage(PAGE, async (visit) => {
    console.error("Large maps");
    const runs: LargeRun[] = [];
    while (runs.length < rounds)
      runs.push(await visit((page) => page.evaluate((count) => measureLarge(count), frames)));
    const median = (pick: (run: LargeRun) => number): number => spreadOf(runs.map(pick)).median;
    const names = {
      small: "256x256, zoom 1",
      large: "4096x4096, zoom 1",
      distant: "At cell 10,000,000, zoom 1",
      whole: "All of 4096x4096",
      firstWhole: "The same, its first frame",
    };
    const rows = Object.entries(names).map(([key, view]) => ({
      view,
      wholeFrame: spreadOf(runs.map((run) => run[key as keyof typeof names])),
    }));
    return {
      rows,
      table: [
        ["View", "Whole frame, ms"],
        ...rows.map(({ view, wholeFrame }) => [view, showSpread(wholeFrame)]),
      ],
      faults: [
        ...(runs.some(({ jitter }) => jitter > 0) ? ["Far from the origin the picture differs."] : []),
        ...(runs.every(({ colorError }) => colorError < 2) ? [] : ["The whole map has the wrong colour."]),
      ],
      scores: [
        {
          measure: "Frame on 4096x4096 over 256x256",
          value: median((run) => run.large / run.small),
          atMost: 1.2,
        },
        {
          measure: "Frame at cell 10,000,000 over 256x256",
          value: median((run) => run.distant / run.small),
          atMost: 1.2,
        },
        {
          measure: "Frame of all 4096x4096 over zoom 1",
          value: median((run) => run.whole / run.large),
          atMost: 2,
        },
        { measure: "Its shimmer, in levels of 255", value: median((run) => run.shimmer), atMost: 1 },
      ],
    };
  });

const GROWTH: Record<string, [Amounts, Partial<Amounts>]> = {
  cells: [{ side: 648, layers: 4, objects: 0 }, { side: 2048 }],
  objects: [{ side: 128, layers: 1, objects: 10_000 }, { objects: 100_000 }],
  layers: [{ side: 128, layers: 40, objects: 0 }, { layers: 400 }],
};

/** How loading time and memory grow with ten times as much of something, and with empty space. */
export const growth: Suite = ({ rounds }) =>
  withPage(PAGE, async (visit) => {
    const table = [["Ten times the", "Milliseconds", "Then", "Megabytes", "Then"]];
    const rows: unknown[] = [];
    const scores: Score[] = [];
    for (const [what, [few, more]] of Object.entries(GROWTH)) {
      console.error(`Ten times the ${what}`);
      const pairs: Cost[][] = [];
      while (pairs.length < rounds)
        pairs.push([
          await visit((page) => costOf(page, few)),
          await visit((page) => costOf(page, { ...few, ...more })),
        ]);
      const spreads = (["time", "memory"] as const).flatMap((cost) => {
        const [before, after] = [0, 1].map((at) => spreadOf(pairs.map((pair) => pair[at]![cost])));
        scores.push({
          measure: `Load ${cost} with 10 times the ${what}`,
          value: after!.median / before!.median,
          atMost: 12,
        });
        rows.push({ what, cost, before, after });
        return [before!, after!];
      });
      table.push([what, ...spreads.map(showSpread)]);
    }
    const [near, far] = await visit(async (page) => [
      await sparseBytes(page, 16),
      await sparseBytes(page, 10_000_000),
    ]);
    const measure = "Memory of two tiles 10,000,000 cells apart, over 16";
    scores.push({ measure, value: far / near, atMost: 1.05 });
    return { rows, table, faults: [], scores };
  });

interface Cost {
  time: number;
  memory: number;
}

async function costOf(page: Page, amounts: Amounts): Promise<Cost> {
  await page.evaluate((given) => prepareGrowth(given), amounts);
  const before = await bytesKept(page);
  const time = await page.evaluate(() => loadGrowth());
  return { time, memory: ((await bytesKept(page)) - before) / 1e6 };
}

async function sparseBytes(page: Page, gap: number): Promise<number> {
  await page.evaluate((cells) => keepSparse(cells), gap);
  const before = await bytesKept(page);
  await page.evaluate((cells) => keepSparse(cells), gap);
  return (await bytesKept(page)) - before;
}

/** What a steady frame allocates, once the code that draws it has been compiled. */
export const garbage: Suite = () =>
  withPage(PAGE, (visit) =>
    visit(async (page) => {
      const frames = 10_000;
      const pan = (): Promise<void> => page.evaluate((count) => panSteadily(count), frames);
      for (let pass = 0; pass < 5; pass++) await pan();
      const bytes = Math.round((await bytesAllocated(page, pan)) / frames);
      const measure = "Bytes allocated in a steady frame";
      return {
        rows: [{ bytes }],
        table: [[measure], [String(bytes)]],
        faults: [],
        scores: [{ measure, value: bytes, atMost: 0 }],
      };
    }),
  );
