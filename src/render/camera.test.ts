import * as fc from "fast-check";
import {
  Camera,
  cellToGround,
  groundToCell,
  GroupLayer,
  ImageLayer,
  mapFrame,
  TileLayer,
  TileMap,
} from "tilewright";
import { expect, test } from "vitest";
import { layouts } from "../../test/support/random-map.ts";

const between = (min, max) =>
  fc.integer({ min: min * 100, max: max * 100 }).map((hundredths) => hundredths / 100);
const atOrigin = () => new Camera({ width: 0, height: 0 });

test("on every orientation, a cell's centre, and each point just inside its corners, picks that cell", () => {
  const cameras = fc.record({
    x: between(-500, 500),
    y: between(-500, 500),
    zoom: between(0.1, 5),
    rotation: between(-4, 4),
    pixelRatio: between(1, 3),
    pixelPerfect: fc.boolean(),
  });
  const places = fc.record({
    x: between(-99, 99),
    y: between(-99, 99),
    z: between(0, 50),
    scale: between(0.5, 3),
  });
  const cells = fc.record({ col: fc.integer({ min: -50, max: 50 }), row: fc.integer({ min: -50, max: 50 }) });
  const property = fc.property(layouts, places, cameras, cells, (layout, place, view, { col, row }) => {
    const map = new TileMap({ ...layout, ...place });
    const camera = new Camera({ width: 800, height: 600, ...view });
    const centre = camera.cellToScreen(map, col, row);
    const towards = ({ x, y }, share) =>
      camera.screenToCell(map, centre.x + (x - centre.x) * share, centre.y + (y - centre.y) * share);
    for (const corner of camera.cellOutline(map, col, row)) {
      expect([towards(corner, 0), towards(corner, 0.99)]).toEqual([
        { col, row },
        { col, row },
      ]);
      expect(towards(corner, 1.01)).not.toEqual({ col, row });
    }
    const ground = camera.screenToGround(map, 12, 34);
    expect(camera.groundToScreen(map, ground.x, ground.y)).toEqual({
      x: expect.closeTo(12),
      y: expect.closeTo(34),
    });
  });
  fc.assert(property, { numRuns: 400 });
});

test("picking follows the hexagon: 52x24, side 12, axis x, odd", () => {
  const map = new TileMap({
    orientation: "hexagonal",
    tileWidth: 52,
    tileHeight: 24,
    hexSideLength: 12,
    staggerAxis: "x",
  });
  const pick = (x, y) => Object.values(atOrigin().screenToCell(map, x, y));
  expect([pick(26, 12), pick(51, 12), pick(51, 14), pick(2, 2), pick(33, 23.9)]).toEqual([
    [0, 0],
    [0, 0],
    [1, 0],
    [-1, -1],
    [1, 0],
  ]);
  expect(atOrigin().cellToScreen(map, 3, 2)).toEqual({ x: 96 + 26, y: 48 + 12 + 12 });
  expect(atOrigin().cellToScreen(map, -1, -1)).toEqual({ x: -32 + 26, y: -24 + 12 + 12 });
});

test("on an isometric map both axes divide by the tile height", () => {
  const map = new TileMap({ orientation: "isometric", width: 10, height: 10, tileWidth: 64, tileHeight: 32 });
  const camera = new Camera({ width: 640, height: 320 });
  camera.centerOn(map);
  expect(camera.groundToScreen(map, 256, 128)).toEqual({ x: 448, y: 192 });
  expect(camera.screenToCell(map, 448, 192)).toEqual({ col: 8, row: 4 });
});

test("fit shows the whole map, and resize keeps the centre", () => {
  const map = new TileMap({ width: 20, height: 10, tileWidth: 10, x: 1000, scale: 2 });
  const camera = new Camera({ width: 120, height: 120 });
  camera.fit(map, 10);
  expect(camera).toMatchObject({ x: 1200, y: 100, zoom: 0.25 });
  camera.resize(300, 100, 2);
  expect([camera.screenToGround(map, 150, 50), camera.canvasWidth]).toEqual([{ x: 1200, y: 100 }, 600]);
});

test("a map's frame holds its cells, its image layers and the offsets of its tile layers", () => {
  const map = new TileMap({ tileWidth: 10 });
  expect(mapFrame(map)).toEqual({ x: 0, y: 0, width: 10, height: 10 });
  const group = map.addLayer(new GroupLayer("G", { offsetX: 2, visible: false }));
  group.addLayer(new TileLayer("L", { offsetX: 0.5, offsetY: -4 })).set(-1, 0, 1);
  map.addLayer(new ImageLayer("I", { image: { width: 50, height: 999 }, repeatY: true }));
  expect(mapFrame(map)).toEqual({ x: -160, y: -4, width: 213, height: 164 });
});

test("cells and the ground convert with no camera, through the map's own position and scale", () => {
  const map = new TileMap({ orientation: "isometric", tileWidth: 64, tileHeight: 32, x: 100, scale: 2 });
  expect([cellToGround(map, 1, -1), groundToCell(map, 227, -1)]).toEqual([
    { x: 196, y: -32 },
    { col: 1, row: -1 },
  ]);
});
