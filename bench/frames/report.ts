import type { Score } from "../scores.ts";
import { type Findings, showSpread, type Spread, spreadOf } from "../suite.ts";
import type { League } from "./leagues.ts";
import type { ContenderName, Timing } from "./page.ts";
import { WORKLOADS } from "./workload.ts";

/** What one engine did in one browser. */
export interface Run {
  /** Milliseconds from the file in hand to the first finished frame. */
  load: number;
  /** What it then keeps for each cell of each layer. */
  bytes: number;
  scenarios: Timing[];
}

/** Sums up the runs of a league. */
export function summarize(league: League, runs: ReadonlyMap<ContenderName, readonly Run[]>): Findings {
  const { ours, peers, loading } = league;
  const others = league.beside ? [...peers, league.beside] : peers;
  const { scenarios } = WORKLOADS[league.workload];
  const rows: { measure: string; engines: Record<string, Spread> }[] = [];
  const scores: Score[] = [];
  const backEnd = ours.replace("Tilewright", "");

  /** Adds a row, and returns its medians, ours first. */
  const add = (measure: string, pick: (run: Run) => number, self = ours): number[] => {
    const spreads = [self, ...others].map((name) => [name, spreadOf(runs.get(name)!.map(pick))] as const);
    rows.push({ measure, engines: Object.fromEntries(spreads) });
    return spreads.map(([, { median }]) => median);
  };
  const race = (
    measure: string,
    pick: (run: Run) => number,
    atLeast: number | undefined,
    self = ours,
  ): void => {
    const [own, ...theirs] = add(measure, pick, self);
    const value = Math.min(...theirs.slice(0, peers.length)) / own!;
    if (atLeast) scores.push({ measure, value, atLeast });
  };

  scenarios.forEach(({ name }, at) =>
    race(`Whole frame${backEnd}, ${name}`, (run) => run.scenarios[at]!.wholeFrame, league.wholeFrame[at]),
  );
  scenarios.forEach(({ name }, at) =>
    race(`Main thread${backEnd}, ${name}`, (run) => run.scenarios[at]!.mainThread, league.mainThread?.[at]),
  );
  if (loading) race(`JSON text to first frame${backEnd}`, (run) => run.load, loading.json);
  if (loading?.twmap)
    race(".twmap to first frame, against JSON", (run) => run.load, loading.twmap, "Tilewright from .twmap");
  if (loading?.fewerBytes) race(`Fewer bytes kept${backEnd}`, (run) => run.bytes, loading.fewerBytes);
  if (loading?.bytes) {
    const measure = "Bytes kept a layer-cell";
    scores.push({ measure, value: add(measure, (run) => run.bytes)[0]!, atMost: loading.bytes });
  }

  const body = rows.map(({ measure, engines }) => [measure, ...Object.values(engines).map(showSpread)]);
  const faults = Array.from(runs).flatMap(([engine, own]) =>
    scenarios.flatMap(({ name }, at) => {
      const wrong = Math.max(...own.map((run) => run.scenarios[at]!.wrong));
      return wrong > 0
        ? [`${engine} drew ${(wrong * 100).toFixed(3)}% of pixels wrongly after "${name}".`]
        : [];
    }),
  );
  return { rows, table: [["Milliseconds", "Tilewright", ...others], ...body], faults, scores };
}
