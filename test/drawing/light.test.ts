import * as fc from "fast-check";
import { Camera, cellToGround, encodeMap, GroupLayer, ObjectLayer, TileLayer, TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import { DebugOverlay } from "tilewright/debug";
import { daylight, Fog, Light, Lighting } from "tilewright/light";
import { describe, expect, test } from "vitest";
import { block, GRASS_TILE, isometricMap, PLANK_TILE } from "../support/actors.ts";
import { BLUE, CLEAR, inBrowser, makeCanvas, RED, solidTiles, WHITE } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage, Picture, wholeOf } from "../support/picture.ts";
import { cut, worldOf } from "../support/world.ts";

const BLACK = "#000000";
const [FLOOR, WALL, WINDOW, TORCH, PAINT] = [1, 2, 3, 4, 5];

/** White all over, so that the picture is the light. A wall runs down column 8. */
function hall(options) {
  const tileset = solidTiles([WHITE, WHITE, WHITE, WHITE, RED]);
  tileset.tile(WALL - 1).properties.set("solid", true);
  tileset
    .tile(WINDOW - 1)
    .properties.set("solid", true)
    .set("opaque", false);
  tileset
    .tile(TORCH - 1)
    .properties.set("light", "#ff8000")
    .set("lightRadius", 3);
  const map = new TileMap({ width: 16, height: 12, tilesets: [tileset], ...options });
  map.addLayer(new TileLayer("Ground")).fill(FLOOR);
  map.addLayer(new TileLayer("Walls")).fill(WALL, { col: 8, row: 0, width: 1, height: 12 });
  return map;
}

const lightAt = (map, col, row, options) =>
  new Light({ ...cellToGround(map.grid ?? map, col, row), radius: 6, ...options });
const darkness = (map, options) => new Lighting(createCollision(map), { ambient: BLACK, ...options });
/** The colour at the centre of a cell of an orthogonal map. */
const inCell = (picture, col, row) => picture.rgba(16 * col + 8, 16 * row + 8).slice(0, 3);
const near = (color, levels = 4) =>
  color.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= levels));

