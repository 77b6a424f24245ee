import { showSpread, type Spread, spreadOf } from "../suite.ts";
import { CONTENDERS, type ContenderName } from "./contender.ts";
import type { Run } from "./page.ts";
import { SCENARIOS } from "./workload.ts";

/** One measure, over all rounds. */
export interface Row {
  measure: string;
  /** By engine, in milliseconds. */
  times: Record<string, Spread>;
  /** The best peer's median over ours. */
  timesAsFast: number;
}

/** Sums up the runs of every engine. */
export function summarize(runs: ReadonlyMap<ContenderName, readonly Run[]>): Row[] {
  const row = (measure: string, pick: (run: Run) => number): Row => {
    const spreads = CONTENDERS.map((name) => [name, spreadOf(runs.get(name)!.map(pick))] as const);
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

/** The rows as cells of text. */
export function toTable(rows: readonly Row[]): string[][] {
  return [
    ["Milliseconds: median (range)", ...CONTENDERS, "Times as fast"],
    ...rows.map(({ measure, times, timesAsFast }) => [
      measure,
      ...Object.values(times).map(showSpread),
      timesAsFast.toFixed(1),
    ]),
  ];
}
