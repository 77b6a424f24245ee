import * as fc from "fast-check";
import {
  Camera,
  GroupLayer,
  ImageLayer,
  isometricProjection,
  mapFrame,
  ObjectLayer,
  TileLayer,
  TileMap,
  Tileset,
} from "tilewright";
import { describe, expect, test } from "vitest";
import {
  block,
  countOf,
  GRASS,
  GRASS_TILE,
  isometricMap,
  PLANK,
  PLANK_TILE,
  SIDE,
  TERRACE_TILE,
  TOP,
  WALL_TILE,
} from "../support/actors.ts";
import { blocks, BLUE, CLEAR, GREEN, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, drawOnce, openStage, wholeOf } from "../support/picture.ts";

/** Two terraces, 32 high, with a bridge between them. */
function valley() {
  const map = isometricMap();
  map.addLayer(new TileLayer("Ground")).fill(GRASS_TILE);
  const raised = map.addLayer(new TileLayer("Raised", { elevation: 32 }));
  raised.fill(TERRACE_TILE, { col: 1, row: 2, width: 4, height: 4 });
  raised.fill(TERRACE_TILE, { col: 9, row: 2, width: 2, height: 4 });
  raised.fill(PLANK_TILE, { col: 5, row: 3, width: 4, height: 3 });
  return map;
}

const HEIGHT = 48;
/** An actor at a position given in cells. */
const actorAt = (col, row, z = 0, color = WHITE, fields = {}) =>
  block(color, 8, HEIGHT, { x: col * 32, y: row * 32, z, ...fields });

