import { encodeMap } from "tilewright";
import { EditHistory, mergeMaps, resizeMap } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { png, readerOf, tmx } from "../../../test/support/files.ts";
import { loadMapOn } from "../../io/load.ts";
import { nodePlatform } from "../../node/platform.ts";

const read = readerOf({ "s.png": png(64, 64) });
const open = (text) => loadMapOn(nodePlatform, text, { read, location: "map", decodeImages: false });
const print = async (map) => new TextDecoder().decode(await encodeMap(map, { read, format: map.format }));
const layered = (layers, height = 1) =>
  `{"tileWidth":16,"tileHeight":16,"mapWidth":3,"mapHeight":${height},"tilesetSrc":"s.png","layers":[${Object.entries(
    layers,
  )
    .map(([name, data]) => `{"name":"${name}","data":[\n${data}\n]}`)
    .join()}]}`;
async function merge(...texts) {
  const { map, conflicts } = mergeMaps(...(await Promise.all(texts.map(open))));
  return { map, places: conflicts.map(({ layer, field }) => `${layer} ${field}`) };
}

describe("a layer with no id, which the other side painted,", () => {
  const [base, painted] = [layered({ A: "1,2,0", B: "5,6,0" }), layered({ A: "1,2,0", B: "5,6,7" })];

  test.each([
    ["passed down the list", { B: "1,2,0", C: "5,6,0" }],
    ["swapped", { B: "1,2,0", A: "5,6,0" }],
    ["given to a new layer", { A: "1,2,0", Old: "5,6,0", B: "0,0,0" }],
  ])("is a conflict if its name was %s", async (_, renamed) => {
    expect((await merge(base, layered(renamed), painted)).places).toContain("B name");
    expect((await merge(base, painted, layered(renamed))).places).toContain("B name");
  });

  test("is none if it was only painted to look like its neighbour", async () => {
    const { map, places } = await merge(base, layered({ A: "1,2,0", B: "1,2,0" }), painted);
    expect([places, map.tileLayer("B").read().join()]).toEqual([[], "1,2,7"]);
  });
});

describe("a comment on a row", () => {
  const base = layered({ G: "1,2,3, // top\n5,6,7" }, 2);

  test("follows it through the other side's resize", async () => {
    const grown = layered({ G: "0,0,0,\n1,2,3, // top\n5,6,7" }, 3);
    const { map, places } = await merge(base, grown, layered({ G: "1,2,3, // roof\n5,9,7 // boss" }, 2));
    expect(places).toEqual([]);
    expect(await print(map)).toMatch(/0, 0, 0,\s+1, 2, 3, \/\/ roof\s+5, 9, 7 \/\/ boss/);
  });

  test("follows it through resizeMap, and back", async () => {
    const map = await open(base);
    const history = new EditHistory(map);
    history.transact("Resize", () => resizeMap(map, { col: 0, row: -1, width: 3, height: 3 }));
    expect(await print(map)).toMatch(/0, 0, 0,\s+1, 2, 3, \/\/ top/);
    history.undo();
    expect(await print(map)).toMatch(/\[\s+1, 2, 3, \/\/ top/);
  });
});

test.each([
  [
    "added beyond the other side's new edge is a conflict",
    'x="8" y="8"/><object id="2" x="56" y="8"',
    ["O position"],
  ],
  ["moved there is too", 'x="40" y="8"', ["O position"]],
  ["that stands on the bottom edge is none", 'gid="1" x="16" y="16" width="16" height="16"', []],
  ["put outside its own map is none", 'x="-40" y="8"', []],
])("an object %s", async (_, object, expected) => {
  const row = (cells, place = 'x="8" y="8"') =>
    tmx(
      `<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="s.png"/></tileset>
      <layer id="1" name="G"><data encoding="csv">${cells}</data></layer>
      <objectgroup id="2" name="O"><object id="1" ${place}/></objectgroup>`,
      { width: cells.length, height: 1 },
    );
  expect((await merge(row([1, 2, 3, 4]), row([1, 2]), row([1, 2, 3, 4], object))).places).toEqual(expected);
});
