import type { Score } from "./scores.ts";

/** How long a suite runs. */
export interface Effort {
  rounds: number;
  frames: number;
}

/** What a suite found. */
export interface Findings {
  /** For `--json`. */
  rows: unknown[];
  /** The same as cells of text, headings first. */
  table: string[][];
  /** Wrong results, which fail the run. */
  faults: string[];
  /** Its figures that have a target. */
  scores?: Score[];
}

/** A family of measurements. */
export type Suite = (effort: Effort) => Promise<Findings>;

/** The middle and the ends of some measurements. */
export interface Spread {
  median: number;
  min: number;
  max: number;
}

/** Sums up the rounds of one measure. */
export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const median = (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
  return { median, min: sorted[0]!, max: sorted.at(-1)! };
}

/** A spread as text: the median, and then the range. */
export function showSpread({ median, min, max }: Spread): string {
  const figure = (value: number): number => Number(value.toPrecision(value < 1 ? 2 : 3));
  return `${figure(median)} (${figure(min)}–${figure(max)})`;
}

/** Cells of text as a Markdown table. */
export function toMarkdown([head = [], ...body]: readonly string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]!.length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [head, rule, ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}
