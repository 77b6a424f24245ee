import { expect, test } from "vitest";
import { failure, jsonLayer, load, tmj } from "../../../test/support/files.ts";

const JSON_TEXT = JSON.stringify(tmj({ layers: [jsonLayer([1, 2, 3, 4])] }), undefined, 1);
const TILED = '(function(name,data){\n globalThis.ran = true;\n onTileMapLoaded(name,data);\n })("a{b",\n';

test.for([
  [TILED, ");"],
  [`// Exported.\r\n${TILED}`, ");\r\n"],
  ["var level = ", ";\n"],
  ["/* eslint-disable */\nexport default ", "\n"],
])("a Tiled map after %j opens, and the script is not run", async ([before, after]) => {
  const { map } = await load({ "map.js": before + JSON_TEXT + after });
  expect([map.format, map.layers[0].read().join(), "ran" in globalThis]).toEqual(["tmj", "1,2,3,4", false]);
});

test.for([
  [
    "map.js:8: Not valid JSON, at column 11. Expected a value",
    JSON_TEXT.replace('"width": 2', '"width": two'),
  ],
  ["The file ends too soon", JSON_TEXT.slice(0, 60)],
  ["The file ends too soon", JSON_TEXT.slice(0, -30)],
])("a damaged export gives its line: %s", async ([message, json]) => {
  expect((await failure({ "map.js": TILED + json })).message).toContain(message);
});
