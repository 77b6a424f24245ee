import { Camera, Sprite, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { describe, expect, test } from "vitest";
import { block } from "../support/actors.ts";
import {
  blocks,
  BLUE,
  CLEAR,
  GREEN,
  makeCanvas,
  noise,
  RED,
  solidTiles,
  WHITE,
  YELLOW,
} from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage, Picture } from "../support/picture.ts";

const emptyMap = (options) => new TileMap({ tileWidth: 16, ...options });
const QUARTERS = [
  [RED, GREEN],
  [BLUE, YELLOW],
];

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = (sprite, map = emptyMap()) =>
    drawOnce(backEnd, map, cameraAt(0, 0, 64, 64), { sprites: [sprite] });

  test("a sprite that has been drawn follows its tileset's changes, and its own", () => {
    const tileset = solidTiles([RED, GREEN]);
    const [stage, map, sprite] = [openStage(backEnd), emptyMap(), new Sprite({ tileset, x: 8, y: 16 })];
    const changes = [
      () => {},
      () => sprite.show({ tile: 1 }),
      () => tileset.setImage(blocks([[BLUE, YELLOW]], 16)),
      () => tileset.setAnimation(1, { tiles: [0, 1], fps: 1 }),
      () => sprite.show({ tileset: solidTiles([WHITE]) }),
    ];
    const colors = changes.map((change) => {
      change();
      return stage.draw(map, cameraAt(0, 0, 16, 16), { sprites: [sprite] }).at(8, 8);
    });
    expect(colors).toEqual([RED, GREEN, YELLOW, BLUE, WHITE]);
  });

  test("a sprite stands on its feet, or on any anchor, at the map's scale times its own", () => {
    const boxOf = (fields, map) =>
      Object.values(draw(block(RED, 8, 12, { x: 32, y: 32, ...fields }), map).box());
    expect(boxOf()).toEqual([28, 20, 8, 12]);
    expect(boxOf({ anchorX: 0, anchorY: 0 })).toEqual([32, 32, 8, 12]);
    expect(boxOf({ anchorX: 0, anchorY: 0, flipX: true, flipY: true })).toEqual([24, 32, 8, 12]);
    expect(boxOf({ scale: 2 })).toEqual([24, 8, 16, 24]);
    expect(boxOf({ z: 20 }, emptyMap({ x: 100, y: -7, scale: 2 }))).toEqual([24, 8, 16, 24]);
    expect(draw(block(RED, 8, 8, { x: 32, y: 32, visible: false })).box()).toBeUndefined();
  });

  test("it shows a rectangle, and flips", () => {
    const image = blocks(QUARTERS, 4);
    const corner = (fields) => draw(new Sprite({ image, x: 32, y: 32, ...fields })).at(29, 25);
    expect([{}, { flipX: true }, { flipY: true }, { flipX: true, flipY: true }].map(corner)).toEqual(
      QUARTERS.flat(),
    );
    expect(
      draw(new Sprite({ image, rect: { x: 4, y: 0, width: 4, height: 4 }, x: 9, y: 9 })).colors(),
    ).toEqual([CLEAR, GREEN]);
  });

  test("it is flipped, scaled each way, and then turned clockwise about its anchor", () => {
    const image = blocks(QUARTERS, 4);
    const show = (fields) => draw(new Sprite({ image, x: 32, y: 32, ...fields }));
    const boxOf = (fields) => Object.values(show(fields).box());
    expect(boxOf({ scale: 2, scaleX: 1.5, scaleY: 0.5 })).toEqual([20, 24, 24, 8]);
    expect(boxOf({ rotation: Math.PI / 2, scaleY: 2 })).toEqual([32, 28, 16, 8]);
    expect(boxOf({ rotation: -Math.PI, anchorX: 0 })).toEqual([24, 32, 8, 8]);
    expect(boxOf({ scaleY: -1 })).toEqual([28, 32, 8, 8]);
    expect(show({ scaleX: 0 }).box()).toBeUndefined();
    const flips = [{}, { flipX: true }, { flipY: true }, { flipX: true, flipY: true }];
    expect(flips.map((flip) => show({ rotation: Math.PI / 2, ...flip }).at(38, 29))).toEqual(QUARTERS.flat());
  });

  test("at any angle, each pixel shows the art under its centre", () => {
    const image = noise(12, 10);
    const art = new Picture(image);
    for (const rotation of [0.3, 2, -1.1]) {
      const picture = draw(
        new Sprite({ image, x: 32, y: 32, anchorY: 0.5, rotation, scaleX: 3, scaleY: 1.7 }),
      );
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      let wrong = 0;
      for (let y = -31.5; y < 32; y++) {
        for (let x = -31.5; x < 32; x++) {
          const [u, v] = [(cos * x + sin * y) / 3 + 6, (cos * y - sin * x) / 1.7 + 5];
          if ([u, v].some((at) => Math.abs(at - Math.round(at)) < 0.01)) continue;
          const inside = u > 0 && u < 12 && v > 0 && v < 10;
          if (picture.at(x + 32, y + 32) !== (inside ? art.at(u, v) : CLEAR)) wrong++;
        }
      }
      expect(wrong).toBe(0);
    }
  });

  test("it is drawn if only its turned box is in view, and is sorted by where it stands", () => {
    const pole = block(RED, 4, 60, { x: -30, y: 32, rotation: Math.PI / 2 + 0.01 });
    const sprites = [block(BLUE, 4, 20, { x: 20, y: 40 }), pole, block(GREEN, 4, 20, { x: 10, y: 31.9 })];
    const picture = drawOnce(backEnd, emptyMap(), cameraAt(0, 0, 64, 64), { sprites });
    expect([picture.at(10, 31), picture.at(20, 32)]).toEqual([RED, BLUE]);
  });

  test("it blends, and add is its colour times its opacity", () => {
    const over = (blendMode, opacity = 1) =>
      drawOnce(backEnd, emptyMap(), cameraAt(0, 0, 8, 8), {
        background: "#80c040",
        sprites: [block("#c08000", 8, 8, { x: 4, y: 8, blendMode, opacity })],
      }).rgba(4, 4);
    for (const [shown, expected] of [
      [over("add"), [255, 255, 64]],
      [over("add", 0.5), [224, 255, 64]],
      [over("multiply"), [96, 96, 0]],
      [over("screen"), [224, 224, 64]],
      [over("difference"), [64, 64, 64]],
    ])
      expect(expected.filter((value, channel) => Math.abs(value - shown[channel]) > 1)).toEqual([]);
  });

  test("a thousand sparks among other sprites take few draw calls, and keep their places in depth", () => {
    const [spark, stone] = [blocks([["#200000"]], 6), blocks([["#000040"]], 6)];
    const sprites = Array.from({ length: 1500 }, (_, index) => {
      const look = index % 3 ? { image: spark, blendMode: "add" } : { image: stone };
      return new Sprite({ ...look, x: (index * 7919) % 251, y: Math.floor(index / 6) });
    });
    const plain = makeCanvas(256, 256).getContext("2d");
    for (const { blendMode, x, y } of sprites) {
      plain.globalCompositeOperation = blendMode === "add" ? "lighter" : "source-over";
      plain.drawImage(blendMode === "add" ? spark : stone, x - 3, y - 6);
    }
    const stage = openStage(backEnd);
    const picture = stage.draw(emptyMap(), cameraAt(0, 0, 256, 256), { sprites });
    expect(picture.differences(new Picture(plain.canvas))).toBe(0);
    expect(stage.renderer.stats.drawCalls).toBeLessThanOrEqual(
      ["webgl", "pixi"].includes(backEnd) ? 60 : 1500,
    );
  });

  test("a bad angle, scale or blend mode is an error that names it", () => {
    const stage = openStage(backEnd);
    for (const [fields, message] of [
      [{ rotation: NaN }, /rotation must be a finite number, not NaN/],
      [{ scaleY: "2" }, /scaleY must be a finite number/],
      [{ anchorX: Infinity }, /anchorX must be a finite number/],
      [{ blendMode: "lighter" }, /"lighter" is not a blend mode.*add/],
    ]) {
      expect(() => block(RED, 1, 1, fields)).toThrow(message);
      const changed = () => [Object.assign(block(RED, 1, 1), fields)];
      expect(() => stage.draw(emptyMap(), cameraAt(0, 0, 8, 8), { sprites: changed() })).toThrow(message);
    }
  });

  test("it shows a map's gid, flips and all", () => {
    const map = emptyMap({
      tilesets: [solidTiles([WHITE]), new Tileset({ image: blocks(QUARTERS, 4), tileWidth: 8 })],
    });
    expect(draw(new Sprite({ map, gid: withFlips(2, { horizontal: true }), x: 32, y: 32 })).at(29, 25)).toBe(
      GREEN,
    );
  });

  test("each sprite has its own tint, opacity and flash", () => {
    const looks = [
      { tint: "#ff8000" },
      { opacity: 0.5 },
      { flash: 1, flashColor: BLUE },
      { tint: RED, flash: 0.5 },
      {},
    ];
    const image = blocks([[WHITE, CLEAR]], 4);
    const sprites = looks.map((look, index) => new Sprite({ image, x: 4 + 8 * index, y: 4, ...look }));
    const picture = drawOnce(backEnd, emptyMap(), cameraAt(0, 0, 40, 4), { sprites });
    const expected = [
      [255, 128, 0, 255],
      [255, 255, 255, 128],
      [0, 0, 255, 255],
      [255, 128, 128, 255],
      [255, 255, 255, 255],
    ];
    expected.forEach((color, index) => {
      expect(
        picture.rgba(8 * index + 1, 1).filter((value, channel) => Math.abs(value - color[channel]) > 1),
      ).toEqual([]);
      expect(picture.at(8 * index + 6, 1)).toBe(CLEAR);
    });
  });

  test("it plays frames from when it is next drawn, looping or not, or else its tile's own animation", () => {
    const tileset = solidTiles([RED, GREEN, BLUE, YELLOW]);
    tileset.setAnimation(0, { tiles: [0, 3], fps: 1 });
    const sprite = new Sprite({ tileset, x: 8, y: 16 });
    const [stage, map] = [openStage(backEnd), emptyMap()];
    const at = (time) => stage.draw(map, cameraAt(0, 0, 16, 16), { time, sprites: [sprite] }).at(8, 8);
    expect([0, 1000].map(at)).toEqual([RED, YELLOW]);
    sprite.play({ tiles: [1, 2], fps: 10 });
    expect([5150, 5250].map(at)).toEqual([GREEN, BLUE]);
    sprite.play({ tiles: [1, 2], fps: 10 });
    expect([5260, 5350].map(at)).toEqual([BLUE, GREEN]);
    sprite.play(
      [
        { tile: 2, duration: 50 },
        { tile: 1, duration: 50 },
      ],
      { loop: false },
    );
    expect([at(6000), sprite.playing, at(9000), sprite.playing]).toEqual([BLUE, true, GREEN, false]);
    sprite.play(
      [
        { tile: 2, duration: 50 },
        { tile: 1, duration: 50 },
      ],
      { loop: false },
    );
    expect(at(9010)).toBe(GREEN);
    sprite.stop();
    expect(at(0)).toBe(RED);
    sprite.show({ tile: 2 });
    expect(at(0)).toBe(BLUE);
    sprite.show({ image: blocks([[YELLOW, GREEN]], 16) });
    sprite.play({ rects: [0, 16].map((x) => ({ x, y: 0, width: 16, height: 16 })), fps: 10 });
    expect([0, 100].map(at)).toEqual([YELLOW, GREEN]);
  });

  test("a sprite that the camera follows stays still on the screen", () => {
    const hero = block(RED, 7, 9);
    const [stage, map] = [openStage(backEnd), emptyMap()];
    for (const zoom of [1, 3]) {
      const camera = new Camera({ width: 64, height: 64, zoom });
      const boxes = new Set();
      for (let step = -6; step < 6; step++) {
        camera.follow(map, Object.assign(hero, { x: step / 4, y: step / 2 }));
        boxes.add(JSON.stringify(stage.draw(map, camera, { sprites: [hero] }).box()));
      }
      expect(boxes.size).toBe(1);
    }
  });

  test("sorted tiles meet with no seam at any zoom", () => {
    const map = emptyMap({ width: 20, height: 20, tilesets: [solidTiles([RED, GREEN, RED])] });
    map.addLayer(new TileLayer("Walls", { ysort: true })).fill(2);
    for (const [zoom, smoothing] of [
      [1.94, false],
      [1.2, true],
      [0.7, false],
    ]) {
      expect(
        drawOnce(backEnd, map, new Camera({ width: 99, height: 99, x: 150.3, y: 160.7, zoom }), {
          smoothing,
        }).colors(),
      ).toEqual([GREEN]);
    }
  });
});
