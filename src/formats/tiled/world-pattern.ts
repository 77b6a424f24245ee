// A world's regular expressions are untrusted, and the platform's own engine can take for ever on one. RE2 runs in
// linear time, but is large, so this module is loaded on demand.

import { RE2JS, RE2JSSyntaxException } from "re2js";
import { badArgument, quote } from "../../core/errors.ts";

/** The cost of compiling grows with the one, and that of matching with the other. */
const MOST_CHARACTERS = 2000;
const MOST_INSTRUCTIONS = 2048;

/** Compiles a world's regexp. Throws a `bad-argument` error for what it can't take. */
export function compilePattern(source: string): RE2JS {
  const pattern = source.length <= MOST_CHARACTERS ? compile(source) : undefined;
  if (pattern && pattern.programSize() <= MOST_INSTRUCTIONS) return pattern;
  throw badArgument("The regexp is too long, or repeats too often.");
}

function compile(source: string): RE2JS {
  // Tiled has two escapes that RE2 lacks: \Z, and a backslash before a letter such as é.
  const plain = source.replace(/\\([^])/g, (escape, char: string) =>
    char === "Z" ? "\\z" : char > "\x7f" ? char : escape,
  );
  try {
    return RE2JS.compile(RE2JS.translateRegExp(plain));
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const where = error.getPattern();
    throw badArgument(
      `The regexp can't be used: ${error.getDescription()}${where ? ` in ${quote(where)}` : ""}.${adviceOn(where ?? "")}`,
    );
  }
}

function adviceOn(fault: string): string {
  return /^(?:\(\?(?:<?[=!]|>)|\\[1-9kg]|[*+?]\+)/.test(fault)
    ? " Lookaround, references back, atomic groups and possessive quantifiers are not supported."
    : "";
}
