// Measures Tilewright beside its peers, in one run. docs/performance.md has the figures, and each suite its own method.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { Command, Option } from "commander";
import { browserSetup, launchBrowser } from "../tools/browser/launch.ts";
import { memory, sprites } from "./actors/suite.ts";
import { changes } from "./changes.ts";
import { drawChart } from "./chart.ts";
import { chasers, flowField } from "./collision/crowds.ts";
import { edits } from "./collision/edits.ts";
import { matter } from "./collision/matter.ts";
import { paths } from "./collision/paths.ts";
import { queries } from "./collision/queries.ts";
import { sight } from "./collision/sight.ts";
import { warmPaths } from "./collision/warm-paths.ts";
import { editor } from "./editor/suite.ts";
import { LEAGUES } from "./frames/leagues.ts";
import { framesOf } from "./frames/suite.ts";
import { light } from "./light/suite.ts";
import { pageSize } from "./page-size.ts";
import { picture } from "./picture.ts";
import { jobs } from "./scale/jobs.ts";
import { streaming } from "./scale/streaming.ts";
import { garbage, growth, large } from "./scale/suite.ts";
import { scoreTable } from "./scores.ts";
import { type Effort, type Findings, type Suite, toMarkdown } from "./suite.ts";

const SUITES: Record<string, Suite> = {
  ...Object.fromEntries(Object.entries(LEAGUES).map(([name, league]) => [name, framesOf(league)])),
  large,
  growth,
  streaming,
  jobs,
  garbage,
  size: pageSize,
  picture,
  sprites,
  light,
  memory,
  queries,
  paths,
  "warm-paths": warmPaths,
  sight,
  matter,
  "flow-field": flowField,
  chasers,
  edits,
  changes,
  editor,
};

const count = (text: string): number => Math.max(1, parseInt(text) || 1);
const { only, json, chart, ...effort } = new Command("npm run bench --")
  .addOption(new Option("--only <suites...>", "run just these").choices(Object.keys(SUITES)))
  .option("--rounds <n>", "how many times each engine is measured", count, 3)
  .option("--frames <n>", "frames timed in each scenario", count, 40)
  .option("--json", "print JSON")
  .option("--chart <file>", "draw the comparisons with peers as SVG")
  .parse()
  .opts<Effort & { only?: string[]; json?: boolean; chart?: string }>();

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
  const start = performance.now();
  const { table, ...rest } = await SUITES[name]!(effort);
  console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
  const { faults } = (found[name] = rest);
  if (!json)
    console.log(`\n## ${name}\n\n${toMarkdown(table)}\n\n${faults.join("\n") || "Every check passed."}`);
  if (faults.length > 0) process.exitCode = 1;
}
const scores = Object.values(found).flatMap((each) => each.scores ?? []);
if (chart) writeFileSync(chart, drawChart(scores, `Chromium ${setting.chromium}; ${setting.gl}`));
if (json) console.log(JSON.stringify({ ...setting, suites: found }, undefined, 2));
else if (scores.length > 0) console.log(`\n## Targets\n\n${toMarkdown(scoreTable(scores))}`);
