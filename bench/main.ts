// Measures Tilewright beside its peers, in one run. docs/performance.md gives the method.

import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { browserSetup, launchBrowser } from "../tools/browser/launch.ts";
import { servePage } from "../tools/browser/serve-page.ts";
import { CONTENDERS, type ContenderName } from "./contender.ts";
import type { Run } from "./page.ts";
import { summarize, toTable } from "./report.ts";
import { SCENARIOS } from "./workload.ts";

const count = (text: string): number => Math.max(1, parseInt(text) || 1);
const flags = new Command("npm run bench --")
  .option("--rounds <n>", "how many times each engine is measured", count, 5)
  .option("--frames <n>", "frames timed in each scenario", count, 40)
  .option("--json", "print JSON")
  .parse()
  .opts<{ rounds: number; frames: number; json?: boolean }>();

const served = await servePage(fileURLToPath(new URL("page.ts", import.meta.url)));
const runs = new Map<ContenderName, Run[]>(CONTENDERS.map((name) => [name, []]));
const faults = new Set<string>();
let chromium = "";

for (let round = 1; round <= flags.rounds; round++) {
  for (const name of CONTENDERS) {
    console.error(`Round ${round} of ${flags.rounds}: ${name}`);
    const browser = await launchBrowser();
    try {
      chromium = browser.version();
      const page = await browser.newPage();
      await page.goto(served.url);
      const run = await page.evaluate((args) => measure(...args), [name, flags.frames] as const);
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
const setting = {
  chromium,
  gl: (await browserSetup()).driver,
  cpu: `${cpus().length} x ${cpus()[0]?.model}`,
  rounds: flags.rounds,
  frames: flags.frames,
};
if (flags.json) {
  console.log(JSON.stringify({ ...setting, rows, faults: [...faults] }, undefined, 2));
} else {
  console.log(
    `Chromium ${chromium}; ${setting.gl}; ${setting.cpu}; ${flags.rounds} rounds of ${flags.frames} frames\n\n${toTable(rows)}\n`,
  );
  console.log(faults.size > 0 ? [...faults].join("\n") : "Every engine drew every checked pixel correctly.");
}
process.exitCode = faults.size > 0 ? 1 : 0;
