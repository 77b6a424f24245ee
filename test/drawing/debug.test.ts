import { Camera, ObjectLayer, TileLayer, TileMap } from "tilewright";
import { createCollision, findPath } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { describe, expect, test } from "vitest";
import { GRASS_TILE, isometricMap } from "../support/actors.ts";
import { solidTiles, WHITE } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage } from "../support/picture.ts";

const whiteMap = (layout) =>
  TileMap.fromArray(Array(1600).fill(1), { width: 40, tilesets: [solidTiles([WHITE])], ...layout });

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = (map, camera, options) =>
    drawOnce(backEnd, map, camera, { overlays: [new DebugOverlay(options)] });

  test("the grid outlines every cell, and stops at the map's edge", () => {
    const picture = draw(whiteMap(), cameraAt(-16, 0, 64, 64), { grid: true });
    const lines = Array.from({ length: 64 }, (_, x) => x).filter(
      (x) => ![WHITE, "#00000000"].includes(picture.at(x, 8)),
    );
    expect([lines, picture.at(40, 32)]).toEqual([[16, 32, 48], picture.at(32, 8)]);
  });

  test("the grid follows hexagons", () => {
    const map = new TileMap({
      orientation: "hexagonal",
      tileWidth: 32,
      hexSideLength: 16,
      width: 1,
      height: 1,
    });
    const picture = draw(map, cameraAt(-8, -8, 48, 48), { grid: true });
    expect(
      [
        [8, 24],
        [40, 24],
        [24, 24],
        [9, 9],
      ].map((point) => picture.rgba(...point)[3] > 0),
    ).toEqual([true, true, false, false]);
  });

  test("chunks are outlined at their layer's elevation, and objects at their height", () => {
    const map = isometricMap();
    const camera = new Camera({ width: 300, height: 300 });
    const layer = map.addLayer(new TileLayer("Roof", { elevation: 60 }));
    layer.set(11, 11, GRASS_TILE);
    expect(draw(map, camera, { chunks: true }).box().y).toBeCloseTo(90, -0.5);
    map.addLayer(new ObjectLayer("Things", { elevation: 100 })).addObject({ width: 20, height: 20 });
    const { y, height } = draw(map, camera, { objects: true }).box();
    expect([y, y + height]).toEqual([expect.closeTo(47, -0.5), expect.closeTo(150, -0.5)]);
  });

  test("the counters say what the draw cost, without their own share", () => {
    const [map, stage, debug] = [whiteMap(), openStage(backEnd), new DebugOverlay()];
    const statsOf = (options) =>
      stage.draw(map, cameraAt(0, 0, 300, 200), options) && { ...stage.renderer.stats };
    expect(statsOf().uploads).toBeGreaterThan(0);
    const steady = statsOf();
    expect(steady).toEqual({
      drawCalls: backEnd === "webgl" || backEnd === "pixi" ? 1 : 2,
      chunks: 2,
      uploads: 0,
    });
    expect(statsOf({ overlays: [debug] })).toEqual(steady);
    map.layers[0].set(0, 0, 0);
    expect(statsOf().uploads).toBe(1);
    expect(draw(map, cameraAt(0, 0, 300, 200), { counters: true }).rgba(5, 5)[0]).toBeLessThan(100);
    debug.visible = false;
    expect(stage.draw(map, cameraAt(16, 16, 99, 99), { overlays: [debug] }).colors()).toEqual([WHITE]);
  });
});

describe.each(BACK_ENDS)("%s: the collision overlay", (backEnd) => {
  const reddish = (picture, x, y) =>
    picture.rgba(x, y)[0] > 200 && picture.rgba(x, y)[2] < 99 && picture.rgba(x, y)[3] > 50;

  test("it shows colliders at their layer's elevation", () => {
    const map = isometricMap();
    map.addLayer(new TileLayer("Collision", { visible: false, elevation: 80 })).set(0, 0, 1);
    const picture = drawOnce(backEnd, map, new Camera({ width: 300, height: 300 }), {
      overlays: [new CollisionOverlay(createCollision(map))],
    });
    expect([reddish(picture, 160, 84), picture.box().y, picture.at(160, 164)]).toEqual([
      true,
      expect.closeTo(38, -0.5),
      "#00000000",
    ]);
  });

  test("it shows paths, and the queries made since it was last drawn", () => {
    const map = new TileMap({ width: 4, height: 4, tileWidth: 16 });
    const [collision, stage] = [createCollision(map), openStage(backEnd)];
    const overlay = new CollisionOverlay(collision, {
      paths: [findPath(collision, { col: 0, row: 0 }, { col: 3, row: 0 })],
    });
    collision.raycast({ x: 0, y: 40 }, { x: 60, y: 40 });
    collision.solidAt(10, 56);
    const seen = (picture) => [
      picture.at(32, 8),
      picture.rgba(30, 40)[3] + picture.rgba(30, 39)[3] > 0,
      picture.at(10, 56),
    ];
    expect([1, 2].map(() => seen(stage.draw(map, undefined, { overlays: [overlay] })))).toEqual([
      [WHITE, true, "#7dffb0"],
      [WHITE, false, "#00000000"],
    ]);
  });
});
