import { encodeMap, ObjectLayer, TileLayer, TileMap } from "tilewright";
import { diffMaps, mergeMaps, resizeMap, updateMap, EditHistory } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { png, readerOf, tmx } from "../../../test/support/files.ts";
import { loadMapOn } from "../../io/load.ts";
import { nodePlatform } from "../../node/platform.ts";

const sheet = (columns = 4, inner = "", rows = 4, size = 16) =>
  `<tileset firstgid="1" name="s" tilewidth="${size}" tileheight="${size}" tilecount="${columns * rows}" columns="${columns}"><image source="s.png" width="${columns * size}" height="${rows * size}"/>${inner}</tileset>`;
const FILES = {
  "s.png": png(80, 64),
  "s.tsx": sheet(5),
  "crate.tx": '<template><object name="crate" rotation="30" width="4" height="4"/></template>',
};
const OPTIONS = { read: readerOf(FILES), location: "map", decodeImages: false, onWarning() {} };
const layer = (cells, more = 'id="1" name="G"') =>
  `<layer ${more}><data encoding="csv">${cells}</data></layer>`;
const objects = (...list) =>
  `<objectgroup id="2" name="O">${list.map((each) => `<object ${each}/>`).join("")}</objectgroup>`;
/** A map of one row. */
const row = (cells, more = "", tilesets = sheet()) =>
  tmx(tilesets + layer(cells) + more, { width: cells.split(",").length, height: 1 });
const layered = (layers, more) => ({
  tileWidth: 16,
  tileHeight: 16,
  mapWidth: 4,
  mapHeight: 1,
  tilesetSrc: "s.png",
  layers,
  ...more,
});

const open = (file) => loadMapOn(nodePlatform, file, { ...OPTIONS, lenient: true });
const messages = (list) => list.map(({ message }) => message);
async function merge(...files) {
  const { map, conflicts } = mergeMaps(...(await Promise.all(files.map(open))));
  const text = new TextDecoder().decode(await encodeMap(map, { read: OPTIONS.read, format: map.format }));
  const cells = map.layers.filter(({ type }) => type === "tile").map((each) => each.read().join());
  return { map, text, cells, conflicts: messages(conflicts) };
}

