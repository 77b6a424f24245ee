import { expect, test } from "vitest";
import { resolveReference } from "./location.ts";

test.for([
  ["..\\sets\\a b#é.tsx", "maps/town/m.tmx", ["maps/sets/a b#é.tsx"]],
  ["../../x.png", "m.tmx", ["../../x.png"]],
  [
    "../a#1 50%?é.png",
    "https://example.com/game/maps/m.tmx?v=2",
    ["https://example.com/game/a%231%2050%25%3F%C3%A9.png"],
  ],
  ["a:b.png", "https://example.com/m.tmx", ["https://example.com/a:b.png"]],
  ["/art/v.png", "https://example.com/game/m.json", ["https://example.com/art/v.png"]],
  ["/art/v.png", "/site/maps/m.json", ["/site/maps/art/v.png", "/site/art/v.png", "/art/v.png"]],
  ["/art/v.png", "maps/m.json", ["maps/art/v.png", "art/v.png", "/art/v.png"]],
  ["/v.png", "file:///site/m.json", ["file:///site/v.png", "file:///v.png"]],
  ["..\\v.png", "C:\\game\\maps\\m.tmx", ["C:/game/v.png"]],
  ["D:\\art\\v.png", "C:/game/m.tmx", ["D:/art/v.png"]],
  ["\\\\studio\\art\\v.png", "C:/game/m.tmx", ["//studio/art/v.png"]],
  ["//studio/art/v.png", "/game/m.tmx", ["//studio/art/v.png"]],
  ["../v.png", "//studio/art/maps/m.tmx", ["//studio/art/v.png"]],
  ["\\\\studio\\art\\v.png", "https://example.com/m.tmx", ["file://studio/art/v.png"]],
  ["//cdn.example.com/v.png", "https://example.com/m.tmx", ["https://cdn.example.com/v.png"]],
  ["ext:marks.png", "/game/m.tmx", ["ext:marks.png"]],
  ["https://example.com/v.png", "m.tmx", ["https://example.com/v.png"]],
])("%s in %s", ([reference, base, expected]) => {
  expect(resolveReference(reference, base)).toEqual(expected);
});
