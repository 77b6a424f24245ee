import { encodeMap, loadMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { csvLayer, failure, load, png, readerOf, TILESET, tmx } from "../support/files.ts";

const textOf = async (map, files, format = "tmx") =>
  new TextDecoder().decode(
    await encodeMap(map, { format, read: readerOf(files), onWarning: ({ message }) => expect.fail(message) }),
  );

describe("a tileset whose file is missing", () => {
  const GONE = '<tileset firstgid="17" source="gone/old.tsx"/>';

  test("is a warning if nothing uses it, and a save keeps the reference", async () => {
    const files = { "map.tmx": tmx(TILESET + GONE + csvLayer("1,2,3,16")) };
    const { map, warnings } = await load(files);
    expect(warnings).toMatchObject([{ code: "not-found", file: "map.tmx", line: 3 }]);
    expect(warnings[0].reason).toMatch(/gone\/old.tsx.*Nothing in the map uses it/);
    expect(await textOf(map, files)).toContain(GONE);
    expect(await textOf(map, files, "tmj")).toContain("old.tsx");
  });

  test.each([
    ["a cell", csvLayer("1,2,3,17")],
    ["an object", '<objectgroup><object id="1" gid="40"/></objectgroup>'],
    ["a template", '<objectgroup><object id="1" template="crate.tx"/></objectgroup>'],
  ])("is an error if %s uses it", async (_, body) => {
    const template = '<template><tileset firstgid="1" source="gone/old.tsx"/><object gid="2"/></template>';
    const error = await failure({ "map.tmx": tmx(TILESET + GONE + body), "crate.tx": template });
    expect([error.code, error.reason]).toEqual(["not-found", expect.stringContaining("gone/old.tsx")]);
  });
});

describe("a tileset that only a template uses", () => {
  const files = {
    "map.tmx": tmx(
      `${TILESET}${csvLayer("1,2,3,4")}<objectgroup name="Things"><object id="1" template="crate.tx" x="0" y="16"/></objectgroup>`,
    ),
    "crate.tx":
      '<template><tileset firstgid="1" source="props.tsx"/><object gid="2" width="16" height="16"/></template>',
    "props.tsx": '<tileset name="props" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>',
    "tiles.png": png(64, 64),
  };

  test("is not added to the map's file, even by way of a .twmap", async () => {
    const { map } = await load(files);
    const packed = await loadMap(await encodeMap(map), { read: readerOf(files), location: "map.twmap" });
    for (const each of [map, packed]) {
      expect(each.resolve(each.objectLayer("Things").objects[0].gid)).toMatchObject({ id: 1 });
      for (const format of ["tmx", "tmj"])
        expect(await textOf(each, files, format)).not.toMatch(/props|fort/);
    }
  });

  test.each([
    ["a cell", (map) => map.tileLayer("Ground").set(0, 0, map.gid(0, "props"))],
    ["an instance", (map) => (map.objectLayer("Things").objects[0].gid = map.gid(5, "props"))],
  ])("is added once %s has a gid of it", async (_, edit) => {
    const { map } = await load(files);
    edit(map);
    expect(await textOf(map, files)).toContain('<tileset firstgid="17" source="props.tsx"/>');
  });
});