describe("a place", () => {
  test("is carried through a resize on each side", async () => {
    const door = (x) => objects(`id="1" x="${x}" y="0"`);
    const { map, cells, conflicts } = await merge(
      row("1,2,3", door(16)),
      row("9,0,1,2,3", door(48)),
      row("1,2,3,8", door(20)),
    );
    expect([conflicts, cells, map.layers[1].objects[0].x]).toEqual([[], ["9,0,1,2,3,8"], 52]);
  });

  test("is not moved by the rounding in Tiled's files", async () => {
    const door = (x) => objects(`id="1" x="${x}" y="0"`);
    const { map, conflicts } = await merge(
      row("1,2,3", door(99.1234)),
      row("0,1,2,3", door(115.123)),
      row("1,2,3", door(5)),
    );
    expect([conflicts, map.layers[1].objects[0].x]).toEqual([[], 21]);
  });

  test.each([
    ["plain ground that was grown and filled", "1,1,1", "1,1,1,1,1", "1,7,1"],
    ["plain ground that was cropped", "1,1,1,1", "1,1", "7,1,1,1"],
    ["an empty map", "0,0,0", "0,0,0,0", "0,7,0"],
    ["a map that was painted anew", "1,2,3", "4,5,6,7", "1,2,9"],
    ["the only layer, moved within the same size", "1,2,3,4,5,0", "0,1,2,3,4,5", "1,2,3,4,5,7"],
  ])("is a conflict on %s, but only if the other side put something there", async (_, base, ours, theirs) => {
    expect((await merge(row(base), row(ours), row(theirs))).conflicts).toEqual([
      expect.stringMatching(/^layer "G", cell \(\d, 0\): ours resized or shifted the map/),
    ]);
    expect((await merge(row(base), row(ours), row(base, objects('id="1" x="0" y="0"')))).conflicts).toEqual([
      expect.stringMatching(/object 1, position: ours resized/),
    ]);
    expect(await merge(row(base), row(ours), row(base).replace('"G"', '"H"'))).toMatchObject({
      conflicts: [],
      cells: [ours],
    });
    expect(await merge(row(base), row(ours), row(ours))).toMatchObject({ conflicts: [], cells: [ours] });
  });

  test("stays where it is if one side only moved a house", async () => {
    expect(await merge(row("1,5,6,1,1,1,1,1"), row("1,1,1,5,6,1,1,1"), row("1,5,6,1,1,1,1,9"))).toMatchObject(
      {
        conflicts: [],
        cells: ["1,1,1,5,6,1,1,9"],
      },
    );
  });

  test("is carried when an infinite map is made finite, and stays put while it is infinite", async () => {
    const endless = (cells) =>
      tmx(sheet() + layer(`<chunk x="-3" y="0" width="4" height="1">${cells}</chunk>`), { infinite: 1 });
    expect(await merge(endless("1,2,3,0"), row("1,2,3"), endless("1,9,3,0"))).toMatchObject({
      conflicts: [],
      cells: ["1,9,3"],
    });
    const { map, conflicts } = await merge(endless("1,2,3,0"), endless("1,2,3,4"), endless("9,2,3,0"));
    expect([conflicts, map.layers[0].get(-3, 0), map.layers[0].get(0, 0)]).toEqual([[], 9, 4]);
  });

  test("in pixels is a conflict if the other side changed the size of the cells", async () => {
    const larger = row("1,2,3").replace(/(<map.*)tilewidth="16"/, '$1tilewidth="32"');
    expect(
      (await merge(row("1,2,3"), larger, row("1,2,4", objects('id="1" x="16" y="0"')))).conflicts,
    ).toEqual([expect.stringMatching(/object 1, position: ours changed the map's grid/)]);
  });

  test.each([
    ["noise", (col, line) => 1 + ((Math.imul((col * 997 + line) ** 2 + 7, 0x9e3779b1) >>> 20) % 3), -7, true],
    ["plain ground", () => 1, -7, true],
    ["a chequered ground that is cropped", (col, line) => 1 + ((col + line) % 2), 6, false],
  ])("is found in a large map of %s, if it can be", (_, tileAt, col, isCertain) => {
    const [base, ours, theirs] = [0, 1, 2].map(() => {
      const map = new TileMap({ width: 150, height: 150, tileWidth: 8 });
      map.addLayer(new TileLayer("G")).write(
        map.bounds,
        Uint32Array.from({ length: 150 ** 2 }, (__, at) => tileAt(at % 150, Math.floor(at / 150))),
      );
      map.addLayer(new ObjectLayer("O"));
      return map;
    });
    resizeMap(ours, { col, row: col, width: 150 - 3 * col, height: 150 - 3 * col });
    theirs.tileLayer("G").set(70, 70, 9);
    const { map, conflicts } = mergeMaps(base, ours, theirs);
    expect([conflicts.length === 0, map.tileLayer("G").get(70 - col, 70 - col) === 9]).toEqual([
      isCertain,
      isCertain,
    ]);
  });
});

describe("a tile", () => {
  test("keeps its column and row in a widened sheet, with its data and terrain", async () => {
    const data =
      '<tile id="4" type="Water"/><wangsets><wangset name="w" tile="4"><wangcolor name="c"/><wangtile tileid="8" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>';
    const { map, cells, conflicts, text } = await merge(
      row("5,0,0"),
      row("6,0,5", "", sheet(5)),
      row("5,9,0", "", sheet(4, data)),
    );
    const { tileset } = map.tilesets[0];
    expect([conflicts, cells, tileset.tile(5).className]).toEqual([[], ["6,11,5"], "Water"]);
    expect([tileset.wangSets[0].tile, ...tileset.wangSets[0].tiles.keys()]).toEqual([5, 10]);
    expect(text).toMatch(/columns="5"[^]*width="80"/);
    expect(diffMaps(await open(row("5,0")), await open(row("6,0", "", sheet(5))))).toMatchObject([
      { field: "columns" },
      { field: "imageWidth" },
    ]);
  });

  const collection = (...ids) =>
    `<tileset firstgid="1" name="c" tilewidth="80" tileheight="64">${ids.map((id) => `<tile id="${id}"><image source="s.png"/></tile>`).join("")}</tileset>`;
  test.each([
    ["column", sheet(), sheet(3), 4, /removed from its tileset/],
    ["row", sheet(), sheet(4, "", 3), 13, /removed from its tileset/],
    ["place in a collection", collection(0, 1), collection(0), 2, /removed from its tileset/],
    ["sheet's grid", sheet(), sheet(8, "", 8, 8), 2, /how tileset "s" is cut/],
  ])("whose %s the other side took away is a conflict", async (_, before, after, gid, words) => {
    const { conflicts } = await merge(
      row("1,0", "", before),
      row("1,0", "", after),
      row(`1,${gid}`, "", before),
    );
    expect(conflicts).toEqual([expect.stringMatching(words)]);
  });

  test("is a conflict if only the other side's cells show that its .tsx was widened", async () => {
    const [base, ours, theirs] = ["5,6,9,0", "6,7,11,0", "5,6,9,5"].map((cells) =>
      row(cells, "", '<tileset firstgid="1" source="s.tsx"/>'),
    );
    expect((await merge(base, ours, theirs)).conflicts).toEqual([
      expect.stringMatching(/cell \(3, 0\): ours changed how tileset "s" is cut/),
    ]);
  });

  test("has room in a tileset whose file is not there", async () => {
    const sets = (more) =>
      sheet() +
      Object.entries(more)
        .map(([name, firstgid]) => `<tileset firstgid="${firstgid}" source="${name}.tsx"/>`)
        .join("");
    const { map, cells } = await merge(
      row("1,1,1", "", sets({})),
      row("30,1,1", "", sets({ mine: 30 })),
      row("1,30,130", "", sets({ trees: 30, lava: 130 })),
    );
    const [, mine, trees, lava] = map.tilesets.map(({ firstgid }) => firstgid);
    expect([trees - mine, lava - trees, cells]).toEqual([2 ** 16, 100, [[mine, trees, lava].join()]]);
  });

  test("keeps an edit that only one side made in memory to a tileset with a file of its own", async () => {
    const [base, ours, theirs] = await Promise.all(
      [0, 1, 2].map(() => open(row("1", "", '<tileset firstgid="1" source="s.tsx"/>'))),
    );
    ours.tilesets[0].tileset.tile(1).className = "Lava";
    theirs.tilesets[0].tileset.tile(2).className = "Ice";
    const { tileset } = mergeMaps(base, ours, theirs).map.tilesets[0];
    expect([tileset.location, tileset.tile(1).className, tileset.tile(2).className]).toEqual([
      "s.tsx",
      "Lava",
      "Ice",
    ]);
  });
});

describe("a layer or object", () => {
  test("is its id, so another of its name does not get its paint", async () => {
    const { cells, conflicts } = await merge(
      row("1,0"),
      row("2,0").replace(' id="1"', ' id="5"'),
      row("1,7"),
    );
    expect([new Set(cells), conflicts]).toEqual([
      new Set(["1,7", "2,0"]),
      [expect.stringContaining("ours removed it")],
    ]);
  });

  test.each([{}, { name: "Decor" }])(
    "with no id is not told from a namesake by its position (%o)",
    async (name) => {
      const [a, b, painted] = [
        [1, 1, 1, 0],
        [2, 2, 2, 0],
        [2, 2, 2, 7],
      ].map((data) => ({ ...name, data }));
      expect(await merge(layered([a, b]), layered([b]), layered([a, painted]))).toMatchObject({
        cells: ["2,2,2,7"],
        conflicts: [],
      });
      const { cells, conflicts } = await merge(layered([b, a]), layered([a]), layered([painted, a]));
      expect([cells, conflicts.length]).toEqual([["2,2,2,7", "1,1,1,0"], 1]);
    },
  );

  test("that both sides added under one name, with no ids, is one", async () => {
    const [first, second] = [
      [1, 0, 0, 0],
      [0, 2, 0, 0],
    ].map((data) => layered([{ name: "Roof", data }]));
    expect(await merge(layered([]), first, second)).toMatchObject({ cells: ["1,2,0,0"], conflicts: [] });
  });

  test("with neither id nor name is a conflict if both sides moved it", async () => {
    const at = (x, more = "") => row("1", objects(`x="${x}" y="0" ${more}`));
    expect((await merge(at(1), at(2), at(3))).conflicts).toEqual([
      expect.stringContaining("no id or name tells it"),
    ]);
    expect((await merge(at(1), at(2), at(1, 'rotation="9"'))).conflicts).toEqual([
      expect.stringContaining("ours removed it"),
    ]);
  });
});

describe("what we have no meaning for", () => {
  const whole = (where, extra) => {
    const at = (place) => (place === where ? extra : "");
    return tmx(
      sheet(
        4,
        `<tile id="1" ${at("tile")}><objectgroup ${at("shape group")}><object id="1" ${at("shape")}/></objectgroup></tile><wangsets><wangset name="w" ${at("terrain")}/></wangsets>`,
      ).replace("<tileset", `<tileset ${at("tileset")}`) +
        `<tileset firstgid="40" source="s.tsx" ${at("reference")}/>` +
        `<objectgroup id="1" name="O" ${at("layer")}><object id="1" ${at("object")}><properties><property name="p" value="1" ${at("property")}/></properties><text ${at("text")}>Hi</text></object></objectgroup>`,
    ).replace("<map", `<map ${at("map")}`);
  };

  test.each([
    "map",
    "layer",
    "object",
    "property",
    "text",
    "tileset",
    "reference",
    "tile",
    "shape group",
    "shape",
    "terrain",
  ])("is compared and merged on a %s", async (where) => {
    const [base, first, second] = ["", 'mood="calm"', 'mood="wild"'].map((extra) => whole(where, extra));
    expect(diffMaps(await open(first), await open(second))).toHaveLength(1);
    expect(await merge(base, base, first)).toMatchObject({
      conflicts: [],
      text: expect.stringContaining('mood="calm"'),
    });
    expect((await merge(first, first, base)).text).not.toContain("mood");
    expect((await merge(base, first, second)).conflicts).toHaveLength(1);
  });

  test("is merged by name if it is an element", async () => {
    const { text, conflicts } = await merge(row("1"), row("1", '<npc n="1"/>'), row("1", "<quest/>"));
    expect([conflicts, text]).toEqual([[], expect.stringMatching(/<npc n="1"\/>\s*<quest\/>/)]);
    expect((await merge(row("1"), row("1", '<npc n="1"/>'), row("1", "<npc/>"))).conflicts).toHaveLength(1);
  });

  test("counts in layered JSON even under a name that Tiled keeps for itself", async () => {
    const { conflicts } = await merge(...[1, 2, 3].map((version) => layered([], { version })));
    expect(conflicts).toEqual(["map, version: ours has 2 and theirs 3"]);
  });

  test("is refused if it is nested deeper than the stack", async () => {
    const deep = (depth) => open(layered([], { key: JSON.parse("[".repeat(depth) + "]".repeat(depth)) }));
    const [a, b] = [await deep(50_000), await deep(50_001)];
    for (const compare of [() => diffMaps(a, b), () => mergeMaps(a, a, b)])
      expect(compare).toThrow(/nested too deep/);
  });

  test("is updated, and undone", async () => {
    const [map, version] = await Promise.all(['a="1"', 'b="2"'].map((extra) => open(whole("layer", extra))));
    const history = new EditHistory(map);
    history.transact("Update", () => updateMap(map, version));
    expect(diffMaps(map, version)).toEqual([]);
    history.undo();
    expect(messages(diffMaps(map, version))).toEqual([
      'layer "O", a: removed, was "1"',
      'layer "O", b: added, "2"',
    ]);
  });
});

describe("an instance of a template", () => {
  const instance = (more, template = "crate.tx") =>
    row("1", objects(`id="1" template="${template}" x="0" y="0" ${more}`));

  test.each(["crate.tx", "gone.tx"])("has the overrides of both sides (%s)", async (template) => {
    const { text, conflicts } = await merge(
      instance('visible="1"', template),
      instance('name="door"', template),
      instance('visible="1" rotation="0"', template),
    );
    expect([conflicts, /<object .*>/.exec(text)[0]]).toEqual([
      [],
      `<object id="1" template="${template}" name="door" x="0" y="0" rotation="0"/>`,
    ]);
  });

  test("differs by an override that has the template's own value, which can conflict", async () => {
    const [plain, pinned, turned] = ["", 'rotation="30"', 'rotation="90"'].map((more) => instance(more));
    expect(messages(diffMaps(await open(plain), await open(pinned)))).toEqual([
      'layer "O", object 1, rotation: its template\'s value → a value of its own',
    ]);
    const { text, conflicts } = await merge(pinned, plain, turned);
    expect([conflicts.length, text.includes("rotation")]).toEqual([1, false]);
  });
});
