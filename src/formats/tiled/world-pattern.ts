// A world's regular expressions are untrusted, and the platform's own engine can take for ever on one. This matcher never
// tries the same instruction at the same place twice, so its work is at most the pattern's size times the name's length.

import { badArgument } from "../../core/errors.ts";

/** One instruction. Jumps are relative, so that code can be repeated as it is. */
type Step =
  | { kind: "char" | "test"; regexp: RegExp }
  | { kind: "save"; slot: number }
  | { kind: "jump"; first: number; second?: number };

const MOST_STEPS = 2000;
const MOST_DEPTH = 32;
const ATOM = /\[\^?(?:\\.|[^\\\]])*\]|\\x[\da-f]{2}|\\u[\da-f]{4}|\\.|[^\\[]/iy;
const GROUP = /\((?:\?(?::|P?<\w+>))?/y;
const QUANTIFIER = /(?:([*+?])|\{(\d+)(,?)(\d*)\})(\??)/y;
const ANCHORS: Record<string, string> = {
  "^": "^",
  $: "$",
  "\\A": "^",
  "\\z": "$",
  "\\Z": "$",
  "\\b": "\\b",
  "\\B": "\\B",
};

/** A regular expression without lookaround or references back, which runs in linear time. */
export class SafePattern {
  /** How many groups it captures. */
  groups = 0;
  readonly #source: string;
  readonly #flags: string;
  readonly #code: Step[];
  #at: number;

  /** Throws a `bad-argument` error for what it can't take. */
  constructor(source: string) {
    this.#source = source;
    this.#at = source.startsWith("(?i)") ? 4 : 0;
    this.#flags = this.#at > 0 ? "iy" : "y";
    checkSize(source.length);
    this.#code = this.#choice(0);
    if (this.#at < source.length) throw badArgument('The regexp has a ")" that closes nothing.');
  }

  /** The groups of its first match in a text, or undefined. `spend` hears how many steps that took. */
  match(text: string, spend: (steps: number) => void): (string | undefined)[] | undefined {
    const code = this.#code;
    const tried = new Set<number>();
    const stack: [number, number, readonly number[]][] = [];
    for (let start = text.length; start >= 0; start--) stack.push([0, start, []]);
    try {
      for (let thread; (thread = stack.pop());) {
        let [index, at, saved] = thread;
        while (!tried.has(at * (code.length + 1) + index)) {
          tried.add(at * (code.length + 1) + index);
          const step = code[index];
          if (!step) return groupsOf(text, saved, this.groups);
          if (step.kind === "jump") {
            if (step.second !== undefined) stack.push([index + step.second, at, saved]);
            index += step.first;
            continue;
          }
          index++;
          if (step.kind === "save") {
            saved = Object.assign(saved.slice(), { [step.slot]: at });
            continue;
          }
          step.regexp.lastIndex = at;
          if (!step.regexp.test(text)) break;
          if (step.kind === "char") at++;
        }
      }
      return undefined;
    } finally {
      spend(tried.size);
    }
  }

  #choice(depth: number): Step[] {
    if (depth > MOST_DEPTH) throw badArgument(`The regexp nests groups over ${MOST_DEPTH} deep.`);
    let code = this.#sequence(depth);
    while (this.#source[this.#at] === "|") {
      this.#at++;
      const other = this.#sequence(depth);
      code = [fork(1, code.length + 2), ...code, { kind: "jump", first: other.length + 1 }, ...other];
      checkSize(code.length);
    }
    return code;
  }

  #sequence(depth: number): Step[] {
    const code: Step[] = [];
    while (this.#at < this.#source.length && !"|)".includes(this.#source[this.#at]!))
      checkSize(code.push(...this.#repeated(this.#atom(depth))));
    return code;
  }

  #atom(depth: number): Step[] {
    const group = this.#take(GROUP)?.[0];
    if (group !== undefined) return this.#group(group !== "(?:", depth);
    const atom = this.#take(ATOM)?.[0];
    if (atom === undefined) throw badArgument('The regexp ends in the midst of a "[" or after a "\\".');
    if (Object.hasOwn(ANCHORS, atom)) return [{ kind: "test", regexp: new RegExp(ANCHORS[atom]!, "y") }];
    // These mean something else to Tiled than to JavaScript, or need more than one character.
    if (/^\\(?![dswDSWtnrf])[a-zA-Z\d]$|^\[.*(?:\[:|\\[pP])/.test(atom))
      throw badArgument(`The regexp uses ${atom}, which is not supported.`);
    try {
      return [{ kind: "char", regexp: new RegExp(atom, this.#flags) }];
    } catch {
      throw badArgument(`The regexp has a misplaced or invalid ${atom}.`);
    }
  }

  #group(captures: boolean, depth: number): Step[] {
    if (this.#source[this.#at] === "?")
      throw badArgument("The regexp uses lookaround or an inline option, which is not supported.");
    const slot = captures ? 2 * this.groups++ : 0;
    const body = this.#choice(depth + 1);
    if (this.#source[this.#at++] !== ")") throw badArgument('The regexp has a "(" that is never closed.');
    return captures ? [{ kind: "save", slot }, ...body, { kind: "save", slot: slot + 1 }] : body;
  }

  #repeated(body: Step[]): Step[] {
    const found = this.#take(QUANTIFIER);
    if (!found || body.length === 0) return body;
    const [, sign, from, comma, to, lazy] = found;
    const least = sign ? Number(sign === "+") : Number(from);
    const endless = sign ? sign !== "?" : comma !== "" && to === "";
    const most = endless ? least + 1 : sign ? 1 : Number(to || from);
    if (most < least) throw badArgument(`The regexp has ${found[0]}, whose numbers are out of order.`);
    checkSize(most * (body.length + 2));
    const orSkip = (length: number): Step => (lazy ? fork(length + 1, 1) : fork(1, length + 1));
    let tail: Step[] = [];
    if (endless) tail = [orSkip(body.length + 1), ...body, { kind: "jump", first: -body.length - 1 }];
    else
      for (let count = least; count < most; count++)
        tail = [orSkip(body.length + tail.length), ...body, ...tail];
    return [...Array.from({ length: least }, () => body).flat(), ...tail];
  }

  #take(token: RegExp): RegExpExecArray | undefined {
    token.lastIndex = this.#at;
    const found = token.exec(this.#source) ?? undefined;
    if (found) this.#at = token.lastIndex;
    return found;
  }
}

function fork(first: number, second: number): Step {
  return { kind: "jump", first, second };
}

function checkSize(steps: number): void {
  if (steps > MOST_STEPS) throw badArgument("The regexp is too long, or repeats too often.");
}

function groupsOf(text: string, saved: readonly number[], count: number): (string | undefined)[] {
  return Array.from({ length: count }, (_, group) =>
    saved[2 * group + 1] === undefined ? undefined : text.slice(saved[2 * group], saved[2 * group + 1]),
  );
}