const LAYOUTS = [
  {},
  { orientation: "isometric", tileWidth: 32, tileHeight: 16 },
  { orientation: "hexagonal", hexSideLength: 8 },
  { orientation: "staggered", tileWidth: 32, tileHeight: 16, staggerAxis: "x" },
];

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = (map, lighting, options, camera) => drawOnce(backEnd, map, camera, { lighting, ...options });

  test("an ambient colour multiplies layers and sprites, and leaves overlays and empty canvas alone", () => {
    const map = hall();
    const sprites = [block("#808080", 8, 8, { x: 40, y: 40 })];
    const lighting = darkness(map, { ambient: "#4080c0" });
    const camera = cameraAt(-8, -8, 96, 64);
    const picture = draw(map, lighting, { sprites }, camera);
    expect([picture.at(2, 2), picture.at(20, 20), picture.rgba(48, 44)]).toEqual([
      CLEAR,
      "#4080c0",
      near([32, 64, 96, 255], 1),
    ]);
    const overlays = [new DebugOverlay({ counters: true })];
    expect(
      Math.max(...draw(map, darkness(map), { overlays }).data.filter((_, at) => at % 4 === 0)),
    ).toBeGreaterThan(180);
    lighting.enabled = false;
    expect(draw(map, lighting, {}, camera).at(20, 20)).toBe(WHITE);
  });

  test("a light fades with distance, lights the near face of a wall and nothing behind it, and passes a window", () => {
    const map = hall();
    const lighting = darkness(map, { lights: [lightAt(map, 6, 5, { color: "#ff8000" })] });
    const stage = openStage(backEnd);
    let picture = stage.draw(map, undefined, { lighting });
    expect([inCell(picture, 6, 5), inCell(picture, 3, 5), inCell(picture, 0, 5)]).toEqual([
      near([255, 128, 0]),
      near([143, 72, 0]),
      near([0, 0, 0]),
    ]);
    expect(picture.rgba(131, 88)[0]).toBeGreaterThan(190);
    expect(Math.max(...Array.from({ length: 192 }, (_, y) => picture.rgba(147, y)[0]))).toBe(0);
    map.tileLayer("Walls").set(8, 5, WINDOW);
    picture = stage.draw(map, undefined, { lighting });
    expect([inCell(picture, 10, 5), inCell(picture, 10, 8)]).toEqual([near([79, 39, 0]), [0, 0, 0]]);
  });

  test("a cone lights only its own way, and many lights of one colour keep it", () => {
    const map = hall();
    const cone = lightAt(map, 4, 5, { direction: Math.PI / 2, angle: 1 });
    const picture = draw(map, darkness(map, { lights: [cone] }));
    expect([inCell(picture, 4, 8), inCell(picture, 6, 7), inCell(picture, 4, 3)]).toEqual([
      near([143, 143, 143]),
      [0, 0, 0],
      [0, 0, 0],
    ]);
    const lights = Array.from({ length: 9 }, () => lightAt(map, 4, 5, { color: "#ff8000" }));
    expect(inCell(draw(map, darkness(map, { lights })), 4, 7)).toEqual(near([255, 128, 0], 1));
  });

  test.for(LAYOUTS)("smooth or crisp, each cell is as bright as brightnessAt says: %o", (layout) => {
    const map = hall({ ...layout, x: 40, y: -24, scale: 1.5 });
    const lighting = darkness(map, { ambient: "#202020", lights: [lightAt(map, 6, 5, { radius: 5 })] });
    const camera = new Camera({ width: 300, height: 220, ...cellToGround(map, 6, 5) });
    for (const crisp of [false, true]) {
      lighting.crisp = crisp;
      const picture = draw(map, lighting, { background: WHITE }, camera);
      for (const [col, row] of [
        [6, 5],
        [5, 5],
        [4, 3],
        [6, 8],
        [3, 6],
        [10, 5],
        [10, 6],
      ]) {
        const { x, y } = camera.cellToScreen(map, col, row);
        const expected = near([255 * lighting.brightnessAt(col, row)], crisp && !layout.orientation ? 2 : 16);
        expect([col, row, picture.rgba(x, y)[0]]).toEqual([col, row, ...expected]);
        if (!crisp || col > 8) continue;
        for (const corner of camera.cellOutline(map, col, row))
          expect(picture.at(x + 0.6 * (corner.x - x), y + 0.6 * (corner.y - y))).toBe(picture.at(x, y));
      }
    }
    expect([lighting.brightnessAt(6, 5), lighting.brightnessAt(10, 5)]).toEqual([1, 0x20 / 255]);
  });

  test("through random moves, edits and pans it looks as a new lighting does, and as on Canvas2D", () => {
    const cell = fc.record({ col: fc.nat(15), row: fc.nat(11) });
    const step = fc.record({
      light: fc.nat(2),
      to: fc.record(
        {
          x: fc.nat(256),
          y: fc.nat(192),
          intensity: fc.constantFrom(1, 0.4, 3),
          visible: fc.boolean(),
          radius: fc.constantFrom(2, 6, 60),
        },
        { requiredKeys: [] },
      ),
      edit: cell,
      gid: fc.constantFrom(0, WALL, TORCH),
      look: cell,
      ambient: fc.constantFrom(BLACK, "#304060", WHITE),
    });
    const property = fc.property(
      fc.constantFrom(...LAYOUTS),
      fc.boolean(),
      fc.array(step, { minLength: 1, maxLength: 5 }),
      (layout, crisp, steps) => {
        const map = hall(layout);
        const lights = [
          lightAt(map, 3, 3),
          lightAt(map, 11, 4, { color: BLUE }),
          lightAt(map, 6, 9, { angle: 2 }),
        ];
        const lighting = darkness(map, { lights, crisp });
        const stage = openStage(backEnd);
        for (const { light, to, edit, gid, look, ambient } of steps) {
          const camera = new Camera({ width: 120, height: 90, ...cellToGround(map, look.col, look.row) });
          Object.assign(lights[light], to);
          map.tileLayer("Walls").set(edit.col, edit.row, gid);
          lighting.ambient = ambient;
          const picture = stage.draw(map, camera, { lighting });
          const fresh = drawOnce(inBrowser ? "canvas" : "skia", map, camera, {
            lighting: darkness(map, { lights, crisp, ambient }),
          });
          // Hard edges that are slanted may fall on either side of a pixel's centre.
          expect(picture.differences(fresh, { levels: 12 })).toBeLessThanOrEqual(
            crisp && layout.orientation ? 200 : 0,
          );
        }
        stage.close();
      },
    );
    fc.assert(property, { numRuns: runs(50) });
  });

  test("lights that stand still are not worked out again, or sent again", () => {
    const map = hall();
    const lights = [lightAt(map, 3, 3, { radius: 2 }), lightAt(map, 12, 8, { radius: 2 })];
    const lighting = darkness(map, { lights });
    const stage = openStage(backEnd);
    const camera = wholeOf(map);
    const paintedBy = (change) => {
      const before = lighting.pictures[0]?.sum.painted ?? 0;
      change();
      stage.draw(map, camera, { lighting });
      return lighting.pictures[0].sum.painted - before;
    };
    expect([paintedBy(() => {}), paintedBy(() => {}), paintedBy(() => {}), paintedBy(() => {})]).toEqual([
      2, 0, 0, 0,
    ]);
    expect(stage.renderer.stats.uploads).toBeLessThanOrEqual(
      backEnd === "webgl" || backEnd === "pixi" ? 1 : 0,
    );
    expect(paintedBy(() => (camera.x += 90))).toBe(0);
    expect(paintedBy(() => Object.assign(lights[1], { intensity: 0.5, color: RED }))).toBe(0);
    expect(paintedBy(() => (lights[1].x += 1))).toBe(1);
    expect(paintedBy(() => map.tileLayer("Walls").set(13, 8, WALL))).toBe(1);
  });

  test("tiles and objects give light while they are shown, and none of it is saved", async () => {
    const map = hall();
    const walls = map.tileLayer("Walls");
    walls.set(2, 2, TORCH);
    const things = map.addLayer(new ObjectLayer("Things"));
    const lamp = things.addObject({
      className: "Light",
      shape: "ellipse",
      x: 168,
      y: 8,
      width: 64,
      height: 64,
      properties: { color: BLUE },
    });
    things.addObject({
      className: "Light",
      shape: "point",
      x: 200,
      y: 136,
      rotation: 90,
      properties: { angle: 60, Radius: "3" },
    });
    things.addObject({ gid: TORCH, x: 32, y: 160, width: 16, height: 16 });
    const saved = await encodeMap(map);
    const lighting = darkness(map);
    const stage = openStage(backEnd);
    const cells = (...list) =>
      list.map(([col, row]) => inCell(stage.draw(map, undefined, { lighting }), col, row));
    const dark = [0, 0, 0];
    expect(cells([2, 2], [5, 2], [12, 2], [14, 2], [12, 9], [12, 7], [2, 9])).toEqual([
      near([255, 128, 0], 8),
      near(dark),
      near([0, 0, 255], 16),
      near(dark),
      near([201, 201, 201], 8),
      dark,
      near([255, 128, 0], 8),
    ]);
    expect(await encodeMap(map)).toEqual(saved);
    walls.visible = false;
    lamp.x += 32;
    expect(cells([2, 2], [14, 2])).toEqual([dark, near([0, 0, 255], 16)]);
    lighting.mapLights = false;
    expect(cells([14, 2])).toEqual([dark]);
  });

  test("what is unlit keeps its colours, and is covered by what is lit in front of it", () => {
    const map = hall();
    map
      .addLayer(new GroupLayer("Glow", { properties: { unlit: true } }))
      .addLayer(new TileLayer("Lava"))
      .fill(PAINT, { col: 0, row: 4, width: 3, height: 1 });
    map.addLayer(new TileLayer("Overhead", { opacity: 0.5 })).set(2, 4, FLOOR);
    map.addLayer(new TileLayer("Roof")).set(4, 1, FLOOR);
    const flame = block(BLUE, 40, 8, { x: 56, y: 24, unlit: true });
    const sprites = [
      flame,
      block(WHITE, 8, 16, { x: 44, y: 30 }),
      block(WHITE, 8, 16, { x: 56, y: 22 }),
      block(WHITE, 8, 8, { x: 24, y: 76 }),
    ];
    const lighting = darkness(map, { ambient: "#404040" });
    for (const layers of [undefined, ["Ground", "Roof"]]) {
      const picture = draw(map, lighting, { sprites, layers }, cameraAt(-4, 0, 100, 90));
      const row = (y, ...xs) => xs.map((x) => picture.at(x + 4, y));
      expect(row(20, -2, 20, 38, 44, 56, 70)).toEqual([CLEAR, "#404040", BLUE, "#404040", BLUE, "#404040"]);
      expect(row(10, 56)).toEqual(["#404040"]);
    }
    const picture = draw(map, lighting, { sprites });
    expect([picture.at(8, 72), picture.at(24, 72), picture.rgba(40, 72)]).toEqual([
      RED,
      "#404040",
      near([160, 32, 32, 255], 2),
    ]);
  });

  test("what is shaded in front of something unlit has the light that it would have had", () => {
    const map = hall();
    map.addLayer(new TileLayer("Glow", { properties: { unlit: true } })).set(15, 0, PAINT);
    map.addLayer(new TileLayer("Rug")).fill(FLOOR, { col: 0, row: 2, width: 12, height: 8 });
    const lighting = darkness(map, { lights: [lightAt(map, 5, 4, { color: "#ffc080" })] });
    const camera = new Camera({ width: 130, height: 110, x: 90, y: 90, rotation: 0.3, zoom: 1.25 });
    const options = { background: BLACK };
    expect(
      draw(map, lighting, options, camera).differences(
        draw(map, lighting, { ...options, layers: ["Ground"] }, camera),
        { levels: 2 },
      ),
    ).toBe(0);
  });

  test("fog is black where unseen, dim where remembered, soft at its edge, and covers what is unlit", () => {
    const map = hall();
    const eye = cellToGround(map, 2, 2);
    const collision = createCollision(map);
    const lighting = new Lighting(collision, {
      fog: new Fog(collision, { viewers: [eye], radius: 3 }),
      remembered: "#404040",
    });
    const sprites = [
      [2, 2],
      [6, 9],
      [12, 9],
    ].map(([col, row]) => block(RED, 4, 4, { x: 16 * col + 8, y: 16 * row + 10, unlit: true }));
    const stage = openStage(backEnd);
    expect(inCell(stage.draw(map, undefined, { lighting }), 2, 2)).toEqual([255, 255, 255]);
    Object.assign(eye, cellToGround(map, 6, 9));
    const plain = stage.draw(map, undefined, { lighting });
    expect([inCell(plain, 2, 2), inCell(plain, 6, 9)]).toEqual([
      [64, 64, 64],
      [255, 255, 255],
    ]);
    const across = Array.from({ length: 40 }, (_, x) => plain.rgba(120 + x, 152)[0]);
    expect([across[0], new Set(across).size > 6, Math.max(...across.slice(27))]).toEqual([255, true, 0]);
    const picture = stage.draw(map, undefined, { lighting, sprites });
    expect([inCell(picture, 2, 2), inCell(picture, 6, 9), inCell(picture, 12, 9)]).toEqual([
      [64, 0, 0],
      [255, 0, 0],
      [0, 0, 0],
    ]);
    expect(picture.differences(plain, { levels: 2 })).toBe(32);
  });

  const fogged = (map, viewers, options) => {
    const collision = createCollision(map);
    return new Lighting(collision, { fog: new Fog(collision, { viewers }), ...options });
  };

  test("what is in sight has its real light, and by default a memory is no brighter than the ambient", () => {
    const map = hall();
    const lighting = fogged(map, [cellToGround(map, 2, 2)]);
    lighting.fog.reveal();
    const shown = (fields) =>
      [2, 12].map((col) => draw(map, Object.assign(lighting, fields)).at(16 * col + 8, 40));
    expect(shown({})).toEqual([WHITE, "#4c5470"]);
    expect(shown({ ambient: BLACK })).toEqual([BLACK, BLACK]);
    expect(shown({ remembered: "#404040" })).toEqual([BLACK, "#404040"]);
  });

  test.for([3, 1, 0.75, 0.5, 0.25, 0.125])(
    "unseen cells are black and opaque, even if empty, at zoom %d",
    (zoom) => {
      const map = hall();
      map.tileLayer("Ground").fill(0, { col: 9, row: 0, width: 7, height: 6 });
      const camera = new Camera({ width: 80, height: 24, x: 144, y: 96, zoom });
      const picture = draw(map, fogged(map, [cellToGround(map, 6, 6)]), {}, camera);
      for (let at = 0; at < 12 * 24; at++)
        expect(picture.at(40 + (at % 12), Math.floor(at / 12))).toBe(BLACK);
      expect(picture.rgba(Math.floor(40 - 12 * zoom), 12)[0]).toBeGreaterThan(150);
    },
  );

  test.for(LAYOUTS)("a map that has all been seen looks whole, with what overhangs it: %o", (layout) => {
    const map = hall(layout);
    const sprites = [block(RED, 16, 400, cellToGround(map, 0, 0))];
    const lighting = fogged(map, [], { remembered: WHITE });
    lighting.fog.reveal(map.bounds);
    for (const top of [-40, -350]) {
      const camera = cameraAt(-40, top, 300, 100);
      const [lit, plain] = [lighting, undefined].map((each) =>
        draw(map, each, { sprites, background: BLUE }, camera),
      );
      expect(lit.differences(plain)).toBe(0);
    }
  });

  test("beyond the edge of a map or a world, the fog is that of the nearest cell", async () => {
    const whole = hall();
    for (const map of [whole, await worldOf(cut(whole, [6], [5]))]) {
      const sprites = [40, 200].map((x) => block(RED, 16, 32, { x, y: 12 }));
      const picture = draw(map, fogged(map, [sprites[0]]), { sprites }, cameraAt(0, -32, 256, 64));
      expect([picture.at(40, 16), picture.at(200, 16)]).toEqual([RED, BLACK]);
    }
  });

  test.skipIf(backEnd === "pixi")(
    "a map that is drawn beside another lights only itself and its sprites",
    () => {
      const [west, east] = [hall(), hall({ x: 256 })];
      const camera = cameraAt(200, -32, 120, 80);
      const stage = openStage(backEnd);
      stage.draw(west, camera, { lighting: darkness(west, { ambient: "#808080" }) });
      const sprites = [block(WHITE, 8, 32, { x: 280, y: 12 })];
      const lighting = darkness(east, { ambient: "#404040" });
      let picture = stage.draw(east, camera, { clear: false, sprites, lighting });
      expect([picture.at(55, 60), picture.at(56, 60), picture.at(80, 20), picture.at(100, 20)]).toEqual([
        "#808080",
        "#404040",
        "#404040",
        CLEAR,
      ]);
      picture = stage.draw(east, camera, { clear: false, lighting: fogged(east, []) });
      expect([picture.at(55, 60), picture.at(56, 60), picture.at(100, 20)]).toEqual([
        "#808080",
        BLACK,
        CLEAR,
      ]);
    },
  );

  test("a raised floor shows its own light where it is drawn", () => {
    const map = isometricMap();
    map.addLayer(new TileLayer("Ground")).fill(GRASS_TILE);
    map
      .addLayer(new TileLayer("Deck", { elevation: 64 }))
      .fill(PLANK_TILE, { col: 6, row: 6, width: 3, height: 3 });
    const lighting = darkness(map, { lights: [lightAt(map, 7, 7, { z: 64, radius: 1.4 })] });
    const camera = new Camera({ width: 200, height: 200, ...cellToGround(map, 6, 6) });
    const [lit, plain] = [draw(map, lighting, {}, camera), draw(map, undefined, {}, camera)];
    const [top, side] = [
      [7, 7],
      [6, 8],
    ].map(([col, row]) => camera.cellToScreen(map, col, row, 64));
    expect([lit.rgba(top.x, top.y), lit.rgba(side.x, side.y)]).toEqual([
      near(plain.rgba(top.x, top.y), 8),
      near([0, 0, 0, 255]),
    ]);
  });

  test("a world is lit as the one map that it was cut from", async () => {
    const map = hall();
    map.tileLayer("Walls").set(5, 6, TORCH);
    const world = await worldOf(cut(map, [6, 9], [5]));
    const lights = [lightAt(map, 7, 4), lightAt(map, 10, 6, { color: BLUE })];
    const camera = wholeOf(map);
    expect(
      draw(world, darkness(world, { lights }), {}, camera).differences(draw(map, darkness(map, { lights }))),
    ).toBe(0);
    expect(() => draw(map, darkness(world))).toThrow("another map");
  });
});

