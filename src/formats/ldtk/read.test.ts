import * as fc from "fast-check";
import { TilewrightError } from "tilewright";
import { expect, test } from "vitest";
import {
  entities,
  entity,
  field,
  intGrid,
  project,
  sheet,
  tile,
  tiles,
} from "../../../test/fixtures/ldtk/build.ts";
import { failure, load } from "../../../test/support/files.ts";

const open = (layers, fields) => load({ "a.ldtk": project(layers, fields) });

test("a plain layer of tiles is one tile layer, and layers run back to front", async () => {
  const look = { __opacity: 0.5, visible: false, __pxTotalOffsetX: 3, def: { parallaxFactorX: 0.25 } };
  const { map, warnings } = await open(
    [tiles("Front", [tile(16, 16, [32, 16], { f: 1 })], look), tiles("Back", [])],
    { first: { __bgColor: "#40465B" } },
  );
  expect(warnings).toEqual([]);
  expect(map).toMatchObject({ backgroundColor: "#40465b", parallaxOriginX: 32, parallaxOriginY: 16 });
  expect(map.layers).toMatchObject([
    { type: "tile", name: "Back" },
    { type: "tile", name: "Front", opacity: 0.5, visible: false, offsetX: 3, parallaxX: 0.75, parallaxY: 1 },
  ]);
  expect(map.tileLayer("Front").get(1, 1)).toBe(0x80000007);
});

test("tiles that can't share a layer go to a group, whose plain layer has the name", async () => {
  const listed = [
    tile(-8, 0),
    tile(0, 0),
    tile(0, 0),
    tile(16, 0),
    tile(35, 0),
    tile(51, 16),
    tile(0, 16, [0, 0], { a: 0.5 }),
  ];
  const { map } = await open([tiles("Ground", listed)]);
  expect(map.groupLayer("Ground").layers).toMatchObject([
    { name: "Ground 2", offsetX: -8 },
    { name: "Ground", offsetX: 0, opacity: 1 },
    { name: "Ground 3", offsetX: 0 },
    { name: "Ground 4", offsetX: 3 },
    { name: "Ground 5", opacity: 0.5 },
  ]);
  expect([...map.tileLayer("Ground").read()]).toEqual([1, 1, 0, 0, 0, 0, 0, 0]);
});

