import { CONTENDERS, type ContenderName } from "./contender.ts";
import type { Run } from "./page.ts";
import { SCENARIOS } from "./workload.ts";

/** One measure, over all rounds. */
export interface Row {
  measure: string;
  /** By engine, in milliseconds. */
  times: Record<string, { median: number; min: number; max: number }>;
  /** The best peer's median over ours. */
  timesAsFast: number;
}

/** Sums up the runs of every engine. */
export function summarize(runs: ReadonlyMap<ContenderName, readonly Run[]>): Row[] {
  const row = (measure: string, pick: (run: Run) => number): Row => {
    const spreads = CONTENDERS.map((name) => {
      const values = runs
        .get(name)!
        .map(pick)
        .toSorted((a, b) => a - b);
      const median = (values[values.length >> 1]! + values[(values.length - 1) >> 1]!) / 2;
      return [name, { median, min: values[0]!, max: values.at(-1)! }] as const;
    });
    const [ours, ...peers] = spreads.map(([, { median }]) => median);
    return { measure, times: Object.fromEntries(spreads), timesAsFast: Math.min(...peers) / ours! };
  };
  return [
    ...SCENARIOS.map(({ name }, index) =>
      row(`Whole frame, ${name}`, (run) => run.scenarios[index]!.wholeFrame),
    ),
    ...SCENARIOS.map(({ name }, index) =>
      row(`Main thread, ${name}`, (run) => run.scenarios[index]!.mainThread),
    ),
    row("JSON text to first frame", (run) => run.load),
  ];
}

/** The rows as a Markdown table. */
export function toTable(rows: readonly Row[]): string {
  const figure = (value: number): number => Number(value.toPrecision(value < 1 ? 2 : 3));
  const head = ["Milliseconds: median (range)", ...CONTENDERS, "Times as fast"];
  const body = rows.map(({ measure, times, timesAsFast }) => [
    measure,
    ...Object.values(times).map(
      ({ median, min, max }) => `${figure(median)} (${figure(min)}–${figure(max)})`,
    ),
    timesAsFast.toFixed(1),
  ]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]!.length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [head, rule, ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}
