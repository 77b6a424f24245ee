import { quote, TilewrightError } from "../core/errors.ts";
import { lineFinder } from "./text.ts";

const WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const SPACE = /[ \t\r\n]*/y;

/** Finds and explains the first mistake in text that `JSON.parse` refused. Engines give no line, and differ. */
export function jsonFault(text: string, file: string): TilewrightError {
  const closers: string[] = [];
  let at = 0;

  const fault = (reason: string): TilewrightError => {
    const column = at - (at === 0 ? -1 : text.lastIndexOf("\n", at - 1));
    const cause = at >= text.length ? "The file ends too soon; it may be cut short." : reason;
    return new TilewrightError("syntax", `Not valid JSON, at column ${column}. ${cause}`, {
      file,
      line: lineFinder(text)(at),
    });
  };
  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const take = (char: string | undefined): boolean => {
    skip(SPACE);
    if (char === undefined || text[at] !== char) return false;
    at++;
    return true;
  };
  const expected = (what: string): TilewrightError =>
    fault(
      text[at] === "/"
        ? "JSON allows no comments; remove this one."
        : `Expected ${what}, but found ${text[at] === '"' ? "a quote" : quote(text[at])}.`,
    );
  const restOfString = (): TilewrightError | undefined => {
    while (text[at] !== '"') {
      if (!(text.charCodeAt(at) >= 32)) return fault("This text lacks its closing quote.");
      if (text[at] !== "\\") at++;
      else if (!skip(ESCAPE)) return fault("A backslash in text must be doubled; in a path, use / instead.");
    }
    at++;
    return undefined;
  };
  const name = (): TilewrightError | undefined => {
    if (closers.at(-1) !== "}") return undefined;
    if (!take('"')) return expected("a name in double quotes");
    return restOfString() ?? (take(":") ? undefined : expected("a colon"));
  };

  for (;;) {
    const closer = take("{") ? "}" : take("[") ? "]" : undefined;
    if (closer && !take(closer)) {
      closers.push(closer);
    } else {
      const badValue = closer
        ? undefined
        : take('"')
          ? restOfString()
          : skip(WORD)
            ? undefined
            : expected("a value");
      if (badValue) return badValue;
      while (take(closers.at(-1))) closers.pop();
      if (closers.length === 0) return expected("the end of the file");
      if (!take(",")) return expected(`a comma or ${closers.at(-1)}`);
      const comma = at - 1;
      if (take(closers.at(-1))) {
        at = comma;
        return fault("JSON allows no comma after the last item; remove it.");
      }
    }
    const badName = name();
    if (badName) return badName;
  }
}
