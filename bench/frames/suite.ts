import { fileURLToPath } from "node:url";
import { launchBrowser } from "../../tools/browser/launch.ts";
import { servePage } from "../../tools/browser/serve-page.ts";
import type { Suite } from "../suite.ts";
import { CONTENDERS, type ContenderName } from "./contender.ts";
import type { Run } from "./page.ts";
import { summarize, toTable } from "./report.ts";
import { SCENARIOS } from "./workload.ts";

/** Frames of a large orthogonal map, beside other engines. */
export const frames: Suite = async (effort) => {
  const served = await servePage(fileURLToPath(new URL("page.ts", import.meta.url)));
  const runs = new Map<ContenderName, Run[]>(CONTENDERS.map((name) => [name, []]));
  const faults = new Set<string>();

  for (let round = 1; round <= effort.rounds; round++) {
    for (const name of CONTENDERS) {
      console.error(`Frames, round ${round} of ${effort.rounds}: ${name}`);
      const browser = await launchBrowser();
      try {
        const page = await browser.newPage();
        await page.goto(served.url);
        const run = await page.evaluate((args) => measure(...args), [name, effort.frames] as const);
        runs.get(name)!.push(run);
        run.scenarios.forEach(({ wrong }, index) => {
          if (wrong > 0)
            faults.add(
              `${name} drew ${(wrong * 100).toFixed(3)}% of pixels wrongly after "${SCENARIOS[index]!.name}".`,
            );
        });
      } finally {
        await browser.close();
      }
    }
  }
  served.close();
  const rows = summarize(runs);
  return { rows, table: toTable(rows), faults: [...faults] };
};
