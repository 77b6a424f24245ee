import { makeQueryLoops } from "./query-loops.ts";

declare global {
  /** Runs the loop of one kind of query so many times. */
  var runQueries: (name: string, passes: number) => void;
}

const loops = makeQueryLoops();

globalThis.runQueries = (name, passes) => {
  for (let pass = 0; pass < passes; pass++) loops[name]!();
};
