// The sprites are 16x16, all in view at 1280x720, and all move in every frame. They are sorted with a `ysort` layer
// that is 5% full, over one ground layer. Phaser sorts its own by `setDepth` and Pixi by `zIndex`, over a picture of
// that ground. Each engine draws up to 30 frames to warm up, and its last frame must equal a plain picture of the
// scene. Turned sprites each spin, and have their own scale each way; up to 0.2% of their pixels may differ. Memory is
// the JavaScript heap with its buffers and Chromium's own objects, after collection, on a map of 400,000x16 cells. The
// first figures are taken after 20 renderers and over 1,000 screens, with `cacheBytes` at 12 MiB. A full cache is
// trimmed in batches, so those for panning are peaks, sampled every 250 screens. Growth of over 5% fails the run.

import type { Page } from "playwright";
import { withPage } from "../browser.ts";
import { VIEW } from "../frames/workload.ts";
import { bytesKept } from "../heap.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import type { BackEnd } from "./back-ends.ts";
import type { Peer } from "./peers.ts";
import type { SpriteRun } from "./sprites-page.ts";

const BACK_ENDS: BackEnd[] = ["WebGL2", "Pixi", "Canvas2D"];
const PEERS: Peer[] = ["Phaser's sprites", "Pixi's sprites"];
/** Where art is turned, a pixel whose centre is a hair from the line between two of its own may show either. */
const TURNED_SLACK = 0.002 * VIEW.width * VIEW.height;
/** Memory that grows by less than this is level. */
const LEVEL = 1.05;

/** Runs each task on a script's page in a new browser, one after another. */
function inBrowsers<T>(script: string, tasks: readonly ((page: Page) => Promise<T>)[]): Promise<T[]> {
  return withPage(new URL(script, import.meta.url), async (visit) => {
    const results: T[] = [];
    for (const task of tasks) results.push(await visit(task));
    return results;
  });
}

/** Frames with 10,000 moving, sorted sprites, on each back end and in each peer: upright, and then turned and stretched. */
export const sprites: Suite = async ({ rounds, frames }) => {
  console.error("Sprites");
  const cases = [false, true].flatMap((turned) =>
    [...BACK_ENDS, ...PEERS].map((engine) => ({ engine, turned })),
  );
  const order = Array.from({ length: rounds }, () => cases).flat();
  const runs = await inBrowsers<SpriteRun>(
    "sprites-page.ts",
    order.map(
      ({ engine, turned }) =>
        (page) =>
          page.evaluate((args) => measureSprites(...args), [engine, frames, turned] as const),
    ),
  );
  const rows = cases.map((each) => {
    const own = runs.filter((_, index) => order[index] === each);
    return {
      ...each,
      mainThread: spreadOf(own.map((run) => run.mainThread)),
      wholeFrame: spreadOf(own.map((run) => run.wholeFrame)),
      drawCalls: own[0]!.drawCalls,
      wrongPixels: Math.max(...own.map((run) => run.wrongPixels)),
    };
  });
  const nameOf = ({ engine, turned }: (typeof cases)[number]): string =>
    turned ? `${engine}, turned` : engine;
  const body = rows.map((row) => [
    nameOf(row),
    showSpread(row.mainThread),
    showSpread(row.wholeFrame),
    String(row.drawCalls ?? ""),
  ]);
  const lead = (key: "mainThread" | "wholeFrame", turned: boolean): number => {
    const times = rows.filter((row) => row.turned === turned).map((row) => row[key].median);
    return Math.min(...times.slice(BACK_ENDS.length)) / times[0]!;
  };
  return {
    rows,
    table: [["10,000 sprites", "Main thread, ms", "Whole frame, ms", "Draw calls"], ...body],
    faults: rows
      .filter((row) => row.wrongPixels > (row.turned ? TURNED_SLACK : 0))
      .map((row) => `${nameOf(row)}: ${row.wrongPixels} pixels were wrong.`),
    scores: [
      { measure: "Main thread, 10,000 sorted sprites", value: lead("mainThread", false), atLeast: 3 },
      { measure: "Whole frame, 10,000 sorted sprites", value: lead("wholeFrame", false), atLeast: 1 },
      { measure: "Main thread, 10,000 turned sprites", value: lead("mainThread", true), atLeast: 3 },
      { measure: "Whole frame, 10,000 turned sprites", value: lead("wholeFrame", true), atLeast: 1 },
    ],
  };
};

/** Whether memory stays level as renderers come and go, and as a camera crosses a huge map. */
export const memory: Suite = async () => {
  console.error("Memory");
  const rows = await inBrowsers(
    "memory-page.ts",
    BACK_ENDS.map((backEnd) => async (page: Page) => {
      const megabytesAfter = async (work: () => void): Promise<number> => {
        await page.evaluate(work);
        return (await bytesKept(page)) / 1e6;
      };
      await page.evaluate((name) => startChurn(name), backEnd);
      const renderers = [
        await megabytesAfter(() => churnRenderers(20)),
        await megabytesAfter(() => churnRenderers(200)),
      ] as const;
      // A full cache is trimmed in batches, so memory rises and falls, and only its peaks can be compared.
      const peakOver = async (screens: number): Promise<number> => {
        let peak = 0;
        for (let done = 0; done < screens; done += 250)
          peak = Math.max(peak, await megabytesAfter(() => churnPan(250)));
        return peak;
      };
      const panning = [await peakOver(1000), await peakOver(2000)] as const;
      return { backEnd, renderers, panning };
    }),
  );
  const show = ([before, after]: readonly [number, number]): string =>
    `${before.toFixed(1)} to ${after.toFixed(1)} (${(after / before).toFixed(2)})`;
  return {
    rows,
    table: [
      ["Megabytes: before to after (ratio)", "200 renderers", "2,000 screens of panning"],
      ...rows.map((row) => [row.backEnd, show(row.renderers), show(row.panning)]),
    ],
    faults: rows
      .filter((row) => [row.renderers, row.panning].some(([before, after]) => after > before * LEVEL))
      .map(({ backEnd }) => `Memory grew on ${backEnd}.`),
  };
};
