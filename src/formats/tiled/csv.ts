import { quote } from "../../core/errors.ts";
import { toGid } from "../scalars.ts";

const COMMA = 44;
const MINUS = 45;
const ZERO = 48;

/**
 * Reads comma-separated gids into `out`, and returns how many the text holds, which may be more than fit.
 * `refuse` makes the error for an entry that is no gid. It scans by hand, as splitting would make millions of strings.
 */
export function parseCsv(
  text: string,
  out: Uint32Array,
  refuse: (index: number, entry: string) => Error,
): number {
  let count = 0;
  let at = 0;
  const { length } = text;
  for (;;) {
    while (at < length && text.charCodeAt(at) <= 32) at++;
    if (at >= length) return count;

    const start = at;
    const negative = text.charCodeAt(at) === MINUS;
    if (negative) at++;
    let value = 0;
    for (
      let digit = text.charCodeAt(at) - ZERO;
      digit >= 0 && digit <= 9;
      digit = text.charCodeAt(++at) - ZERO
    ) {
      value = value * 10 + digit;
    }
    while (at < length && text.charCodeAt(at) <= 32) at++;

    const gid = negative && value === 1 ? 0 : toGid(negative ? -value : value);
    if (gid === undefined || (at < length && text.charCodeAt(at) !== COMMA)) {
      throw refuse(count, quote(text.slice(start, start + 40).split(",")[0]));
    }
    out[count++] = gid;
    at++;
  }
}
