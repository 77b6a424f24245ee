import { Camera, ObjectLayer, TileMap, Tileset, withFlips } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, RED, solidTiles } from "../support/canvas.ts";
import { BACK_ENDS, drawOnce, openStage } from "../support/picture.ts";

function mapWith(objects, { tileset = solidTiles([RED, GREEN, BLUE], 20, 10), ...layout } = {}) {
  const map = new TileMap({ width: 10, height: 10, tileWidth: 16, tilesets: [tileset], ...layout });
  const layer = map.addLayer(new ObjectLayer("Things"));
  for (const object of objects) layer.addObject(object);
  return map;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const boxOf = (object, options, drawOptions) =>
    drawOnce(backEnd, mapWith([object], options), undefined, drawOptions).box();

  test("a tile object stands on its position, and is stretched and turned about it", () => {
    expect(boxOf({ gid: 1, x: 50, y: 60 })).toEqual({ x: 50, y: 50, width: 20, height: 10 });
    expect(boxOf({ gid: 1, x: 50.4, y: 60.5, width: 33, height: 25 })).toEqual({
      x: 50,
      y: 36,
      width: 33,
      height: 25,
    });
    expect(boxOf({ gid: 1, x: 50, y: 60, rotation: 90 })).toEqual({ x: 50, y: 60, width: 10, height: 20 });
    expect(drawOnce(backEnd, mapWith([{ gid: 1, x: 50, y: 60, rotation: 33 }])).colors()).toEqual([
      CLEAR,
      RED,
    ]);
  });

  test.for([
    ["topleft", 50, 60],
    ["center", 40, 55],
    ["right", 30, 55],
    ["bottom", 40, 50],
  ])("alignment %s", ([objectAlignment, x, y]) => {
    const tileset = Object.assign(solidTiles([RED], 20, 10), { objectAlignment });
    expect(boxOf({ gid: 1, x: 50, y: 60 }, { tileset })).toMatchObject({ x, y });
  });

  test("on an isometric map, an object at (256, 128) shows at (448, 192)", () => {
    const layout = { orientation: "isometric", tileWidth: 64, tileHeight: 32 };
    expect(boxOf({ gid: 1, x: 256, y: 128 }, layout)).toEqual({ x: 438, y: 182, width: 20, height: 10 });
  });

  test("a tile object is flipped, animated and faded", () => {
    const tileset = new Tileset({ image: blocks([[RED, GREEN, BLUE, RED]], 8, 16), tileWidth: 16 });
    tileset.setAnimation(0, { tiles: [0, 1], fps: 10 });
    const map = mapWith(
      [
        { gid: withFlips(1, { horizontal: true }), y: 16 },
        { gid: 2, x: 16, y: 16, opacity: 0.2 },
      ],
      { tileset },
    );
    const shown = (time) => [4, 12, 20].map((x) => drawOnce(backEnd, map, undefined, { time }).at(x, 8));
    expect(shown(0)).toEqual([GREEN, RED, `${BLUE}33`]);
    expect(shown(100)).toEqual([RED, BLUE, `${BLUE}33`]);
  });

  test("objects are drawn from the top down or by index, and edits show in the next frame", () => {
    const map = mapWith([
      { gid: 1, y: 14 },
      { gid: 2, y: 12 },
    ]);
    const layer = map.objectLayer("Things");
    const stage = openStage(backEnd);
    const shown = () => stage.draw(map).at(5, 8);
    expect(shown()).toBe(RED);
    layer.drawOrder = "index";
    expect(shown()).toBe(GREEN);
    layer.objects[1].x = 100;
    expect(shown()).toBe(RED);
    const added = layer.addObject({ gid: 3, y: 10 });
    expect(shown()).toBe(BLUE);
    added.visible = false;
    layer.removeObject(layer.objects[0]);
    expect(shown()).toBe(CLEAR);
  });

  test("text is aligned, wrapped and cut off at its box", () => {
    const set = (text) =>
      boxOf({ x: 20, y: 20, width: 100, height: 60, text: { text: "HH", color: RED, ...text } });
    const [plain, corner] = [set({}), set({ align: "right", verticalAlign: "bottom" })];
    expect([plain.x < 24, plain.y < 28, plain.height < 16]).toEqual([true, true, true]);
    expect([corner.x + corner.width > 116, corner.y > 60]).toEqual([true, true]);
    const long = "HHH ".repeat(40);
    expect(set({ text: long }).height).toBe(plain.height);
    const wrapped = set({ text: long, wrap: true });
    expect([wrapped.height > 40, wrapped.y + wrapped.height <= 80, wrapped.x + wrapped.width <= 120]).toEqual(
      [true, true, true],
    );
  });

  test("text is set again when it changes, and stays sharp when zoomed", () => {
    const map = mapWith([{ width: 40, height: 30, text: { text: "H", color: RED, bold: true } }]);
    const camera = new Camera({ width: 160, height: 160, x: 10, y: 10, zoom: 8 });
    const stage = openStage(backEnd);
    expect(stage.draw(map, camera).colors()).toContain(RED);
    map.objectLayer("Things").objects[0].text = { text: "H", color: BLUE, bold: true };
    expect(stage.draw(map, camera).colors()).toContain(BLUE);
  });

  test.for(["rectangle", "ellipse", "capsule"])("a %s is outlined only on request", (shape) => {
    const object = { shape, x: 20, y: 30, width: 60, height: 40 };
    expect(boxOf(object)).toBeUndefined();
    const { x, y, width, height } = boxOf(object, {}, { shapes: true });
    expect([x - 19, y - 29, x + width - 81, y + height - 71].filter((error) => Math.abs(error) > 1)).toEqual(
      [],
    );
  });

  test("a polygon is closed and a polyline is not, in the layer's colour", () => {
    const points = [
      { x: 0, y: 0 },
      { x: 40, y: 0 },
      { x: 0, y: 40 },
    ];
    const map = mapWith([
      { x: 10, y: 10, points },
      { x: 70, y: 10, points, shape: "polyline" },
    ]);
    map.layers[0].color = GREEN;
    const picture = drawOnce(backEnd, map, undefined, { shapes: true });
    expect([picture.at(10, 30), picture.at(70, 30), picture.at(90, 10)]).toEqual([GREEN, CLEAR, GREEN]);
  });
});
