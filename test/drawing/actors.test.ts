import { GroupLayer, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { describe, expect, test } from "vitest";
import { block, countOf } from "../support/actors.ts";
import { blocks, BLUE, GREEN, MAGENTA, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { BACK_ENDS, drawOnce, openStage, wholeOf } from "../support/picture.ts";

/** Green ground; a red trunk at (1, 2) under blue leaves at (1, 1). Gid 4 is yellow, and gid 5 a tall magenta tile. */
function garden() {
  const map = new TileMap({
    width: 4,
    height: 5,
    tilesets: [solidTiles([GREEN, RED, BLUE, YELLOW]), solidTiles([MAGENTA], 16, 32)],
  });
  map.addLayer(new TileLayer("Ground")).fill(1);
  map.addLayer(new TileLayer("Objects")).set(1, 2, 2);
  map.addLayer(new TileLayer("Overhead")).set(1, 1, 3);
  return map;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = (map, options) => drawOnce(backEnd, map, undefined, options);

  test("a hero passes in front of a trunk and behind its leaves", () => {
    const picture = draw(garden(), { sprites: [block(WHITE, 8, 40, { x: 24, y: 46 })] });
    expect([10, 24, 40, 47].map((y) => picture.at(24, y))).toEqual([WHITE, BLUE, WHITE, RED]);
  });

  test("with no overhead layer he is on top, and a group or a hidden layer can be the overhead one", () => {
    const map = garden();
    const sprites = [block(WHITE, 8, 40, { x: 24, y: 46 })];
    const leaves = map.tileLayer("Overhead");
    leaves.name = "Leaves";
    expect(draw(map, { sprites }).at(24, 24)).toBe(WHITE);
    map.addLayer(new TileLayer("Overhead", { visible: false }), 2);
    expect(draw(map, { sprites }).at(24, 24)).toBe(BLUE);
    map.removeLayer("Overhead");
    map.addLayer(new GroupLayer("Above Player")).addLayer(leaves);
    expect(draw(map, { sprites }).at(24, 24)).toBe(BLUE);
  });

  test("a sprite can be placed on any layer", () => {
    const map = garden();
    const on = (layer) => {
      const picture = draw(map, { sprites: [block(WHITE, 8, 40, { x: 24, y: 46, layer })] });
      return [picture.at(24, 24), picture.at(24, 40)];
    };
    expect([on("Ground"), on("Objects"), on(map.tileLayer("Overhead"))]).toEqual([
      [BLUE, RED],
      [BLUE, WHITE],
      [WHITE, WHITE],
    ]);
  });

  test("a hero walks round a sorted wall, which is flat until it is marked", () => {
    const map = garden();
    const walls = map.addLayer(new TileLayer("Walls"), 2);
    const hero = block(WHITE, 8, 24, { x: 56 });
    const stage = openStage(backEnd);
    const seenAt = (y) =>
      countOf(stage.draw(map, undefined, { sprites: [Object.assign(hero, { y })] }), WHITE) / 8;
    walls.set(3, 2, 5);
    expect([32, 56].map(seenAt)).toEqual([24, 24]);
    walls.properties.set("Y-Sort", "true");
    // Behind it, level with its foot, and in front.
    expect([32, 47, 48, 56].map(seenAt)).toEqual([8, 0, 24, 24]);
  });

  test("a prop of several tiles stands on its lowest row, and a wall of repeated tiles does not", () => {
    const tree = new Tileset({
      image: blocks(
        [
          [BLUE, BLUE],
          [BLUE, BLUE],
          [RED, YELLOW],
        ],
        16,
      ),
      tileWidth: 16,
    });
    const map = TileMap.fromRows(
      [
        [1, 2, 0, 6],
        [3, 4, 0, 6],
        [5, 0, 0, 6],
        [0, 0, 0, 0],
      ],
      { tilesets: [tree] },
    );
    map.layers[0].ysort = true;
    const seenAt = (x, y) => countOf(draw(map, { sprites: [block(WHITE, 4, 30, { x, y })] }), WHITE) / 4;
    expect([seenAt(8, 40), seenAt(24, 40), seenAt(8, 50), seenAt(56, 40)]).toEqual([0, 8, 30, 22]);
    tree.tile(5).properties.set("ysortOffset", 100);
    expect(seenAt(56, 40)).toBe(0);
  });

  test("one tile that follows on by chance moves only its own column, and a jump stays behind a tall tile", () => {
    const sheet = new Tileset({
      image: blocks(
        [
          [RED, RED],
          [BLUE, BLUE],
        ],
        16,
      ),
      tileWidth: 16,
    });
    const map = TileMap.fromRows(
      [
        [1, 2, 0],
        [3, 0, 5],
      ],
      { tilesets: [sheet, solidTiles([GREEN], 16, 32)] },
    );
    map.layers[0].ysort = true;
    const seenAt = (x, z) =>
      countOf(draw(map, { sprites: [block(WHITE, 4, 16, { x, y: 20, z })] }), WHITE) / 4;
    expect([seenAt(8, 0), seenAt(24, 0), seenAt(40, 20)]).toEqual([0, 16, 0]);
  });

  test("sprites sort with tile objects by their feet, wherever the tileset aligns them", () => {
    const map = garden();
    const things = map.addLayer(new ObjectLayer("Things"), 2);
    const post = things.addObject({ gid: 5, x: 48, y: 48 });
    const seenAt = (y, fields) =>
      countOf(draw(map, { sprites: [block(WHITE, 8, 16, { x: 56, y, ...fields })] }), WHITE) / 8;
    expect([seenAt(40), seenAt(50)]).toEqual([0, 16]);
    map.tilesets[1].tileset.objectAlignment = "topleft";
    post.y = 16;
    expect([seenAt(40), seenAt(50)]).toEqual([0, 16]);
    things.ysort = false;
    expect(seenAt(40)).toBe(16);
    things.ysort = undefined;
    map.addLayer(things);
    expect([seenAt(50), seenAt(40, { layer: things }), seenAt(50, { layer: things })]).toEqual([2, 0, 16]);
  });

  test("the text of a sorted layer is still drawn", () => {
    const map = garden();
    map
      .addLayer(new ObjectLayer("Signs"), 2)
      .addObject({ text: { text: "MM", color: WHITE }, y: 50, width: 60, height: 30 });
    expect(draw(map, { sprites: [] }).differences(draw(map))).toBe(0);
    expect(draw(map).differences(draw(garden()))).toBeGreaterThan(20);
  });

  test("on a tie the higher is in front, and then the younger, in whatever order they are given", () => {
    const [old, young] = [WHITE, YELLOW].map((color) => block(color, 8, 8, { x: 56, y: 70 }));
    const front = (...sprites) => draw(garden(), { sprites }).at(56, 66);
    expect([front(old, young), front(young, old)]).toEqual([YELLOW, YELLOW]);
    old.z = 1;
    expect([front(old, young), front(young, old)]).toEqual([WHITE, WHITE]);
  });

  test("ranges and parts that follow one another add up to the whole", () => {
    const map = garden();
    map.addLayer(new TileLayer("Walls", { ysort: true }), 1).set(2, 2, 5);
    map.addLayer(new GroupLayer("Top")).addLayer(map.tileLayer("Overhead"));
    const sprites = [
      block(WHITE, 20, 40, { x: 30, y: 46, opacity: 0.5 }),
      block(YELLOW, 30, 9, { x: 24, y: 40, layer: "Ground" }),
    ];
    const whole = draw(map, { sprites });
    const splits = [
      [{ part: "below-actors" }, { part: "above-actors" }],
      [{ to: "Ground" }, { from: "Walls" }],
      [{ to: "Objects" }, { from: "Overhead", to: "Overhead" }],
    ];
    for (const [first, second] of splits) {
      const stage = openStage(backEnd);
      expect(stage.draw(map, wholeOf(map), { sprites, ...first }).colors()).not.toContain(BLUE);
      expect(stage.draw(map, wholeOf(map), { sprites, ...second, clear: false }).differences(whole)).toBe(0);
      stage.close();
    }
  });

  test("a layer flashes, flat or sorted, and a group passes that down", () => {
    const map = garden();
    const group = map.addLayer(new GroupLayer("All"), 0);
    const objects = group.addLayer(map.tileLayer("Objects"));
    map.removeLayer("Ground");
    const stage = openStage(backEnd);
    const near = (...expected) =>
      stage
        .draw(map)
        .rgba(24, 40)
        .every((value, index) => Math.abs(value - expected[index]) <= 2);
    for (const ysort of [false, true]) {
      Object.assign(objects, { ysort, flash: 1, flashColor: BLUE });
      group.flash = 0;
      expect(stage.draw(map).colors()).toEqual(["#00000000", BLUE]);
      objects.flash = 0.5;
      expect(near(128, 0, 128, 255)).toBe(true);
      group.flash = 0.5;
      expect(near(191, 128, 191, 255)).toBe(true);
    }
    objects.set(3, 3, 5);
    Object.assign(objects, { ysort: false, flash: 1 });
    group.flash = 0;
    expect(stage.draw(map).colors()).toEqual(["#00000000", BLUE]);
  });
});
