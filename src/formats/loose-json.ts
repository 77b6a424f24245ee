import { printParseErrorCode, visit } from "#jsonc-parser";
import { quote, TilewrightError } from "../core/errors.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import { lineFinder } from "./lines.ts";

/** A comment, and the value that it speaks of. */
export interface Comment {
  readonly text: string;
  /** The keys and indexes that lead to the value. */
  readonly path: readonly (string | number)[];
  /** On a line before the value, on the line where it ends, or on a line before its closing bracket. */
  readonly side: "above" | "beside" | "inside";
}

/** JSON that has comments or trailing commas. */
export interface LooseJson {
  readonly value: unknown;
  readonly comments: readonly Comment[];
  /** The first of them as an error, for a format that allows neither. */
  readonly strictFault: TilewrightError;
}

type JsonContainer = unknown[] | Record<string, unknown>;

const UNCLOSED = "This text lacks its closing quote.";
const BACKSLASH = "A backslash in text must be doubled; in a path, use / instead.";
const CUT_SHORT = "The file ends too soon; it may be cut short.";

/** Parses text that `JSON.parse` refused. Any mistake but a comment or a trailing comma is thrown, with its place. */
export function parseLooseJson(text: string, file: string, limits: Limits): LooseJson {
  const top: unknown[] = [];
  const holders: JsonContainer[] = [top];
  /** The way from `top` to the value that is being read, or was read last. */
  const path: (string | number)[] = [0];
  const comments: Comment[] = [];
  let waiting: string[] = [];
  let lineOfLastValue = -1;
  let separator = -1;
  let last: "bracket" | "name" | "colon" | "value" | "comma" = "bracket";
  let strictFault: TilewrightError | undefined;

  const fault = (at: number, reason: string): TilewrightError => {
    const column = at - (at === 0 ? -1 : text.lastIndexOf("\n", at - 1));
    const line = lineFinder(text)(at);
    return new TilewrightError("syntax", `Not valid JSON, at column ${column}. ${reason}`, { file, line });
  };
  const place = (texts: string[], side: Comment["side"]): void => {
    if (texts.length === 0) return;
    const to = path.slice(1);
    for (const each of texts) comments.push({ text: each, path: to, side });
    waiting = [];
  };
  const add = (value: unknown): void => {
    const holder = holders.at(-1)!;
    if (Array.isArray(holder)) path[path.length - 1] = holder.push(value) - 1;
    // Assigning to a key named __proto__ would make no member.
    else
      Object.defineProperty(holder, path.at(-1)!, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    place(waiting, "above");
  };
  const open = (holder: JsonContainer): void => {
    add(holder);
    path.push(0);
    [last, lineOfLastValue] = ["bracket", -1];
    // The parser recurses. A format's own nesting comes on top of that of the values in it.
    if (holders.push(holder) > 4 * limits.depth + 16)
      throw new TilewrightError("limit", `The depth of its values is ${overLimit(limits, "depth")}`, {
        file,
      });
  };
  const close = (offset: number, _length: number, line: number): void => {
    // The parser closes whatever is open when the text ends.
    if (offset === text.length) throw fault(offset, CUT_SHORT);
    if (last === "comma")
      strictFault ??= fault(separator, "JSON allows no comma after the last item; remove it.");
    holders.pop();
    path.pop();
    place(waiting, "inside");
    [last, lineOfLastValue] = ["value", line];
  };
  const expected = (): string => {
    const inList = Array.isArray(holders.at(-1));
    if (last === "value")
      return holders.length === 1 ? "the end of the file" : `a comma or ${inList ? "]" : "}"}`;
    if (last === "name") return "a colon";
    return inList || last === "colon" ? "a value" : "a name in double quotes";
  };

  visit(
    text,
    {
      onObjectBegin: () => open({}),
      onArrayBegin: () => open([]),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key) {
        path[path.length - 1] = key;
        [last, lineOfLastValue] = ["name", -1];
      },
      onLiteralValue(value, _offset, _length, line) {
        add(value);
        last = "value";
        lineOfLastValue = line;
      },
      onSeparator(char, offset) {
        last = char === "," ? "comma" : "colon";
        separator = offset;
      },
      onComment(offset, length, line) {
        strictFault ??= fault(offset, "JSON allows no comments; remove this one.");
        const comment = text
          .slice(offset, offset + length)
          .replace(/\r\n?/g, "\n")
          .trimEnd();
        if (line === lineOfLastValue) place([comment], "beside");
        else waiting.push(comment);
      },
      onError(code, offset, length) {
        const token = text.slice(offset, offset + length);
        const name = printParseErrorCode(code);
        if (name === "InvalidEscapeCharacter" || name === "InvalidUnicode") {
          const escapes = token.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, (escape) =>
            " ".repeat(escape.length),
          );
          throw fault(offset + escapes.indexOf("\\"), BACKSLASH);
        }
        if (name === "UnexpectedEndOfComment") throw fault(offset, "This comment lacks its closing */.");
        if (offset + length >= text.length && holders.length > 1 && !/^[\]}]/.test(token))
          throw fault(text.length, CUT_SHORT);
        if (name === "UnexpectedEndOfString") throw fault(offset + length, UNCLOSED);
        if (name === "InvalidCharacter")
          throw fault(offset, "This text holds a tab or another control character. Write a tab as \\t.");
        throw fault(offset, `Expected ${expected()}, but found ${show(token)}.`);
      },
    },
    { allowTrailingComma: true },
  );
  place(waiting, "beside");
  return { value: top[0], comments, strictFault: strictFault! };
}

/** A token as a message names it. Text copied from a page or a word processor has characters that look like JSON's own. */
function show(token: string): string {
  if (token === "") return "the end of the file";
  if (token.startsWith('"')) return "a quote";
  const odd = /[^ -~]/u.exec(token)?.[0].codePointAt(0);
  if (odd === undefined) return quote(token);
  return `${quote(token)}, with the character U+${odd.toString(16).toUpperCase().padStart(4, "0")}`;
}
