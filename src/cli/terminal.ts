const CLEAR_LINE = "\r\x1b[K";
let progressShown = false;

/** Escapes control characters, so that text from a map can't drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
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
