import {
  GroupLayer,
  loadMap,
  MapObject,
  ObjectLayer,
  TileLayer,
  TileMap,
  Tileset,
  withFlips,
} from "tilewright";
import { createCollision, DEFAULT_RULES } from "tilewright/collision";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../test/support/folder.ts";
import { gidOf, level, polygon } from "../../test/support/level.ts";

/** One cell, with properties on each thing that can have them. */
function oneCell({ tile = {}, tileset = {}, layer = {}, name = "Main", shapes = [], map: layout } = {}) {
  const set = new Tileset({
    image: { width: 64, height: 64 },
    tileWidth: layout?.tileWidth ?? 16,
    tileHeight: layout?.tileHeight,
    properties: tileset,
  });
  for (const [key, value] of Object.entries(tile)) set.tile(0).properties.set(key, value);
  set.tile(0).shapes = shapes;
  const map = new TileMap({ width: 1, height: 1, tilesets: [set], ...layout });
  map.addLayer(new TileLayer(name, { properties: layer, visible: false })).set(0, 0, 1);
  return map;
}

const half = (properties) => new MapObject({ width: 16, height: 12, properties });

test.for([
  [{}, undefined],
  [{ tile: { solid: true } }, { rule: "property", property: "solid", on: "tile" }],
  [{ tile: { "GE-Collide": "True" } }, { property: "GE-Collide" }],
  [{ tileset: { collides: true } }, { on: "tileset" }],
  [{ layer: { Collidable: true } }, { on: "layer" }],
  [{ name: "Collisions" }, { rule: "collision-layer" }],
  [{ layer: { role: "collision" } }, { rule: "collision-layer" }],
  [{ shapes: [half()] }, { rule: "shape" }],
  [{ tile: { "nez:slopeTopLeft": "2", "nez:slopeTopRight": 4 } }, { rule: "slope" }],
  [{ tile: { solid: "false" }, name: "Collision" }, undefined],
  [{ tile: { solid: true }, layer: { collide: false } }, undefined],
  [{ tile: { solid: true, collides: false } }, undefined],
  [{ tile: { solid: true }, shapes: [half({ solid: false })] }, undefined],
  [{ tile: { solid: true, one_way: true } }, undefined],
  [{ tile: { solid: "yes", collision: 1 } }, { rule: "property", on: "tile" }],
  [{ tile: { water: true }, name: "Collision" }, undefined],
  [{ tile: { water: true, solid: true } }, { property: "solid" }],
  [{ shapes: [new MapObject({ shape: "point", x: 8, y: 8 })] }, undefined],
])("%j is solid by %j", ([given, reason]) => {
  const map = oneCell(given);
  const collision = createCollision(map);
  expect(collision.solidAt(8, 8)).toBe(reason !== undefined);
  expect({ why: collision.whySolid(8, 8) }).toMatchObject({
    why: reason && { ...reason, cell: { col: 0, row: 0 } },
  });
});

test("the rules can be replaced, one meaning at a time", () => {
  const solidWith = (tile, rules) => createCollision(oneCell({ tile }), { rules }).solidAt(8, 8);
  expect([
    solidWith({ wall: true }, { solid: ["Wall"] }),
    solidWith({ solid: true }, { solid: ["wall"] }),
    solidWith({ solid: true }, { solid: [...DEFAULT_RULES.solid, "wall"] }),
  ]).toEqual([true, false, true]);
  expect(() => solidWith({}, { solid: "wall" })).toThrow("rules.solid must be a list");
  expect(() => solidWith({}, { sold: [] })).toThrow('no option "sold"');
});

test("marks are full boxes whatever tile has their number, and groups pass on their role and rules", () => {
  const map = level(["/~."]);
  map.layers[0].marks = true;
  expect([2, 18, 34].map((x) => createCollision(map).solidAt(x, 2))).toEqual([true, true, true]);
  map.layers[0].marks = false;
  const collision = createCollision(map);
  const group = map.addLayer(new GroupLayer("Collision"));
  expect(collision.solidAt(34, 2)).toBe(false);
  group.addLayer(map.layers[0]);
  expect(collision.solidAt(34, 2)).toBe(true);
  group.properties.set("solid", false);
  expect(collision.solidAt(34, 2)).toBe(false);
});

test.for([0, 1, 2, 3, 4, 5, 6, 7])(
  "an L-shaped polygon covers its picture in flips %d, the diagonal first",
  (flips) => {
    const map = level(["L"]);
    map.layers[0].set(0, 0, gidOf("L") + flips * 2 ** 29);
    const collision = createCollision(map);
    for (let pixel = 0; pixel < 256; pixel++) {
      const [x, y] = [(pixel % 16) + 0.5, Math.floor(pixel / 16) + 0.5];
      const [u, v] = [flips & 4 ? 16 - x : x, flips & 2 ? 16 - y : y];
      const [artX, artY] = flips & 1 ? [v, u] : [u, v];
      expect(collision.solidAt(x, y)).toBe(artX < 4 || (artY > 10 && artX < 13));
    }
  },
);