test("large tiles that overlap row by row share a layer, each in its own cell", async () => {
  const { map } = await open([tiles("Trees", [tile(0, 0), tile(16, 0), tile(0, 16)])], {
    defs: { tilesets: [sheet({ tileGridSize: 32 })] },
    first: { pxHei: 48 },
  });
  expect(map.layers).toMatchObject([{ type: "tile", offsetX: 0, offsetY: 0 }]);
  expect([...map.layers[0].read()]).toEqual([1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
});

test.for([
  [0, 0.5, 0.5, [8, 8]],
  [0, 0.5, 1, [8, -8]],
  [1, 0.5, 0.5, [24, 8]],
  [2, 0, 1, [16, 32]],
])(
  "a large tile with flips %i and the pivot (%d, %d) lies where LDtk draws it",
  async ([f, tilePivotX, tilePivotY, corner]) => {
    const { map } = await open(
      [tiles("Trees", [tile(16, 16, [0, 0], { f })], { def: { tilePivotX, tilePivotY } })],
      {
        defs: { tilesets: [sheet({ tileGridSize: 32 })] },
        first: { pxWid: 64, pxHei: 64 },
      },
    );
    const corners = [];
    const [layer] = map.layers;
    layer.forEach((_, col, row) => corners.push([col * 16 + layer.offsetX, row * 16 + layer.offsetY]));
    expect(corners).toEqual([corner]);
  },
);

test("a grid that is shifted left keeps its last column", async () => {
  const shifted = { __cWid: 5, __cHei: 1, pxOffsetX: -8, __pxTotalOffsetX: -8 };
  const { map } = await open([intGrid("Collisions", [0, 0, 0, 0, 1], ["dirt"], shifted)]);
  expect(map.tileLayer("Collisions").get(4, 0)).toBe(1);
});

test.each([
  ["built-in icons", {}, "unsupported"],
  ["no tileset", { __tilesetDefUid: null }, "invalid"],
])("tiles with %s give a warning", async (_, fields, code) => {
  const defs = { tilesets: [sheet({ relPath: null })] };
  expect((await open([tiles("A", [tile(0, 0)], fields)], { defs })).warnings).toMatchObject([{ code }]);
});

const at = "levels[0].layerInstances[0]";

test.each([
  [tiles("A", [tile("left", 0)]), `${at}.gridTiles[0].px[0]`, /must be a number/],
  [tiles("A", [tile(1e300, 0)]), `${at}.gridTiles[0].px[0]`, /from -16,777,216/],
  [tiles("A", [tile(0, 0, [1])]), `${at}.gridTiles[0].src`, /2 numbers/],
  [tiles("A", [tile(0, 0, [0, 0], { f: 9 })]), `${at}.gridTiles[0].f`, /0, 1, 2 or 3/],
  [tiles("A", [null]), `${at}.gridTiles[0]`, /an object/],
  [tiles("A", [], { __tilesetDefUid: 9 }), `${at}["__tilesetDefUid"]`, /uid 9/],
  [tiles("A", [], { __gridSize: 0 }), `${at}["__gridSize"]`, /from 1/],
  [intGrid("A", [1], []), `${at}.intGridCsv`, /1 values.*needs 8/],
  [intGrid("A", [0, 0, 0, 0, 0, -1, 0, 0], []), `${at}.intGridCsv`, /Cell \(1, 1\)/],
  [
    entities("A", [entity("B", { fieldInstances: [field("c", "Int", "many")] })]),
    `${at}.entityInstances[0].fieldInstances[0]["__value"]`,
    /whole number/,
  ],
])("fault %# is named with its place", async (layer, path, reason) => {
  const error = await failure({ "a.ldtk": project([layer]) });
  expect(error).toMatchObject({ code: "invalid", file: "a.ldtk", path });
  expect(error.reason).toMatch(reason);
});

test.each([
  ["a vast level", project([tiles("A", [])], { first: { pxWid: 2 ** 24, pxHei: 2 ** 24 } })],
  ["a tall stack", project([tiles("A", Array(5000).fill(tile(0, 0)))])],
  ["a vast sheet", project([tiles("A", [])], { defs: { tilesets: [sheet({ pxWid: 2 ** 20 })] } })],
])("%s is over a limit", async (_, json) => {
  expect(await failure({ "a.ldtk": json })).toMatchObject({ code: "limit" });
});

function* placesIn(value) {
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value)) {
    yield [value, key];
    yield* placesIn(value[key]);
  }
}

test("a project with any of its values replaced gives a map or our own error", async () => {
  const picture = { tilesetUid: 1, x: 0, y: 0, w: 16, h: 16 };
  const fieldInstances = [field("a", "Array<Point>", [{ cx: 1, cy: 1 }]), field("b", "Tile", picture)];
  const whole = JSON.stringify(
    project(
      [
        entities("A", [entity("B", { __tile: picture, fieldInstances })]),
        tiles("C", [tile(0, 0), tile(3, 3, [1, 1])]),
        intGrid("D", [0, 1, 2, 0, 0, 0, 0, 0], ["dirt"]),
      ],
      {
        first: {
          bgRelPath: "tiles.png",
          __bgPos: { topLeftPx: [0, 0], scale: [2, 2], cropRect: [0, 0, 32, 16] },
        },
      },
    ),
  );
  const odd = fc.constantFrom(null, undefined, -1, 0, 0.5, 1, 7, 2 ** 24, 1e300, "", "x", true, [], {}, [
    null,
  ]);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 3 }), async (edits) => {
      const json = JSON.parse(whole);
      const places = [...placesIn(json)];
      for (const [index, value] of edits) {
        const [owner, key] = places[index % places.length];
        owner[key] = value;
      }
      const outcome = await load({ "a.ldtk": json }, { decodeImages: false }).then(
        ({ map }) => map.format,
        (error) => (error instanceof TilewrightError && error.code !== "bad-argument" ? error.file : error),
      );
      expect(["ldtk", "a.ldtk"]).toContain(outcome);
    }),
    { numRuns: 400 },
  );
});

test("numbers may be quoted, as in the other formats", async () => {
  const values = ["1", 0, 0, 0, 0, 0, 0, 0];
  const { map } = await open([
    tiles("A", [tile("16", "0", ["0", "0"], { f: "1" })]),
    intGrid("B", values, ["dirt"]),
  ]);
  expect([map.tileLayer("A").get(1, 0), map.tileLayer("B").get(0, 0)]).toEqual([0x80000002, 1]);
});
