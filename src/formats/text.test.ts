import { encodeMap } from "tilewright";
import { expect, test } from "vitest";
import { csvLayer, load, TILESET, tmj, tmx } from "../../test/support/files.ts";

const xml = (encoding, name) =>
  tmx(TILESET + csvLayer("1,2,3,4").replace("Ground", name)).replace("UTF-8", encoding);
const bytes = (text) => Buffer.from(text, "latin1");

test.for([
  ["Shift_JIS", "地面", bytes(xml("Shift_JIS", "\x92\x6e\x96\xca"))],
  ["Windows-1251", "Лес", bytes(xml("windows-1251", "\xcb\xe5\xf1"))],
  ["Latin-1", "Île – €", bytes(xml("ISO-8859-1", "\xcele \x96 \x80"))],
  ["Windows-1252 that says UTF-8", "“Île”", bytes(xml("UTF-8", "\x93\xcele\x94"))],
  ["UTF-16 with no mark", "Plain", Buffer.from(xml("UTF-16", "Plain"), "utf16le")],
  ["big-endian UTF-16 with no mark", "Лес", Buffer.from(xml("UTF-16", "Лес"), "utf16le").swap16()],
  ["UTF-8 that says Latin-1", "Île", Buffer.from(xml("ISO-8859-1", "Île"))],
])("XML in %s keeps its text, and is saved as UTF-8", async ([, name, file]) => {
  const { map } = await load({ file });
  const saved = Buffer.from(await encodeMap(map, { format: "tmx" })).toString();
  expect(saved).toMatch(new RegExp(`encoding="UTF-8"[^]*name="${name}"`));
});

test("JSON in UTF-16 with no mark loads", async () => {
  const little = Buffer.from(JSON.stringify(tmj({ class: "Лес" })), "utf16le");
  for (const file of [little, Buffer.from(little).swap16()])
    expect((await load({ file })).map.className).toBe("Лес");
});