test("the shape of an oversized tile lies where its picture does, in other cells", () => {
  const tileset = new Tileset({
    image: { width: 48, height: 64 },
    tileWidth: 48,
    tileHeight: 64,
    offsetX: -16,
  });
  tileset.tile(0).shapes = [new MapObject({ x: 4, y: 4, width: 8, height: 8 })];
  const map = new TileMap({ tileWidth: 16, tilesets: [tileset] });
  map.addLayer(new TileLayer("Trees", { offsetY: 3, parallaxX: 0.5 })).set(16, 16, 1);
  expect(
    createCollision(map)
      .shapes()
      .map(({ points }) => [points[0], points[2]]),
  ).toEqual([
    [
      { x: 244, y: 215 },
      { x: 252, y: 223 },
    ],
  ]);
  expect(createCollision(map).whySolid(245, 216).cell).toEqual({ col: 16, row: 16 });
});

describe("on an isometric map", () => {
  const layout = { orientation: "isometric", tileWidth: 64, tileHeight: 32 };
  const quarters = (collision) =>
    [
      [8, 8],
      [24, 8],
      [8, 24],
      [24, 24],
    ].map((point) => collision.solidAt(...point));

  test("a solid tile is its ground cell, and a layer's offset is carried to the ground", () => {
    const map = oneCell({ tile: { solid: true }, map: layout });
    const collision = createCollision(map);
    expect([collision.solidAt(31, 31), collision.solidAt(33, 8)]).toEqual([true, false]);
    map.layers[0].offsetY = 16;
    expect([collision.solidAt(8, 8), collision.solidAt(47, 47)]).toEqual([false, true]);
  });

  test("a shape is in the picture, or in the cell if the tileset's grid is isometric or the caller says so", () => {
    expect(
      quarters(
        createCollision(oneCell({ shapes: [polygon([48, 8], [64, 16], [48, 24], [32, 16])], map: layout })),
      ),
    ).toEqual([false, true, false, false]);
    const map = oneCell({ shapes: [new MapObject({ x: 16, width: 16, height: 16 })], map: layout });
    expect(quarters(createCollision(map, { shapesInCell: true }))).toEqual([false, true, false, false]);
    map.tilesets[0].tileset.grid = { orientation: "isometric", width: 64, height: 32 };
    expect(quarters(createCollision(map))).toEqual([false, true, false, false]);
    map.layers[0].set(0, 0, withFlips(1, { horizontal: true }));
    expect(quarters(createCollision(map))).toEqual([false, false, true, false]);
  });
});

test("objects are solid in a collision layer, by a property, or by their tile's shapes, and follow edits", () => {
  const map = level([" "], { infinite: true });
  const [shapes, things] = ["Collision", "Things"].map((name) => map.addLayer(new ObjectLayer(name)));
  const pond = shapes.addObject({ shape: "ellipse", x: 100, y: 100, width: 40, height: 40 });
  shapes.addObject({
    shape: "polyline",
    points: [
      { x: 0, y: 300 },
      { x: 90_000, y: 300 },
    ],
  });
  things.addObject({ x: 200, width: 10, height: 10 });
  things.addObject({ x: 220, width: 10, height: 10, properties: { solid: true } });
  things.addObject({ className: "Crate", gid: gidOf("_"), x: 300, y: 32, width: 32, height: 32 });
  const collision = createCollision(map);
  const points = [
    [120, 120],
    [102, 102],
    [80_000, 300.5],
    [205, 5],
    [225, 5],
    [330, 20],
    [330, 10],
  ];
  expect(points.map((point) => collision.solidAt(...point))).toEqual([
    true,
    false,
    true,
    false,
    true,
    true,
    false,
  ]);
  expect(createCollision(map, { ignore: ({ className }) => className === "Crate" }).solidAt(330, 20)).toBe(
    false,
  );
  expect(createCollision(map, { layers: ["Things"] }).solidAt(120, 120)).toBe(false);
  pond.x = -400;
  expect([collision.solidAt(120, 120), collision.whySolid(-380, 120).object]).toEqual([false, pond]);
  shapes.removeObject(pond);
  expect(collision.solidAt(-380, 120)).toBe(false);
});

test("a template instance's own gid, flips and rotation reach the collider", async () => {
  const at = folderWith({
    "t.tsx": `<tileset tilewidth="16" tileheight="16"><image source="t.png" width="32" height="16"/>
      <tile id="1"><objectgroup><object width="4" height="16"/></objectgroup></tile></tileset>`,
    "post.tx":
      '<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="16" height="16"/></template>',
    "map.tmx": `<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
      <objectgroup><object id="1" template="post.tx" gid="${2 ** 31 + 2}" rotation="90" x="50" y="50"/></objectgroup></map>`,
  });
  const [{ points }] = createCollision(await loadMap(at("map.tmx"), { onWarning() {} })).shapes();
  expect(points).toEqual([
    { x: 50, y: 62 },
    { x: 66, y: 62 },
    { x: 66, y: 66 },
    { x: 50, y: 66 },
  ]);
});