describe.each(BACK_ENDS)("%s", (backEnd) => {
  /** How much of an actor's height shows. */
  const seen = (map, actor, camera) =>
    countOf(drawOnce(backEnd, map, camera, { sprites: [actor] }), WHITE) / 8;

  test("elevation lifts an isometric layer, its objects too, and the frame grows to hold it", () => {
    const map = isometricMap();
    const before = mapFrame(map);
    const layer = map.addLayer(new GroupLayer("Group", { elevation: 500 })).addLayer(new TileLayer("Roof"));
    layer.set(0, 0, GRASS_TILE);
    const [stage, camera] = [openStage(backEnd), new Camera({ width: 200, height: 200 })];
    expect(stage.draw(map, camera).box().y).toBe(100);
    layer.elevation = 40;
    expect(stage.draw(map, camera).box().y).toBe(60);
    map.z = 10;
    expect(stage.draw(map, camera).box().y).toBe(50);
    expect(mapFrame(map)).toEqual({ ...before, y: -40, height: before.height + 40 });
    expect(stage.draw(map).box()).toMatchObject({ y: 0, height: 32 });
    map.removeLayer(layer);
    map.addLayer(new ObjectLayer("Things", { elevation: -20 })).addObject({ gid: 4, x: 0, y: 0 });
    expect(stage.draw(map, camera).box().y).toBe(100 - 64 - 10 + 20);
  });

  test("an actor on a terrace or in front of it is seen whole, and one behind it is hidden by it", () => {
    const map = valley();
    // The last is 16 pixels behind an edge that is 32 high, which so hides 16 of it.
    const places = [
      [2.5, 3.5, 32],
      [1.1, 2.1, 32],
      [4.9, 5.9, 31.8],
      [3, 6.2],
      [11.2, 4],
      [3, 1.5],
    ];
    expect(places.map((place) => seen(map, actorAt(...place)))).toEqual([
      HEIGHT,
      HEIGHT,
      HEIGHT,
      HEIGHT,
      HEIGHT,
      expect.closeTo(HEIGHT - 16, -0.3),
    ]);
  });

  test("an actor under a bridge is hidden by it, while another crosses it", () => {
    const sprites = [actorAt(7, 5), actorAt(6.5, 4.2, 32, YELLOW), actorAt(7, 6.5, 0, RED)];
    const [map, camera] = [valley(), wholeOf(valley())];
    const picture = drawOnce(backEnd, map, camera, { sprites });
    const foot = camera.groundToScreen(map, 7 * 32, 5 * 32);
    expect([picture.at(foot.x, foot.y - 20), picture.at(foot.x, foot.y - 45)]).toEqual([PLANK, PLANK]);
    expect([WHITE, YELLOW, RED].map((color) => countOf(picture, color) / 8)).toEqual([
      expect.closeTo(1, -0.6),
      HEIGHT,
      HEIGHT,
    ]);
  });

  test("under a bridge, an actor is in front of the wall behind it, even if it is too tall to fit", () => {
    const map = valley();
    const camera = wholeOf(map);
    const foot = camera.groundToScreen(map, 5.2 * 32, 5.8 * 32);
    const plain = drawOnce(backEnd, map);
    for (const height of [24, HEIGHT]) {
      const sprites = [block(WHITE, 8, height, { x: 5.2 * 32, y: 5.8 * 32 })];
      const picture = drawOnce(backEnd, map, camera, { sprites });
      expect([plain.at(foot.x, foot.y - 16), picture.at(foot.x, foot.y - 16)]).toEqual([SIDE, WHITE]);
      expect(picture.differences(plain)).toBe(countOf(picture, WHITE));
    }
  });

  test("in a flat view too, a bridge hides an actor but the wall that it starts from does not", () => {
    const image = blocks(
      [
        [RED, BLUE],
        [CLEAR, GREEN],
      ],
      16,
    );
    const tilesets = [new Tileset({ image, tileWidth: 16, tileHeight: 32, offsetY: 16 })];
    const map = new TileMap({ width: 3, height: 4, tileWidth: 16, tileHeight: 16, tilesets });
    const raised = map.addLayer(new TileLayer("Raised", { elevation: 16 }));
    raised.fill(2, { col: 0, row: 0, width: 3, height: 1 });
    raised.set(1, 1, 1);
    expect(seen(map, block(WHITE, 8, 8, { x: 18, y: 28 }))).toBe(2);
  });

  test("a faded bridge is blended once, with or without an actor under it", () => {
    const map = valley();
    map.tileLayer("Raised").opacity = 0.5;
    const plain = drawOnce(backEnd, map);
    expect(
      drawOnce(backEnd, map, undefined, { sprites: [actorAt(7, 5)] }).differences(plain, { levels: 3 }),
    ).toBe(8 * HEIGHT);
  });

  test("an actor goes round a sorted isometric wall, and stands on top of it", () => {
    const map = isometricMap();
    map
      .addLayer(new TileLayer("Walls", { ysort: true }))
      .fill(WALL_TILE, { col: 3, row: 5, width: 5, height: 1 });
    const places = [
      [5.1, 6.2],
      [8.2, 5.5],
      [5.1, 5.1, 32],
      [5.9, 5.9, 32],
      [5.5, 4.8],
    ];
    expect(places.map((place) => seen(map, actorAt(...place)))).toEqual([
      HEIGHT,
      HEIGHT,
      HEIGHT,
      HEIGHT,
      expect.closeTo(HEIGHT - 25.6, -0.3),
    ]);
  });

  test("a flat view ignores z for position, but an actor still goes over or under a bridge", () => {
    const map = new TileMap({ width: 5, height: 9, tilesets: [solidTiles([GREEN, RED, BLUE])] });
    map.addLayer(new TileLayer("Ground")).fill(1);
    map.addLayer(new TileLayer("Bridge", { elevation: 16 })).fill(2, { col: 0, row: 2, width: 5, height: 3 });
    expect(drawOnce(backEnd, map).at(8, 33)).toBe(RED);
    const at = (y, z, fields) => seen(map, block(WHITE, 8, 24, { x: 40, y, z, ...fields }));
    expect([at(72, 16), at(72, 0), at(90, 0), at(40, 0), at(56, 16, { anchorY: 0.5 })]).toEqual([
      24, 0, 24, 16, 24,
    ]);
  });

  test("each storey has its own overhead layer, and a pit hides those in it", () => {
    const map = new TileMap({ width: 3, height: 3, tilesets: [solidTiles([GREEN, RED, BLUE])] });
    map.addLayer(new TileLayer("Pit", { elevation: -16 })).fill(1);
    map.addLayer(new TileLayer("Ground")).fill(1, { col: 1, row: 0, width: 2, height: 3 });
    map.addLayer(new TileLayer("Overhead")).fill(2, { col: 2, row: 0, width: 1, height: 3 });
    map
      .addLayer(new TileLayer("Upstairs", { elevation: 32 }))
      .fill(3, { col: 0, row: 2, width: 3, height: 1 });
    const at = (x, y, z) => seen(map, block(WHITE, 8, 8, { x, y, z }));
    expect([
      at(8, 12, -16),
      at(24, 12, -16),
      at(24, 12, 0),
      at(40, 12, 0),
      at(24, 44, 0),
      at(40, 44, 32),
    ]).toEqual([8, 0, 8, 0, 0, 8]);
  });

  test("a wide actor is seen whole along the face of a wall or a terrace, and is hidden along the back", () => {
    const map = valley();
    map
      .addLayer(new TileLayer("Walls", { ysort: true }))
      .fill(WALL_TILE, { col: 2, row: 8, width: 6, height: 1 });
    const wide = (x, y) => drawOnce(backEnd, map, undefined, { sprites: [block(WHITE, 32, 16, { x, y })] });
    expect(
      [
        [123, 291],
        [91, 195],
      ].map((place) => countOf(wide(...place), WHITE)),
    ).toEqual([512, 512]);
    expect(countOf(wide(133, 253), WHITE)).toBe(0);
  });

  test("an actor stands before the faces of an isometric tile object, and two stand on one block", () => {
    const map = isometricMap();
    map.addLayer(new ObjectLayer("Crates")).addObject({ gid: WALL_TILE, x: 256, y: 256 });
    map.addLayer(new TileLayer("Walls", { ysort: true })).set(4, 4, WALL_TILE);
    expect(seen(map, actorAt(7.5, 8.2))).toBe(HEIGHT);
    const picture = drawOnce(backEnd, map, undefined, {
      sprites: [actorAt(4.1, 4.5, 32), actorAt(4.6, 4.2, 32, YELLOW)],
    });
    expect([countOf(picture, WHITE), countOf(picture, YELLOW)]).toEqual([8 * HEIGHT, 8 * HEIGHT]);
  });

  test("decals, shadows and images on a floor stay over it, and sunken water moves nobody", () => {
    const map = new TileMap({ width: 4, height: 4, tilesets: [solidTiles([GREEN, RED, BLUE])] });
    map.addLayer(new TileLayer("Water", { elevation: -8 })).fill(3);
    map.addLayer(new TileLayer("Ground")).fill(1);
    map.addLayer(new TileLayer("Deck", { elevation: 16 })).fill(1, { col: 0, row: 0, width: 4, height: 3 });
    map
      .addLayer(new ObjectLayer("Rugs", { elevation: 16, drawOrder: "index" }))
      .addObject({ gid: 2, x: 8, y: 40 });
    map.addLayer(new ImageLayer("Cloud", { elevation: 64, image: blocks([[BLUE]], 4) }));
    map.addLayer(new TileLayer("Overhead")).set(3, 3, 1);
    map.addLayer(new TileLayer("Collision"));
    const shadow = block(YELLOW, 8, 8, { x: 40, y: 36, layer: "Deck" });
    const sprites = [
      shadow,
      ...[
        [16, 30, 16],
        [40, 32, 16],
        [56, 60, 0],
      ].map(([x, y, z]) => block(WHITE, 8, 8, { x, y, z })),
    ];
    const picture = drawOnce(backEnd, map, undefined, { sprites });
    expect([WHITE, YELLOW, RED, BLUE].map((color) => countOf(picture, color))).toEqual([
      128,
      32,
      256 - 48,
      16,
    ]);
  });

  test("layers that are raised by an offset as well keep their order", () => {
    const map = new TileMap({ width: 3, height: 3, tilesets: [solidTiles([GREEN, RED])] });
    map.addLayer(new TileLayer("First", { elevation: 8 })).fill(1);
    map.addLayer(new TileLayer("Second", { elevation: 16, offsetY: -8 })).set(1, 1, 2);
    expect(drawOnce(backEnd, map, undefined, { sprites: [] }).differences(drawOnce(backEnd, map))).toBe(0);
  });

  test("an orthogonal map can be shown as diamonds, with its actors and props upright", () => {
    const map = TileMap.fromRows(
      [
        [1, 2],
        [3, 4],
      ],
      { tilesets: [solidTiles([RED, GREEN, BLUE, YELLOW], 32)] },
    );
    const camera = new Camera({ width: 128, height: 64, projection: isometricProjection() });
    camera.centerOn(map);
    const picture = drawOnce(backEnd, map, camera, {
      sprites: [block(WHITE, 6, 10, { x: 32, y: 32, z: 4 })],
    });
    const points = [
      [64, 8],
      [100, 32],
      [28, 32],
      [64, 56],
      [10, 10],
      [118, 54],
    ];
    expect(points.map((point) => picture.at(...point))).toEqual([RED, GREEN, BLUE, YELLOW, CLEAR, CLEAR]);
    expect([countOf(picture, WHITE), picture.at(61, 18), picture.at(66, 27)]).toEqual([60, WHITE, WHITE]);
    map.layers[0].visible = false;
    map.addLayer(new ObjectLayer("Things")).addObject({ gid: 1, x: 32, y: 48 });
    expect(drawOnce(backEnd, map, camera).box()).toEqual({ x: 48, y: 16, width: 32, height: 32 });
  });

  test("an isometric map can be shown as squares from above, where raised blocks show only their tops", () => {
    const map = valley();
    const camera = new Camera({ width: 384, height: 384, projection: null });
    camera.fit(map);
    expect([camera.zoom, camera.x, camera.y]).toEqual([1, 192, 192]);
    const picture = drawOnce(backEnd, map, camera);
    for (let cell = 0; cell < 144; cell++) {
      const [col, row] = [cell % 12, Math.floor(cell / 12)];
      const color = [GRASS, GRASS, TOP, PLANK][map.tileLayer("Raised").get(col, row)];
      expect([3, 28].flatMap((x) => [3, 28].map((y) => picture.at(col * 32 + x, row * 32 + y)))).toEqual(
        Array(4).fill(color),
      );
    }
    expect(countOf(picture, SIDE)).toBe(0);
    expect([seen(map, actorAt(7, 5.5), camera), seen(map, actorAt(7, 5.5, 32), camera)]).toEqual([0, HEIGHT]);
  });
});

