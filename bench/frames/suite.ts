import { fileURLToPath } from "node:url";
import { launchBrowser } from "../../tools/browser/launch.ts";
import { servePage } from "../../tools/browser/serve-page.ts";
import { bytesKept } from "../heap.ts";
import type { Suite } from "../suite.ts";
import type { ContenderName } from "./contender.ts";
import { type Run, summarize, toTable } from "./report.ts";
import { CELLS, SCENARIOS } from "./workload.ts";

/** Frames of a large orthogonal map on some engines, of which ours is the first. */
export function framesOf(names: readonly ContenderName[]): Suite {
  return async (effort) => {
    const served = await servePage(fileURLToPath(new URL("page.ts", import.meta.url)));
    const runs = new Map<ContenderName, Run[]>(names.map((name) => [name, []]));
    const faults = new Set<string>();
    for (let round = 1; round <= effort.rounds; round++) {
      for (const name of names) {
        console.error(`Frames, round ${round} of ${effort.rounds}: ${name}`);
        const run = await runOnce(served.url, name, effort.frames);
        runs.get(name)!.push(run);
        run.scenarios.forEach(({ wrong }, index) => {
          if (wrong > 0)
            faults.add(
              `${name} drew ${(wrong * 100).toFixed(3)}% of pixels wrongly after "${SCENARIOS[index]!.name}".`,
            );
        });
      }
    }
    served.close();
    const rows = summarize(runs);
    return { rows, table: toTable(rows), faults: [...faults] };
  };
}

async function runOnce(url: string, name: ContenderName, frames: number): Promise<Run> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate((engine) => startEngine(engine), name);
    const before = await bytesKept(page);
    const load = await page.evaluate(() => loadWorkload());
    const bytes = ((await bytesKept(page)) - before) / CELLS;
    return { load, bytes, scenarios: await page.evaluate((count) => timeFrames(count), frames) };
  } finally {
    await browser.close();
  }
}
