// The map has slopes, water, ladders, a raised floor and 300 objects. Bytes are the growth of Node's heap over many
// queries, after a warm-up that starts at whole pixels, and then of Chromium's. `tilesAt` and `whySolid` return new
// records, and so allocate.

import { getHeapStatistics } from "node:v8";
import { withPage } from "../browser.ts";
import { bytesAllocated } from "../heap.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { time } from "./maps.ts";
import { makeQueryLoops, POINTS } from "./query-loops.ts";

/** The bytes that one query of each kind allocates in a page, after a warm-up. */
function garbageInChromium(names: readonly string[]): Promise<number[]> {
  return withPage(new URL("query-page.ts", import.meta.url), (visit) =>
    visit(async (page) => {
      const bytes: number[] = [];
      for (const name of names) {
        const run = (passes: number): Promise<void> =>
          page.evaluate((args) => runQueries(...args), [name, passes] as const);
        await run(40);
        bytes.push((await bytesAllocated(page, () => run(5))) / (5 * POINTS));
      }
      return bytes;
    }),
  );
}

/** The time and the garbage of point queries. */
export const queries: Suite = async () => {
  console.error("Queries");
  const loops = makeQueryLoops();
  const inChromium = await garbageInChromium(Object.keys(loops));
  const rows = Object.entries(loops).map(([name, loop], index) => {
    const runs = Array.from({ length: 80 }, () => {
      const before = getHeapStatistics().used_heap_size;
      const took = time(loop);
      return {
        nanoseconds: (took * 1e6) / POINTS,
        bytes: (getHeapStatistics().used_heap_size - before) / POINTS,
      };
    }).slice(40);
    // The heap shrinks in a run in which garbage is collected, and those runs say nothing.
    return {
      name,
      bytesInChromium: inChromium[index]!,
      nanoseconds: spreadOf(runs.map((run) => run.nanoseconds)),
      bytes: spreadOf(runs.map((run) => run.bytes).filter((bytes) => bytes >= 0)).median,
    };
  });
  const body = rows.map(({ name, nanoseconds, bytes, bytesInChromium }) => [
    `\`${name}\``,
    showSpread(nanoseconds),
    bytes.toFixed(1),
    bytesInChromium.toFixed(1),
  ]);
  return {
    rows,
    table: [["A query", "Nanoseconds", "Bytes allocated", "The same in Chromium"], ...body],
    faults: [],
  };
};