test("on random terraces, an actor shows just where a line of sight reaches it", () => {
  const inCell = fc.integer({ min: 8, max: 24 });
  const actors = fc.record({ col: fc.nat(5), row: fc.nat(5), x: inCell, y: inCell });
  const colors = [WHITE, YELLOW, RED, BLUE];
  const heights = fc.array(fc.nat(2), { minLength: 36, maxLength: 36 });
  const property = fc.property(
    heights,
    fc.array(actors, { minLength: 4, maxLength: 4 }),
    (levels, places) => {
      const map = isometricMap();
      const levelAt = (col, row) => (col >= 0 && col < 6 && row >= 0 && row < 6 ? levels[row * 6 + col] : 0);
      for (const level of [0, 1, 2]) {
        const layer = map.addLayer(new TileLayer("Level", { elevation: 32 * level }));
        levels.forEach(
          (each, cell) =>
            each >= level && layer.set(cell % 6, Math.floor(cell / 6), level ? TERRACE_TILE : GRASS_TILE),
        );
      }
      const sprites = places.map(({ col, row, x, y }, index) =>
        actorAt(col + x / 32, row + y / 32, 32 * levelAt(col, row), colors[index]),
      );
      const camera = new Camera({ width: 400, height: 320, x: 40, y: 40 });
      const picture = drawOnce(BACK_ENDS.at(-1), map, camera, { sprites });

      for (const [index, { x, y, z }] of sprites.entries()) {
        const foot = camera.groundToScreen(map, x, y, z);
        for (let up = 2; up < HEIGHT; up += 4) {
          // Towards the eye, x, y and z rise in step. The shifts leave out points at the very edge of a block.
          const blocked = [
            [0, 0, 0],
            [2, -2, 2],
            [-2, 2, 2],
            [2, -2, -2],
            [-2, 2, -2],
          ].map(([dx, dy, dz]) =>
            Array.from({ length: 70 }).some(
              (_, far) =>
                z + up - 0.5 + dz + far <
                32 * levelAt(Math.floor((x + dx + far) / 32), Math.floor((y + dy + far) / 32)),
            ),
          );
          const color = picture.at(foot.x, foot.y - up);
          if (new Set(blocked).size > 1 || (colors.includes(color) && color !== colors[index])) continue;
          expect({ index, up, shows: color === colors[index] }).toEqual({ index, up, shows: !blocked[0] });
        }
      }
    },
  );
  fc.assert(property, { numRuns: runs(60) });
});
