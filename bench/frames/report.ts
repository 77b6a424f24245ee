import { showSpread, type Spread, spreadOf } from "../suite.ts";
import type { ContenderName } from "./contender.ts";
import type { Timing } from "./page.ts";
import { SCENARIOS } from "./workload.ts";

/** What one engine did in one browser. */
export interface Run {
  /** Milliseconds from JSON text in hand to the first finished frame. */
  load: number;
  /** What it then keeps for each cell of each layer. */
  bytes: number;
  scenarios: Timing[];
}

/** One measure, over all rounds. */
export interface Row {
  measure: string;
  /** By engine, in milliseconds unless the measure says otherwise. */
  times: Record<string, Spread>;
  /** The best peer's median over ours. */
  ratio: number;
}

/** Sums up the runs of every engine. */
export function summarize(runs: ReadonlyMap<ContenderName, readonly Run[]>): Row[] {
  const row = (measure: string, pick: (run: Run) => number): Row => {
    const spreads = Array.from(runs, ([name, own]) => [name, spreadOf(own.map(pick))] as const);
    const [ours, ...peers] = spreads.map(([, { median }]) => median);
    return { measure, times: Object.fromEntries(spreads), ratio: Math.min(...peers) / ours! };
  };
  return [
    ...SCENARIOS.map(({ name }, index) =>
      row(`Whole frame, ${name}`, (run) => run.scenarios[index]!.wholeFrame),
    ),
    ...SCENARIOS.map(({ name }, index) =>
      row(`Main thread, ${name}`, (run) => run.scenarios[index]!.mainThread),
    ),
    row("JSON text to first frame", (run) => run.load),
    row("Bytes kept a layer-cell", (run) => run.bytes),
  ];
}

/** The rows as cells of text. */
export function toTable(rows: readonly Row[]): string[][] {
  return [
    ["Milliseconds: median (range)", ...Object.keys(rows[0]!.times), "Best peer over ours"],
    ...rows.map(({ measure, times, ratio }) => [
      measure,
      ...Object.values(times).map(showSpread),
      ratio.toFixed(1),
    ]),
  ];
}
