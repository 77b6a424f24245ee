import { Camera, cellToGround, tintAt, tintCells, TileLayer, TileMap } from "tilewright";
import { createCollision, findVisible } from "tilewright/collision";
import { Stamp } from "tilewright/edit";
import { Fog, Light, Lighting } from "tilewright/light";
import { expect, test } from "vitest";

function level() {
  const map = new TileMap({ width: 9, height: 9, tileWidth: 16, tileHeight: 8, orientation: "isometric" });
  return { map, layer: map.addLayer(new TileLayer("Ground")) };
}

test("whatever takes a column and a row takes a cell", () => {
  const { map, layer } = level();
  const cell = { col: 0, row: 5 };
  layer.set(cell, 7);
  layer.setData(cell, "chest");
  expect([layer.get(0, 5), layer.getData(0, 5)]).toEqual([7, "chest"]);
  tintCells(layer, cell, { tint: "#ff0000" });
  const collision = createCollision(map);
  const at = cellToGround(map, 0, 5);
  const camera = new Camera({ width: 99, height: 99 });
  const fog = new Fog(collision, { viewers: [at], radius: 1 });
  const lighting = new Lighting(collision, { ambient: "#000000", lights: [new Light({ ...at, radius: 2 })] });
  for (const ask of [
    (...where) => layer.get(...where),
    (...where) => layer.getData(...where),
    (...where) => tintAt(layer, ...where),
    (...where) => cellToGround(map, ...where),
    (...where) => camera.cellToScreen(map, ...where),
    (...where) => camera.cellOutline(map, ...where),
    (...where) => Stamp.copy(layer, map.bounds).get(...where),
    (...where) => findVisible(collision, cell, 1).has(...where),
    (...where) => fog.isVisible(...where),
    (...where) => fog.isSeen(...where),
    (...where) => fog.stateAt(...where),
    (...where) => lighting.brightnessAt(...where),
  ]) {
    expect(ask(cell)).toEqual(ask(0, 5));
    expect(ask(cell)).not.toEqual(ask(5, 0));
  }
  expect(camera.cellToScreen(map, { ...cell, z: 8 })).toEqual(camera.cellToScreen(map, 0, 5, 8));
});

test("a point in place of a cell, or a missing row, is refused", () => {
  const { layer } = level();
  for (const call of [
    () => layer.get({ x: 1, y: 1 }),
    () => layer.get(1),
    () => layer.set({ x: 1, y: 1 }, 2),
  ])
    expect(call).toThrow("A cell is a whole column and row");
});

test("a layer writes what it read, after a trip through JSON", () => {
  const { map, layer } = level();
  const gids = Uint32Array.from({ length: 81 }, (_, at) => at);
  layer.write(map.bounds, JSON.parse(JSON.stringify(gids)));
  expect(layer.read()).toEqual(gids);
  expect(() => layer.write(map.bounds, undefined)).toThrow("takes 81 gids, but 0 were given");
});
