import { encodeMap, loadMap, ObjectLayer, TileMap } from "tilewright";
import { createCollision, findPath } from "tilewright/collision";
import { resizeMap } from "tilewright/edit";
import { expect, test } from "vitest";

const build = (options) =>
  TileMap.fromRows(
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
    { tileWidth: 16, ...options },
  );

test("cells, their data and objects move together, and the file has the new size", async () => {
  const map = await loadMap(await encodeMap(build(), { format: "tmx" }), { onWarning() {} });
  const ground = map.tileLayer("Ground");
  ground.setData(1, 1, "chest");
  ground.setData(0, 0, "cut");
  const door = map.addLayer(new ObjectLayer("Things")).addObject({ x: 20, y: 20 });
  resizeMap(map, { col: 1, row: -1, width: 3, height: 3 });
  expect([...ground.read()]).toEqual([0, 0, 0, 2, 3, 0, 5, 6, 0]);
  expect([ground.allData(), door.x, door.y]).toEqual([[{ col: 0, row: 2, data: "chest" }], 4, 36]);
  expect(new TextDecoder().decode(await encodeMap(map, { format: "tmx" }))).toContain(
    'name="Ground" width="3" height="3"',
  );
});

test("collision and paths follow", () => {
  const map = build();
  const collision = createCollision(map, { outside: "solid", emptyGround: "floor" });
  const reach = () => [
    collision.solidAt(70, 8),
    findPath(collision, { col: 0, row: 0 }, { col: 4, row: 0 })?.length,
  ];
  expect(reach()).toEqual([true, undefined]);
  resizeMap(map, { col: 0, row: 0, width: 6, height: 2 });
  expect(reach()).toEqual([false, 5]);
});

test("it refuses what would spoil the map", () => {
  const region = { col: 0, row: 1, width: 2, height: 2 };
  expect(() => resizeMap(build({ orientation: "staggered" }), region)).toThrow("an even number of rows");
  expect(() => resizeMap(new TileMap({ tileWidth: 8 }), region)).toThrow("no size to change");
  const map = build();
  map.tileLayer("Ground").link = { location: "terrain.tmx" };
  expect(() => resizeMap(map, region)).toThrow("Unlink it first");
});
