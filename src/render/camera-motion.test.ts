import { Camera, isometricProjection, TileLayer, TileMap } from "tilewright";
import { describe, expect, test } from "vitest";

const flat = () => new TileMap({ width: 40, height: 30, tileWidth: 16 });
const isometric = (fields) =>
  new TileMap({ orientation: "isometric", width: 10, height: 6, tileWidth: 64, tileHeight: 32, ...fields });
const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

describe("projections", () => {
  test("a map offers its own, and tells its art from its ground", () => {
    expect(flat()).toMatchObject({ projection: null, cellWidth: 16, cellHeight: 16 });
    expect(isometric()).toMatchObject({
      projection: isometricProjection(2),
      tileWidth: 64,
      cellWidth: 32,
      cellHeight: 32,
    });
  });

  test("a camera given a map's projection sees it as authored, and any other map the same way", () => {
    const map = isometric({ x: 7, y: -3, scale: 2 });
    const [authored, given] = ["authored", map.projection].map(
      (projection) => new Camera({ width: 99, height: 99, x: 5, projection }),
    );
    expect(given.groundToScreen(map, 40, 9)).toEqual(authored.groundToScreen(map, 40, 9));
    expect(given.groundToScreen(flat(), 40, 9, 3)).toEqual(authored.groundToScreen(map, 40, 9, 3));
  });

  test.for(["authored", null, isometricProjection(1.5)])(
    "screen and ground convert both ways, at any height, through %j",
    (projection) => {
      const map = isometric({ x: 7, z: 4, scale: 2 });
      const camera = new Camera({
        width: 300,
        height: 200,
        x: 50,
        y: 20,
        zoom: 1.5,
        rotation: 0.4,
        projection,
      });
      const { x, y } = camera.groundToScreen(map, 123, 45, 20);
      expect(camera.screenToGround(map, x, y, 20)).toEqual(near(123, 45));
      const level = camera.groundToScreen(map, 123, 45);
      expect(Math.hypot(level.x - x, level.y - y)).toBeCloseTo(projection ? 24 : 0);
    },
  );

  test("the box round a map holds its raised layers, and follows the projection", () => {
    const map = isometric({ x: 10 });
    map.addLayer(new TileLayer("Roof", { elevation: 20 }));
    const boundsIn = (projection) =>
      Object.values(new Camera({ width: 1, height: 1, projection }).boundsOf(map));
    expect(boundsIn("authored")).toEqual([-192 + 10, 5 - 20, 512, 276]);
    expect(boundsIn(null)).toEqual([10, 0, 320, 192]);
  });

  test("a projection that flattens the ground is refused", () => {
    const projection = { xAxis: { x: 1, y: 1 }, yAxis: { x: 2, y: 2 }, lift: 0 };
    expect(() => new Camera({ width: 1, height: 1, projection })).toThrow("not in line");
    expect(() => new Camera({ width: 1, height: 1, projection: "isometric" })).toThrow(
      "isometricProjection()",
    );
  });
});

describe("following", () => {
  test("it centres a target as that shows, height included", () => {
    const [map, camera] = [isometric(), new Camera({ width: 200, height: 100 })];
    camera.follow(map, { x: 90, y: 30, z: 16 });
    expect(camera.groundToScreen(map, 90, 30, 16)).toEqual(near(100, 50));
  });

  test("lag closes half the distance in the time given, at any frame rate", () => {
    for (const frames of [1, 6, 15]) {
      const camera = new Camera({ width: 200, height: 100 });
      for (let frame = 0; frame < frames; frame++)
        camera.follow(flat(), { x: 80, y: -40 }, { lag: 100, elapsed: 100 / frames });
      expect(camera).toMatchObject(near(40, -20));
    }
    expect(() => new Camera({ width: 1, height: 1 }).follow(flat(), { x: 0, y: 0 }, { lag: 9 })).toThrow(
      "elapsed",
    );
  });

  test("a dead zone is a box of the view", () => {
    const [map, camera] = [isometric(), new Camera({ width: 200, height: 100 })];
    const deadZone = { width: 60, height: 20 };
    camera.follow(map, { x: 14, y: -14 }, { deadZone });
    expect(camera).toMatchObject(near(0, 0));
    camera.follow(map, { x: 25, y: -25 }, { deadZone });
    expect(camera.groundToScreen(map, 25, -25)).toEqual(near(130, 50));
  });

  test("it stays within bounds, however it is moved, and centres on those that are too small", () => {
    const [map, camera] = [flat(), new Camera({ width: 200, height: 100, zoom: 2 })];
    camera.bounds = camera.boundsOf(map);
    camera.follow(map, { x: -500, y: 9000 });
    expect(camera).toMatchObject(near(50, 455));
    camera.x = 9000;
    expect(camera.screenToGround(map, 200, 100)).toEqual(near(640, 480));
    camera.rotation = Math.PI / 2;
    camera.follow(map, { x: 0, y: 0 });
    expect(camera).toMatchObject(near(25, 50));
    camera.zoom = 0.1;
    camera.follow(map, { x: 0, y: 0 });
    expect(camera).toMatchObject(near(320, 240));
  });
});

test("picking finds the topmost raised cell, through offsets, and on request hidden layers", () => {
  const map = isometric({ z: 5, scale: 2 });
  const ground = map.addLayer(new TileLayer("Ground"));
  const roof = map.addLayer(new TileLayer("Roof", { elevation: 32, offsetX: 64 }), 0);
  ground.fill(1);
  roof.set(4, 4, 1);
  const camera = new Camera({ width: 800, height: 600 });
  const centre = camera.cellToScreen(map, 4, 4, 69);
  const pick = (options) => camera.pick(map, centre.x + 128, centre.y, options);
  expect(pick()).toEqual({ col: 4, row: 4, z: 69, layer: roof });
  roof.visible = false;
  expect(pick()).toEqual({ col: 4, row: 2, z: 5, layer: ground });
  expect(pick({ layers: ["Roof"] }).layer).toBe(roof);
  expect(camera.pick(map, -5000, 0)).toBeUndefined();
  expect(() => pick({ layers: ["Attic"] })).toThrow('no layer named "Attic"');
});
