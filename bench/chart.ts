import { isMet, type Score, showValue } from "./scores.ts";

const LABELS = 320;
const BARS = 440;
const ROW = 24;
const TOP = 64;

/** An SVG bar chart of the scores that compare us with a peer. Its scale is logarithmic, and each bar starts where we are level. */
export function drawChart(scores: readonly Score[], caption: string): string {
  const races = scores.filter((score) => "atLeast" in score);
  const most = Math.max(2, ...races.flatMap(({ value, atLeast }) => [value, atLeast]));
  const least = Math.min(1, ...races.flatMap(({ value, atLeast }) => [value, atLeast]));
  const xOf = (ratio: number): number =>
    Math.round(LABELS + (Math.log(ratio / least) / Math.log(most / least)) * BARS);
  const level = xOf(1);
  const bottom = TOP + races.length * ROW;
  const ticks = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500].filter(
    (tick) => tick >= least && tick <= most,
  );
  const width = LABELS + BARS + 70;
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 52}" width="${width}" font-family="system-ui, sans-serif" font-size="12" fill="#222">`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="16" y="26" font-size="16" font-weight="600">Times as fast as the best peer</text>`,
    `<text x="16" y="46" fill="#666">A black mark is the target; an orange bar falls short of it.</text>`,
    ...ticks.flatMap((tick) => [
      `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="#ddd"/>`,
      `<text x="${xOf(tick)}" y="${bottom + 16}" text-anchor="middle" fill="#666">${tick}×</text>`,
    ]),
    ...races.flatMap((score, index) => {
      const [y, end, target] = [TOP + index * ROW, xOf(score.value), xOf(score.atLeast)];
      return [
        `<text x="${LABELS - 8}" y="${y + 13}" text-anchor="end">${escape(score.measure)}</text>`,
        `<rect x="${Math.min(level, end)}" y="${y + 1}" width="${Math.abs(end - level)}" height="16" fill="${isMet(score) ? "#6aa7de" : "#f0a24f"}"/>`,
        `<path d="M${target} ${y - 1}v20" stroke="#000" stroke-width="2"/>`,
        `<text x="${Math.max(level, end, target) + 6}" y="${y + 13}">${showValue(score)}</text>`,
      ];
    }),
    `<text x="16" y="${bottom + 40}" font-size="11" fill="#666">${escape(caption)}</text>`,
    "</svg>",
  ];
  return `${lines.join("\n")}\n`;
}

function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
