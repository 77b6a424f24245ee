import { expect, test } from "vitest";
import { flagNames } from "./flag-names.ts";

const LOCKS = ["Red", "Green", "Blue"];

test.for([
  [5, ["Red", "Blue"]],
  ["Blue,Red", ["Red", "Blue"]],
  [0, []],
  ["", []],
  [undefined, []],
  [8 + 2, ["Green"]],
  ["Gold,Green", ["Green"]],
])("the flags %o are %o", ([value, names]) => {
  expect(flagNames(value, LOCKS)).toEqual(names);
});

test("the 32nd flag and those past it are told apart", () => {
  const many = Array.from({ length: 40 }, (_, index) => `f${index}`);
  expect(flagNames(-(2 ** 31) + 1, many)).toEqual(["f0", "f31"]);
  expect(flagNames(2 ** 33, many)).toEqual(["f33"]);
});

test("what can't be flags is refused", () => {
  expect(() => flagNames(1.5, LOCKS)).toThrow("a whole number or text, not 1.5");
  expect(() => flagNames(1, undefined)).toThrow("the list of an enum's values");
});
