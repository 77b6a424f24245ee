import { type Difference, LEVELS } from "./compare.ts";

/** Caveats under which colours may be a little off, but nothing may move. */
const ROUNDING = /^(?:layer-opacity|tint|blend-mode|image:jpg)$/;
const ROUNDING_LEVELS = 4;

/** Under the other caveats, art is resampled, and a pixel on the line between two of the art's may show either. */
const RESAMPLED_SHARE = 0.005;

/** Whether a difference is no more than a picture's caveats explain. */
export function isAcceptable(
  { worst, share }: Pick<Difference, "worst" | "share">,
  caveats: readonly string[],
): boolean {
  if (worst <= LEVELS) return true;
  if (worst <= ROUNDING_LEVELS && caveats.some((caveat) => ROUNDING.test(caveat))) return true;
  return share <= RESAMPLED_SHARE && caveats.some((caveat) => !ROUNDING.test(caveat));
}
