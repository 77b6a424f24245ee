import { printable } from "../core/errors.ts";

const CLEAR_LINE = "\r\x1b[K";
let progressShown = false;

export { printable };

/** Prints a value as JSON. `JSON.stringify` alone lets the control characters from U+007F to U+009F through. */
export function printJson(value: unknown): void {
  const text = JSON.stringify(value, undefined, 2);
  console.log(text.replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`));
}

/** Writes a message to standard error. */
export function say(message: string): void {
  showProgress(undefined);
  process.stderr.write(`${printable(message)}\n`);
}

/** Shows one line that the next replaces, on a terminal only. `undefined` removes it. */
export function showProgress(line: string | undefined): void {
  if (!process.stderr.isTTY || (line === undefined && !progressShown)) return;
  process.stderr.write(CLEAR_LINE + (line ?? ""));
  progressShown = line !== undefined;
}