test("a minimap shows the fog, and leaves the game round it alone", () => {
  const map = hall();
  const collision = createCollision(map);
  const fog = new Fog(collision, { viewers: [cellToGround(map, 2, 2)], radius: 2 });
  const context = makeCanvas(60, 40).getContext("2d");
  context.fillStyle = BLUE;
  context.fillRect(0, 0, 60, 40);
  createCanvasRenderer(context).drawMap(map, {
    x: 10,
    y: 4,
    scale: 1 / 8,
    lighting: new Lighting(collision, { fog, crisp: true }),
  });
  const picture = new Picture(context.canvas);
  expect([
    picture.at(9, 9),
    picture.at(15, 9),
    picture.at(30, 20),
    picture.at(42, 20),
    picture.at(20, 28),
  ]).toEqual([BLUE, WHITE, BLACK, BLUE, BLUE]);
});

test("bad values are refused, and a bad light in a map costs only itself", () => {
  for (const [options, message] of [
    [{ radius: -1 }, "in cells, from 0 to 128, not -1"],
    [{ radius: "8" }, "radius must be a finite number"],
    [{ angle: 90 }, "radians"],
    [{ color: "orange" }, '"orange" is not a colour'],
    [{ intensity: 100 }, "from 0 to 16"],
    [{ x: NaN }, "x must be a finite number"],
    [{ colour: "#fff" }, '"colour"'],
  ])
    expect(() => new Light(options)).toThrow(message);
  const map = hall();
  expect(() => darkness(map, { ambient: "night" })).toThrow('"night" is not a colour');
  expect(() => darkness(map, { lights: [{ x: 0, y: 0 }] })).toThrow("not a Light");
  expect(() => new Lighting(map)).toThrow("createCollision");
  expect(() => drawOnce(BACK_ENDS[0], map, undefined, { lighting: { ambient: BLACK } })).toThrow(
    "must be a Lighting",
  );

  map.location = "hall.tmx";
  map.tilesets[0].tileset.tile(0).properties.set("light", "bright");
  const things = map.addLayer(new ObjectLayer("Things"));
  things.addObject({ className: "Light", x: 40, y: 40, properties: { radius: "far" } });
  things.addObject({ className: "Light", x: 200, y: 40 });
  const warnings = [];
  const lighting = darkness(map, { onWarning: ({ message }) => warnings.push(message) });
  expect([lighting.brightnessAt(2, 2), lighting.brightnessAt(12, 2)]).toEqual([0, 1]);
  expect(warnings).toEqual([
    expect.stringMatching(/^hall.tmx: The light of tile 0 .* not "bright"/),
    expect.stringMatching(
      /^hall.tmx: The light of object 1 of layer "Things" .* radius must be a number, not "far"/,
    ),
  ]);
});

test("lights can be a set, and a tile with only a lightRadius shines", () => {
  const map = hall();
  const lighting = darkness(map, { lights: new Set() });
  lighting.lights.add(lightAt(map, 2, 2));
  map.tilesets[0].tileset.tile(PAINT - 1).properties.set("lightRadius", 2);
  map.tileLayer("Walls").set(12, 2, PAINT);
  expect([2, 12, 15].map((col) => lighting.brightnessAt(col, 2))).toEqual([1, 1, 0]);
});

test("daylight runs smoothly round the clock", () => {
  expect([daylight(12), daylight(0), daylight(-12), daylight(47)]).toEqual([
    WHITE,
    "#38447c",
    WHITE,
    "#38447c",
  ]);
  const red = (hour) => parseInt(daylight(hour).slice(1, 3), 16);
  for (let minute = 0; minute < 1440; minute++)
    expect(Math.abs(red(minute / 60) - red((minute + 1) / 60))).toBeLessThan(3);
});
