import { type ErrorCode, quote, TilewrightError } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { type Rule, type RuleGroup, RULES, type RuleSet } from "../../core/rule-set.ts";

/** A test, and what it expects in words. */
type Check = readonly [(value: unknown) => boolean, string];

const range = (least: number, most: number, isWhole = true): Check => [
  (value) => typeof value === "number" && value >= least && value <= most && (!isWhole || value % 1 === 0),
  `a ${isWhole ? "whole " : ""}number from ${least} to ${most}`,
];
const list = ([test, words]: Check, most: number): Check => [
  (value) => Array.isArray(value) && value.length <= most && value.every(test),
  `a list of at most ${most}, each ${words}`,
];
const row = (...checks: Check[]): Check => [
  (value) => Array.isArray(value) && checks.every(([test], index) => test(value[index])),
  `[${checks.map(([, words]) => words).join(", ")}]`,
];
const optional = ([test, words]: Check): Check => [(value) => value === undefined || test(value), words];
const pair = (check: Check): Check => row(check, check);

const MOST_RULES = 8192;
const TEXT: Check = [(value) => typeof value === "string", "text"];
const FLAG: Check = [(value) => typeof value === "boolean", "true or false"];
const RECORD: Check = [(value) => typeof value === "object" && value !== null, "a record"];
const WHOLE = range(-(2 ** 31), 2 ** 31);
const PIXELS = range(-16384, 16384);
const SIDE = range(1, 16384);
const PLACE = pair(range(-(2 ** 25), 2 ** 25, false));

const RULE: Record<keyof Rule, Check> = {
  uid: WHOLE,
  pattern: [
    (value) => list(WHOLE, 81)[0](value) && Math.sqrt((value as number[]).length) % 2 === 1,
    "a square of whole numbers with a side of 1, 3, 5, 7 or 9",
  ],
  choices: list(list(row(WHOLE, PIXELS, PIXELS), 4096), 4096),
  goesOn: optional(FLAG),
  flips: optional(range(0, 3)),
  chance: optional(range(0, 1, false)),
  alpha: optional(range(0, 1, false)),
  outside: optional(range(0, 2 ** 24)),
  modulo: optional(pair(range(1, 2 ** 24))),
  phase: optional(pair(WHOLE)),
  checker: optional([(value) => value === "Horizontal" || value === "Vertical", "Horizontal or Vertical"]),
  offset: optional(pair(PIXELS)),
  scatterX: optional(pair(PIXELS)),
  scatterY: optional(pair(PIXELS)),
  noise: optional(row(WHOLE, range(-1000, 1000, false), range(0, 32))),
};

const GROUP: Record<keyof RuleGroup, Check> = {
  name: TEXT,
  on: FLAG,
  biomes: optional(list(TEXT, 1024)),
  needsAll: optional(FLAG),
  rules: list(RECORD, MOST_RULES),
};

const RULE_SET: Record<keyof RuleSet, Check> = {
  source: TEXT,
  grid: SIDE,
  size: SIDE,
  pivot: pair(range(0, 1, false)),
  sheet: TEXT,
  parts: TEXT,
  offset: PLACE,
  shift: PLACE,
  overhang: PLACE,
  opaque: list(WHOLE, 2 ** 20),
  valueGroups: list(pair(WHOLE), 2 ** 16),
  picksByFlip: FLAG,
  paintsEachFlip: FLAG,
  needsValuesNear: FLAG,
  biomeField: optional(TEXT),
  blocker: optional(row(TEXT, SIDE)),
  groups: list(RECORD, MOST_RULES),
};

/** Whether rules paint a layer. */
export function hasRules(layer: Layer): boolean {
  return (layer.type === "tile" || layer.type === "group") && layer.properties.has(RULES);
}

/** An error in the rules of a layer. */
export function rulesError(layer: Layer, code: ErrorCode, reason: string): TilewrightError {
  return new TilewrightError(code, `The rules of layer ${quote(layer.name)} can't be run. ${reason}`, {
    file: layer.map?.location,
  });
}

/** The rules that a layer holds. They may come from anyone, so all is checked. */
export function readRules(layer: Layer): RuleSet {
  const check = (what: string, record: object, checks: Record<string, Check>): void => {
    for (const [key, [test, words]] of Object.entries(checks))
      if (!test(Reflect.get(record, key)))
        throw rulesError(layer, "invalid", `In ${what}, ${quote(key)} must be ${words}.`);
  };
  let rules: RuleSet & { fault?: unknown };
  try {
    rules = Object(JSON.parse(layer.properties.get(RULES) as string)) as RuleSet;
  } catch {
    throw rulesError(layer, "invalid", `Its property ${RULES} is not JSON.`);
  }
  if (typeof rules.fault === "string") throw rulesError(layer, "invalid", rules.fault);
  check(RULES, rules, RULE_SET);
  for (const group of rules.groups) {
    check(`group ${quote(group.name)}`, group, GROUP);
    for (const rule of group.rules)
      check(`rule ${quote(rule.uid)} of group ${quote(group.name)}`, rule, RULE);
  }
  if (rules.groups.reduce((sum, group) => sum + group.rules.length, 0) > MOST_RULES)
    throw rulesError(layer, "limit", `There are over ${MOST_RULES}.`);
  return rules;
}
