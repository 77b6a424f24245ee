/** A figure with its target: how many times as fast as a peer we are at least, or some cost at most. */
export type Score = {
  measure: string;
  value: number;
} & ({ atLeast: number } | { atMost: number });

/** Whether a figure reaches its target. */
export function isMet(score: Score): boolean {
  return "atLeast" in score ? score.value >= score.atLeast : score.value <= score.atMost;
}

/** A score's figure as text. */
export function showValue(score: Score): string {
  return `${Number(score.value.toPrecision(3))}${"atLeast" in score ? "×" : ""}`;
}

/** Scores as cells of text, headings first. */
export function scoreTable(scores: readonly Score[]): string[][] {
  return [
    ["Measure", "Result", "Target", "Met"],
    ...scores.map((score) => [
      score.measure,
      showValue(score),
      "atLeast" in score ? `${score.atLeast}×` : `at most ${score.atMost}`,
      isMet(score) ? "yes" : "**no**",
    ]),
  ];
}
