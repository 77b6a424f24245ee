import { Camera, GroupLayer, ImageLayer, TileLayer, TileMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, RED, solidTiles, WHITE } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage } from "../support/picture.ts";

const near = (expected) =>
  expected.map((value) =>
    expect.toSatisfy((actual) => Math.abs(actual - value) <= 2, `within 2 of ${value}`),
  );

/** A map of one cell, with a layer for each colour. */
function stack(colors, orientation) {
  const map = new TileMap({ width: 1, height: 1, orientation, tilesets: [solidTiles(colors)] });
  colors.forEach((_, index) => map.addLayer(new TileLayer(`L${index}`)).set(0, 0, index + 1));
  return map;
}

const hardLight = (under, over) => (over <= 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over));
const BLENDS = {
  normal: (_, over) => over,
  add: (under, over) => Math.min(1, under + over),
  multiply: (under, over) => under * over,
  screen: (under, over) => under + over - under * over,
  overlay: (under, over) => hardLight(over, under),
  darken: Math.min,
  lighten: Math.max,
  "color-dodge": (under, over) => Math.min(1, under / (1 - over)),
  "color-burn": (under, over) => 1 - Math.min(1, (1 - under) / over),
  "hard-light": hardLight,
  "soft-light": (under, over) =>
    under + (2 * over - 1) * (over <= 0.5 ? under * (1 - under) : Math.sqrt(under) - under),
  difference: (under, over) => Math.abs(under - over),
  exclusion: (under, over) => under + over - 2 * under * over,
};

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test("nested groups multiply opacity and parallax, and add offsets; parallax counts from the view's centre", () => {
    const map = stack([RED]);
    const settings = { opacity: 0.5, parallaxX: 0.5, parallaxY: 0.5, offsetX: 8 };
    map
      .addLayer(new GroupLayer("outer", settings))
      .addLayer(new GroupLayer("inner", settings))
      .addLayer(map.layers[0]);
    const camera = new Camera({ width: 100, height: 100 });
    expect(drawOnce(backEnd, map, camera).rgba(70, 55)).toEqual(near([255, 0, 0, 64]));
    expect(drawOnce(backEnd, map, camera).box()).toMatchObject({ x: 66, y: 50 });
    Object.assign(camera, { x: 40, y: -20 });
    expect(drawOnce(backEnd, map, camera).box()).toMatchObject({ x: 56, y: 55 });
    expect(drawOnce(backEnd, map, camera, { parallax: false }).box()).toMatchObject({ x: 26, y: 70 });
    Object.assign(map, { parallaxOriginX: 40, parallaxOriginY: -20 });
    expect(drawOnce(backEnd, map, camera).box()).toMatchObject({ x: 26, y: 70 });
  });

  test("hiding, reordering, tinting, fading and removing a layer show in the next frame", () => {
    const map = stack([RED, WHITE]);
    const [red, white] = map.layers;
    const stage = openStage(backEnd);
    const shown = () => stage.draw(map).rgba(8, 8);
    expect(shown()).toEqual([255, 255, 255, 255]);
    white.tint = "#4080c0";
    expect(shown()).toEqual([64, 128, 192, 255]);
    white.opacity = 0.5;
    expect(shown()).toEqual(near([160, 64, 96, 255]));
    map.moveLayer(white, 0);
    expect(shown()).toEqual([255, 0, 0, 255]);
    red.visible = false;
    expect(shown()).toEqual(near([64, 128, 192, 128]));
    map.removeLayer(white);
    expect(shown()).toEqual([0, 0, 0, 0]);
  });

  test("a tint's alpha fades, and a tint lightens half-transparent pixels as Tiled's does", () => {
    const map = stack(["#000000", "#00000080"]);
    map.layers[1].tint = "#ff0000";
    expect(drawOnce(backEnd, map).rgba(8, 8)).toEqual(near([64, 0, 0, 255]));
    map.layers[1].tint = "#ff000080";
    expect(drawOnce(backEnd, map).rgba(8, 8)).toEqual(near([32, 0, 0, 255]));
  });

  test("256 layers are drawn in order", () => {
    const colors = Array.from({ length: 256 }, (_, index) => `#${index.toString(16).padStart(2, "0")}0000`);
    const map = new TileMap({ width: 256, height: 1, tilesets: [solidTiles(colors, 2)] });
    colors.forEach((_, index) =>
      map.addLayer(new TileLayer(`L${index}`)).fill(index + 1, { col: index, row: 0, width: 256, height: 1 }),
    );
    const picture = drawOnce(backEnd, map);
    expect(colors.map((_, col) => picture.at(col * 2, 0))).toEqual(colors);
  });

  test.for(Object.keys(BLENDS))("blend mode %s", (mode) => {
    const [under, over] = [
      [200, 100, 80],
      [70, 180, 220],
    ];
    const blend = (base, opacity) =>
      base.map((value, i) => value + opacity * (255 * BLENDS[mode](value / 255, over[i] / 255) - value));
    for (const orientation of ["orthogonal", "oblique"]) {
      for (const [opacity, background] of [[1], [0.5], [0.5, "#123456"]]) {
        const map = stack([`rgb(${under.join()})`, `rgb(${over.join()})`], orientation);
        Object.assign(map.layers[1], { blendMode: mode, opacity });
        expect(drawOnce(backEnd, map, undefined, { background }).rgba(8, 8)).toEqual(
          near([...blend(under, opacity), 255]),
        );
        expect(drawOnce(backEnd, map, undefined, { layers: ["L1"] }).rgba(8, 8)[3]).toBeCloseTo(
          255 * opacity,
          -0.5,
        );
      }
    }
  });

  test("overlapping tiles of one layer blend with each other", () => {
    const map = TileMap.fromRows([[1, 1, 0]], { tileWidth: 16, tilesets: [solidTiles(["#808080"], 32, 16)] });
    map.layers[0].blendMode = "multiply";
    const picture = drawOnce(backEnd, map);
    expect([8, 24, 40].map((x) => picture.rgba(x, 8)[0])).toEqual(near([128, 64, 128]));
  });

  test("options choose layers, leave out collision, skip the clear and set the background", () => {
    const map = stack([RED, GREEN, BLUE]);
    map.addLayer(new GroupLayer("Group"), 1).addLayer(map.tileLayer("L1"));
    map.tileLayer("L2").name = "Collision";
    const stage = openStage(backEnd);
    const shown = (options) => stage.draw(map, undefined, options).at(8, 8);
    expect(shown()).toBe(BLUE);
    expect(shown({ hideCollision: true })).toBe(GREEN);
    expect(shown({ layers: ["Group", "L0"] })).toBe(GREEN);
    expect(shown({ layers: [map.layers[0]] })).toBe(RED);
    expect(shown({ layers: [], clear: false })).toBe(RED);
    expect(() => shown({ layers: ["Gorund"] })).toThrow('no layer named "Gorund"');
    expect(shown({ layers: [], background: "#123456" })).toBe("#123456");
    map.tileLayer("Collision").marks = true;
    expect(shown()).toBe(GREEN);
  });

  test("one renderer draws several maps, whose shared tileset animates in step", () => {
    const tileset = solidTiles([RED, GREEN]);
    tileset.setAnimation(0, { tiles: [0, 1], fps: 10 });
    const first = TileMap.fromRows([[1]], { tilesets: [tileset] });
    const second = TileMap.fromRows([[2]], { tilesets: [solidTiles([BLUE]), tileset], x: 16 });
    const stage = openStage(backEnd);
    for (const [time, color] of [
      [0, RED],
      [100, GREEN],
    ]) {
      stage.draw(first, cameraAt(0, 0, 32, 16), { time });
      expect(stage.draw(second, cameraAt(0, 0, 32, 16), { time, clear: false }).colors()).toEqual([color]);
    }
  });

  test("an image layer sits at its offset, and repeats on each axis without end", () => {
    const map = new TileMap({ tileWidth: 16 });
    const layer = map.addLayer(
      new ImageLayer("Sky", { image: blocks([[RED, GREEN]], 5), offsetX: 3, offsetY: 4 }),
    );
    expect(drawOnce(backEnd, map, cameraAt(0, 0, 40, 40)).box()).toEqual({
      x: 3,
      y: 4,
      width: 10,
      height: 5,
    });
    layer.repeatX = true;
    const strip = drawOnce(backEnd, map, cameraAt(-1e9, 0, 40, 40));
    expect(strip.box()).toEqual({ x: 0, y: 4, width: 40, height: 5 });
    expect([2, 3, 7, 8].map((x) => strip.at(x, 5))).toEqual([GREEN, RED, RED, GREEN]);
    layer.repeatY = true;
    expect(
      drawOnce(backEnd, map, new Camera({ width: 40, height: 40, zoom: 0.3, rotation: 1 })).colors(),
    ).toEqual([GREEN, RED]);
    layer.setImage(undefined);
    expect(drawOnce(backEnd, map, cameraAt(0, 0, 40, 40)).colors()).toEqual([CLEAR]);
  });

  test("a destroyed renderer, and a camera that is not finite, are clear errors", () => {
    const stage = openStage(backEnd);
    const map = stack([RED]);
    expect(() => stage.draw(map, Object.assign(cameraAt(0, 0, 8, 8), { x: NaN }))).toThrow("x NaN");
    stage.renderer.destroy();
    expect(() => stage.draw(map)).toThrow("destroyed");
  });
});
