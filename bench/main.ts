// Measures Tilewright beside its peers, in one run. docs/performance.md gives the method.

import { cpus } from "node:os";
import { Command, Option } from "commander";
import { browserSetup, launchBrowser } from "../tools/browser/launch.ts";
import { memory, sprites } from "./actors/suite.ts";
import { edits } from "./collision/edits.ts";
import { matter } from "./collision/matter.ts";
import { paths } from "./collision/paths.ts";
import { queries } from "./collision/queries.ts";
import { editor } from "./editor/suite.ts";
import { LEAGUES } from "./frames/contender.ts";
import { framesOf } from "./frames/suite.ts";
import { type Effort, type Findings, type Suite, toMarkdown } from "./suite.ts";

const SUITES: Record<string, Suite> = {
  frames: framesOf(LEAGUES.frames),
  pixi: framesOf(LEAGUES.pixi),
  canvas: framesOf(LEAGUES.canvas),
  sprites,
  memory,
  queries,
  paths,
  matter,
  edits,
  editor,
};

const count = (text: string): number => Math.max(1, parseInt(text) || 1);
const { only, json, ...effort } = new Command("npm run bench --")
  .addOption(new Option("--only <suites...>", "run just these").choices(Object.keys(SUITES)))
  .option("--rounds <n>", "how many times each engine is measured", count, 5)
  .option("--frames <n>", "frames timed in each scenario", count, 40)
  .option("--json", "print JSON")
  .parse()
  .opts<Effort & { only?: string[]; json?: boolean }>();

const browser = await launchBrowser();
const setting = {
  chromium: browser.version(),
  gl: (await browserSetup()).driver,
  node: process.version,
  cpu: `${cpus().length} x ${cpus()[0]?.model}`,
  ...effort,
};
await browser.close();
if (!json)
  console.log(
    Object.entries(setting)
      .map((entry) => entry.join(" "))
      .join("; "),
  );

const found: Record<string, Omit<Findings, "table">> = {};
for (const name of only ?? Object.keys(SUITES)) {
  const { table, rows, faults } = await SUITES[name]!(effort);
  found[name] = { rows, faults };
  if (!json)
    console.log(`\n## ${name}\n\n${toMarkdown(table)}\n\n${faults.join("\n") || "Every check passed."}`);
  if (faults.length > 0) process.exitCode = 1;
}
if (json) console.log(JSON.stringify({ ...setting, suites: found }, undefined, 2));
