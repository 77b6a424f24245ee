import { elevationOf, GroupLayer, TileLayer } from "tilewright";
import { expect, test } from "vitest";

test.for([
  [16, 16],
  [-2.5, -2.5],
  ["16", 16],
  ["high", 0],
  ["", 0],
  [true, 0],
  [Infinity, 0],
  [NaN, 0],
  [[1], 0],
])("an elevation of %j is %d", ([elevation, expected]) => {
  expect(elevationOf(new TileLayer("L", { properties: { elevation, z: 9 } }))).toBe(expected);
});

test("elevation and ysort are kept in properties, as the author spelt them", () => {
  const layer = new TileLayer("L", { properties: { Elevation: 8, y_sort: "TRUE" } });
  expect([layer.elevation, layer.ysort]).toEqual([8, true]);
  Object.assign(layer, { elevation: 0.5, ysort: undefined });
  expect(layer.properties.toJSON()).toEqual({ Elevation: 0.5 });
  expect(() => (layer.elevation = NaN)).toThrow("finite");
});

test("a group passes down no elevation", () => {
  expect(elevationOf(new GroupLayer("G", { elevation: 8 }).addLayer(new TileLayer("L")))).toBe(0);
});
