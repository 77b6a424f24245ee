import * as fc from "fast-check";
import { Camera, Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { createCollision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { describe, expect, test } from "vitest";
import { BLUE, blocks, CLEAR, GREEN, noise, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage } from "../support/picture.ts";
import { cut, worldOf } from "../support/world.ts";

const int = (min, max) => fc.integer({ min, max });
const tiles = solidTiles([RED, GREEN, BLUE, YELLOW]);

/** A map of 2x2 cells whose layers, by name, are each filled with one gid. */
function filled(layers, options) {
  const map = new TileMap({ width: 2, height: 2, tilesets: [tiles], ...options });
  for (const [name, gid] of Object.entries(layers)) map.addLayer(new TileLayer(name)).fill(gid);
  return map;
}
const sideBySide = (...maps) => worldOf(maps.map((map, index) => ({ x: 32 * index, y: 0, make: () => map })));

const plans = fc.record({
  orientation: fc.constantFrom("orthogonal", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
  col: int(1, 5).map((half) => 2 * half),
  row: int(1, 5).map((half) => 2 * half),
  props: fc.array(fc.tuple(int(0, 11), int(0, 11), int(1, 4)), { maxLength: 30 }),
  actors: fc.array(fc.record({ x: int(0, 190), y: int(0, 190), z: fc.constantFrom(0, 0, 16) }), {
    maxLength: 12,
  }),
});

/** Flat ground, a raised floor, large props that are sorted, and a faint layer overhead. */
function build({ orientation, props }) {
  const tileWidth = orientation === "isometric" ? 32 : 16;
  const tilesets = [
    new Tileset({ image: noise(tileWidth * 2, 32, 1), tileWidth, tileHeight: 16 }),
    new Tileset({ image: noise(80, 96, 2), tileWidth: 40, tileHeight: 48, offsetX: -12 }),
  ];
  const map = new TileMap({ orientation, hexSideLength: 8, skewX: 4, width: 12, height: 12, tilesets });
  const ground = map.addLayer(new TileLayer("Ground"));
  const bridge = map.addLayer(new TileLayer("Bridge", { elevation: 16 }));
  const standing = map.addLayer(new TileLayer("Props", { ysort: true }));
  const overhead = map.addLayer(new TileLayer("Overhead", { offsetY: -3 }));
  // On other grids, tiles of one layer overlap their neighbours, and those across a border are drawn in turn.
  const step = orientation === "orthogonal" ? 1 : 4;
  for (let row = 0; row < 12; row += step)
    for (let col = 0; col < 12; col += step) ground.set(col, row, 1 + ((col + 3 * row) % 4));
  for (const [col, row, id] of props) {
    standing.set(col, row, 4 + id);
    bridge.set(11 - col, row, id);
    overhead.set(row - (row % step), col - (col % step), id);
  }
  return map;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test("a map that is cut into a world draws like the whole, with its actors", async () => {
    const property = fc.asyncProperty(plans, async (plan) => {
      const whole = build(plan);
      const world = await worldOf(cut(whole, [plan.col], [plan.row]));
      const sprites = plan.actors.map((at, seed) => new Sprite({ image: noise(20, 30, seed + 3), ...at }));
      const camera = new Camera({ width: 300, height: 260, x: 96, y: 96 });
      const [expected, actual] = [whole, world].map((each) => drawOnce(backEnd, each, camera, { sprites }));
      expect(actual.differences(expected)).toBe(0);
    });
    await fc.assert(property, { numRuns: runs(25) });
  });

  test("no seam shows at any zoom, rotation or position, smoothed or not", async () => {
    const whole = new TileMap({ width: 40, height: 40, tilesets: [solidTiles([WHITE])] });
    whole.addLayer(new TileLayer("Ground")).fill(1);
    const world = await worldOf(cut(whole, [19], [21]));
    for (const smoothing of [false, true]) {
      const stage = openStage(backEnd, { smoothing });
      for (const [zoom, rotation] of [
        [0.37, 0],
        [1, 0],
        [1.3, 0],
        [2.77, 0],
        [1.1, 0.4],
      ]) {
        const camera = new Camera({ width: 61, height: 50, x: 304.3, y: 335.6, zoom, rotation });
        const [seen, expected] = [world, whole].map((each) => stage.draw(each, camera).colors());
        expect({ smoothing, zoom, seen }).toEqual({ smoothing, zoom, seen: expected });
      }
      stage.close();
    }
  });

  test("an actor on a border is drawn once, over both grounds and under both overhead layers", async () => {
    const [left, right] = [
      filled({ Ground: 1, Overhead: 0 }),
      filled({ Sand: 1, Paths: 1, "Above Player": 0 }),
    ];
    left.layers[1].set(1, 0, 2);
    right.layers[2].set(0, 0, 2);
    const sprites = [new Sprite({ image: blocks([["#0000ff80"]], 16, 32), x: 32, y: 32 })];
    const picture = drawOnce(backEnd, await sideBySide(left, right), cameraAt(0, 0, 64, 32), { sprites });
    expect([picture.at(28, 8), picture.at(36, 8)]).toEqual([GREEN, GREEN]);
    expect([picture.at(28, 24), picture.at(36, 24)]).toEqual(["#7f0080", "#7f0080"]);
  });

  test("an actor on a layer goes over that layer of every map, or in the gap while no map has it", async () => {
    const world = await sideBySide(filled({ Ground: 1, Top: 0 }), filled({ Ground: 1, Top: 2 }));
    const at = (layer) => {
      const sprites = [new Sprite({ image: blocks([[BLUE]], 16, 32), x: 32, y: 32, layer })];
      const picture = drawOnce(backEnd, world, cameraAt(0, 0, 64, 32), { sprites });
      return [picture.at(28, 8), picture.at(36, 8)];
    };
    expect([at("Ground"), at(world.maps[0].layers[0]), at("Cave")]).toEqual([
      [BLUE, GREEN],
      [BLUE, GREEN],
      [BLUE, BLUE],
    ]);
  });

  test("of two maps that overlap, the later or the deeper is wholly in front", async () => {
    const parts = (depth) => [
      { x: 0, y: 16, depth, make: () => filled({ Ground: 1, Overhead: 2 }) },
      { x: 16, y: 0, make: () => filled({ Ground: 3 }) },
    ];
    const camera = cameraAt(0, 0, 48, 48);
    expect(drawOnce(backEnd, await worldOf(parts(0)), camera).at(24, 24)).toBe(BLUE);
    const storeys = await worldOf(parts(1));
    storeys.depth = "all";
    await storeys.update(camera);
    expect(drawOnce(backEnd, storeys, camera).at(24, 24)).toBe(GREEN);
  });

  test("it follows maps that come, go and move, and draws actors where there is none", async () => {
    const world = await sideBySide(filled({ Ground: 1 }), filled({ Ground: 2 }));
    const { draw } = openStage(backEnd);
    const sprites = [new Sprite({ image: blocks([[BLUE]], 4), x: 80, y: 10 })];
    const row = () => {
      const picture = draw(world, cameraAt(0, 0, 96, 32), { sprites });
      return [16, 48, 70, 80].map((x) => picture.at(x, 8));
    };
    expect(row()).toEqual([RED, GREEN, CLEAR, BLUE]);
    world.maps[1].x += 16;
    world.unload("map 0");
    expect(row()).toEqual([CLEAR, GREEN, GREEN, BLUE]);
    world.unload("map 1");
    expect(row()).toEqual([CLEAR, CLEAR, CLEAR, BLUE]);
  });

  test("layers, part and mapBackgrounds apply to every map, and a range is refused", async () => {
    const world = await sideBySide(
      filled({ Ground: 1, Overhead: 2 }),
      filled({ Ground: 3 }, { backgroundColor: YELLOW }),
    );
    const { draw } = openStage(backEnd);
    const row = (options) => {
      const picture = draw(world, cameraAt(0, 0, 64, 32), options);
      return [picture.at(16, 8), picture.at(48, 8)];
    };
    expect(row({ part: "below-actors" })).toEqual([RED, BLUE]);
    expect(row({ part: "above-actors" })).toEqual([GREEN, CLEAR]);
    expect(row({ layers: ["Overhead", "Cave"], mapBackgrounds: true })).toEqual([GREEN, YELLOW]);
    expect(() => row({ from: "Ground" })).toThrow("Use `layers` or `part`");
  });

  test("overlays cover every map", async () => {
    const world = await sideBySide(filled({ Collision: 3 }), filled({ Collision: 3 }));
    const { draw } = openStage(backEnd);
    const camera = cameraAt(0, 0, 96, 32);
    const grid = draw(world, camera, { overlays: [new DebugOverlay({ grid: true })] });
    expect([16, 48, 80].map((x) => grid.at(x, 8) === grid.at(x + 4, 8))).toEqual([false, false, true]);
    const shapes = draw(world, camera, { overlays: [new CollisionOverlay(createCollision(world))] });
    expect(shapes.at(16, 8)).not.toBe(BLUE);
    expect([shapes.at(32, 8), shapes.at(48, 8)]).toEqual([shapes.at(16, 8), shapes.at(16, 8)]);
  });
});
