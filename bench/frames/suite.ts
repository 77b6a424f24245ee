// The base map is Tiled JSON with one sheet of 256 tiles of 16 pixels, and four layers that are 100, 30, 10 and 5%
// full. The camera moves about 8 pixels of the screen a frame, by fractions, and edits fall on cells in view. Rounds
// are interleaved, each in a new browser. A round is the mean of 40 frames, after half a second of them to warm up; a
// slow engine stops after 1.5 s, once it has drawn five. Loading runs from the file in hand to the first finished
// frame. Bytes kept are the growth of the JavaScript heap and its buffers, after collection. The rich, isometric and
// hexagonal maps are 256x256, since Phaser visits every cell of an isometric layer in each frame. The rich one has 3
// sheets, 8 layers, flips, 5% of tiles animated, and 1,000 sorted sprites under its last layer. Isometric tiles are
// 32x16, and hexagons 32x32. Phaser's GPU layer takes one tileset, angry-pixel has no flips, and both are orthogonal
// only, so they are left out of those three.

import type { Page } from "playwright";
import { encodeMap, loadMap } from "tilewright";
import { withPage } from "../browser.ts";
import { bytesKept } from "../heap.ts";
import type { Suite } from "../suite.ts";
import type { League } from "./leagues.ts";
import type { ContenderName } from "./page.ts";
import { type Run, summarize } from "./report.ts";
import { toTiledJson } from "./tiled-json.ts";
import { makeLayers, type Workload, type WorkloadName, WORKLOADS } from "./workload.ts";

/** Frames of one map on some engines. */
export function framesOf(league: League): Suite {
  return ({ rounds, frames }) =>
    withPage(new URL("page.ts", import.meta.url), async (visit) => {
      const twmap = league.loading?.twmap ? await toTwmap(WORKLOADS[league.workload]) : undefined;
      const names = [
        league.ours,
        ...league.peers,
        league.beside,
        twmap && ("Tilewright from .twmap" as const),
      ].filter((name) => name !== undefined);
      const runs = new Map<ContenderName, Run[]>(names.map((name) => [name, []]));
      for (let round = 1; round <= rounds; round++) {
        for (const name of names) {
          console.error(`Frames of the ${league.workload} map, round ${round} of ${rounds}: ${name}`);
          const run = await visit(async (page) => {
            if (twmap) await page.route("**/map.twmap", (route) => route.fulfill({ body: twmap }));
            return runOnce(page, name, league.workload, frames);
          });
          runs.get(name)!.push(run);
        }
      }
      return summarize(league, runs);
    });
}

async function runOnce(
  page: Page,
  name: ContenderName,
  workload: WorkloadName,
  frames: number,
): Promise<Run> {
  const { side, fills } = WORKLOADS[workload];
  await page.evaluate((args) => startEngine(...args), [name, workload] as const);
  // Routing slows down every request.
  await page.unrouteAll();
  const before = await bytesKept(page);
  const load = await page.evaluate(() => loadWorkload());
  const bytes = ((await bytesKept(page)) - before) / (side * side * fills.length);
  return { load, bytes, scenarios: await page.evaluate((count) => timeFrames(count), frames) };
}

async function toTwmap(workload: Workload): Promise<Buffer> {
  const json = JSON.parse(toTiledJson(workload, makeLayers(workload))) as object;
  // The page supplies the sheets, so they are missing here.
  return Buffer.from(await encodeMap(await loadMap(json, { onWarning: () => {} })));
}
