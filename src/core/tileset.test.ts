import { Tileset } from "tilewright";
import { expect, test } from "vitest";
import { frameIndexAt } from "./animation.ts";

test("the margin counts once when tiles are counted", () => {
  const small = new Tileset({ image: { width: 66, height: 66 }, tileWidth: 32, margin: 1 });
  expect([small.columns, small.sourceOf(3)]).toMatchObject([2, { x: 33, y: 33, width: 32, height: 32 }]);
  const large = new Tileset({ image: { width: 432, height: 396 }, tileWidth: 32, margin: 2, spacing: 4 });
  expect([large.columns, large.tileCount, large.sourceOf(132)]).toEqual([12, 132, undefined]);
});

test("a collection takes images under any ids", () => {
  const tileset = new Tileset();
  tileset.addTile({ width: 10, height: 40 }, { id: 5 });
  expect(tileset.addTile({ width: 30, height: 20 }).id).toBe(6);
  expect([tileset.tileCount, tileset.tileWidth, tileset.tileHeight, tileset.has(0)]).toEqual([
    2,
    30,
    40,
    false,
  ]);
});

test("an animation is given as frames, or as tiles and a rate", () => {
  const tileset = new Tileset({ image: { width: 32, height: 32 }, tileWidth: 16 });
  tileset.setAnimation({ col: 1, row: 0 }, { tiles: [1, { col: 1, row: 1 }], fps: 4 });
  expect(tileset.tile(1).animation).toEqual([
    { tile: 1, duration: 250 },
    { tile: 3, duration: 250 },
  ]);
  expect(() => tileset.setAnimation(1, [{ tile: 4, duration: 1 }])).toThrow("no tile 4");
  expect(() => tileset.setAnimation(1, { tiles: [0], fps: 0 })).toThrow("fps");
  expect(tileset.tile(1).animation).toHaveLength(2);
  tileset.setAnimation(1, undefined);
  expect(tileset.tile(1).animation).toBeUndefined();
});

test("frames loop, before time 0 too, and stop on one with no duration", () => {
  const frames = (...durations) => durations.map((duration, tile) => ({ tile, duration }));
  expect([0, 99, 100, 149, 150, 1.5e9 + 100, -1].map((time) => frameIndexAt(frames(100, 50), time))).toEqual([
    0, 0, 1, 1, 0, 1, 1,
  ]);
  expect([0, 100, 1e6].map((time) => frameIndexAt(frames(100, 0, 100), time))).toEqual([0, 1, 1]);
});

test("an image that has not loaded is a clear error", () => {
  expect(() => new Tileset({ image: { width: 0, height: 0 }, tileWidth: 16 })).toThrow("still loading");
  expect(() => new Tileset({ image: "tiles.png", tileWidth: 16 })).toThrow("loadImage");
});
