import * as fc from "fast-check";
import { Camera, createOverlay, Sprite, TileMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { countOf, isometricMap } from "../support/actors.ts";
import { blocks, BLUE, CLEAR, GREEN, noise, RED, solidTiles, WHITE } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage } from "../support/picture.ts";
import { worldOf } from "../support/world.ts";

const emptyMap = (options) => new TileMap({ tileWidth: 16, ...options });
const pointsOf = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

/** How often a ring winds round a point, and how near it comes. */
function measure(ring, x, y) {
  let [turn, distance] = [0, Infinity];
  ring.forEach((to, index) => {
    const from = ring.at(index - 1);
    const [ax, ay, bx, by] = [from.x - x, from.y - y, to.x - x, to.y - y];
    turn += Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.max(0, Math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
    distance = Math.min(distance, Math.hypot(ax + along * dx, ay + along * dy));
  });
  return { inside: Math.abs(turn) > 1, distance };
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = (paint, map = emptyMap(), camera = cameraAt(0, 0, 64, 64), options = {}) =>
    drawOnce(backEnd, map, camera, { overlays: [createOverlay(paint)], ...options });
  const boxOf = (...args) => Object.values(draw(...args).box());

  test("any polygon fills the pixels whose centres it winds round, and its outline is painted once", () => {
    const [stage, map] = [openStage(backEnd), emptyMap()];
    const place = fc.integer({ min: -40, max: 200 }).map((quarters) => quarters / 4);
    const rings = fc.array(fc.record({ x: place, y: place }), { minLength: 3, maxLength: 8 });
    const property = fc.property(rings, (ring) => {
      const [filled, outlined] = [{ fill: "#ff000080" }, { stroke: "#ff000080", lineWidth: 4 }].map((style) =>
        stage.draw(map, cameraAt(0, 0, 40, 40), {
          overlays: [createOverlay((pen) => pen.polygon(ring, style))],
        }),
      );
      const wrong = [];
      for (let y = 0.5; y < 40; y++) {
        for (let x = 0.5; x < 40; x++) {
          const { inside, distance } = measure(ring, x, y);
          const [fill, line] = [filled.rgba(x, y)[3], outlined.rgba(x, y)[3]];
          if (distance > 0.001 && fill !== (inside ? 128 : 0)) wrong.push(["fill", x, y]);
          if (![0, 128].includes(line) || (distance > 6.01 && line > 0)) wrong.push(["line", x, y]);
        }
      }
      expect(wrong).toEqual([]);
    });
    fc.assert(property, { numRuns: 20 });
  });

  test("lines have their width in CSS pixels at any zoom, and whole corners either way round", () => {
    const camera = new Camera({ width: 32, height: 32, zoom: 4, pixelRatio: 2 });
    const style = { stroke: RED, lineWidth: 2 };
    expect(boxOf((pen) => pen.line(pointsOf([-2, 0], [2, 0]), style), emptyMap(), camera)).toEqual([
      16, 30, 32, 4,
    ]);
    const square = pointsOf([10, 10], [30, 10], [30, 30], [10, 30]);
    for (const ring of [square, square.toReversed()])
      expect(
        countOf(
          draw((pen) => pen.polygon(ring, style)),
          RED,
        ),
      ).toBe(22 ** 2 - 18 ** 2);
    const disc = countOf(
      draw((pen) => pen.circle({ x: 32, y: 32 }, 25)),
      WHITE,
    );
    expect(disc / (Math.PI * 25 ** 2)).toBeCloseTo(1, 1);
    expect(
      draw((pen) => [pen.line([]), pen.polygon([], style), pen.line(pointsOf([1, 1]))]).box(),
    ).toBeUndefined();
  });

  test.each(["orthogonal", "isometric", "hexagonal"])(
    "%s cells meet with no seam or overlap",
    (orientation) => {
      const map = emptyMap({
        orientation,
        tileWidth: 18,
        tileHeight: 14,
        hexSideLength: 6,
        x: 5,
        scale: 1.5,
      });
      const camera = new Camera({ width: 64, height: 64, zoom: 1.37, rotation: 0.2 });
      const paint = (pen) => {
        for (let row = -6; row < 6; row++)
          for (let col = -6; col < 6; col++) pen.cell({ col, row }, { fill: "#ff000080" });
      };
      expect(draw(paint, map, camera).colors()).toEqual(["#ff000080"]);
    },
  );

  test("the ground is projected as the camera does it, height and all", () => {
    const map = Object.assign(isometricMap(), { x: 7, z: 3, scale: 0.5 });
    const camera = new Camera({ width: 128, height: 128, x: 30, y: 20 });
    let shown;
    const paint = (pen) => {
      pen.cell({ col: 1, row: 1, z: 40 }, { fill: RED });
      shown = pen.toScreen({ x: 30, y: 9, z: 40 });
    };
    const picture = draw(paint, map, camera);
    const at = (z) => picture.at(...Object.values(camera.cellToScreen(map, 1, 1, z)));
    expect([at(40), at(3)]).toEqual([RED, CLEAR]);
    const { x, y } = camera.groundToScreen(map, 30, 9, 40);
    expect(Math.hypot(shown.x - x, shown.y - y)).toBeLessThan(1);
  });

  test("the screen is in CSS pixels, whatever the camera does", () => {
    const camera = new Camera({ width: 40, height: 30, x: 900, zoom: 3, rotation: 1, pixelRatio: 2 });
    const paint = ({ screen }) =>
      screen.rect({ x: screen.width - 10, y: screen.height - 5, width: 8, height: 3 });
    expect(boxOf(paint, emptyMap(), camera)).toEqual([60, 50, 16, 6]);
  });

  test("an image stands on the ground as a sprite does, and hangs from its corner on the screen", () => {
    const [image, map] = [noise(9, 7), emptyMap({ scale: 2 })];
    const camera = new Camera({ width: 64, height: 64, zoom: 2 });
    for (const smoothing of [false, true]) {
      const sprites = [new Sprite({ image, x: 3, y: 8 })];
      const picture = draw((pen) => pen.image(image, { x: 3, y: 8 }), map, camera, { smoothing });
      expect(picture.differences(drawOnce(backEnd, map, camera, { sprites, smoothing }))).toBe(0);
    }
    const style = { rect: { x: 4, y: 0, width: 4, height: 4 }, scale: 2, opacity: 0.5 };
    const icon = draw((pen) => pen.screen.image(blocks([[RED, GREEN]], 4), { x: 5, y: 6 }, style));
    expect([Object.values(icon.box()), icon.rgba(6, 7)[1]]).toEqual([[5, 6, 8, 8], 255]);
    expect(Math.abs(icon.rgba(6, 7)[3] - 127.5)).toBeLessThan(1);
  });

  test("text has its colours, lines and anchor, however long it is", () => {
    const style = { color: RED, background: BLUE, size: 20 };
    const picture = draw((pen) => pen.text("H\nH", { x: 32, y: 62 }, style));
    const { x, y, width, height } = picture.box();
    expect([y, height, Math.abs(x + width / 2 - 32) <= 0.5]).toEqual([2, 60, true]);
    expect(picture.colors()).toEqual(expect.arrayContaining([RED, BLUE]));
    const long = (pen) => pen.screen.text("H".repeat(400), { x: 60, y: 0 }, { ...style, anchorX: 1 });
    expect(boxOf(long)).toEqual([0, 0, 60, 30]);
  });

  test("a world calls it once, on the world's ground", async () => {
    const maps = [0, 16].map((x) => ({
      x,
      y: 0,
      make: () => TileMap.fromArray([1], { width: 1, tilesets: [solidTiles([BLUE])] }),
    }));
    const times = [];
    const paint = (pen) => {
      times.push(pen.time);
      pen.cell({ col: 1, row: 0 }, { fill: RED });
    };
    const picture = draw(paint, await worldOf(maps), cameraAt(0, 0, 32, 16), { time: 7 });
    expect([times, picture.at(8, 8), picture.at(24, 8)]).toEqual([[7], BLUE, RED]);
  });

  test("a mistake is an error that names it, and leaves nothing for the next frame", () => {
    const [stage, map, at] = [openStage(backEnd), emptyMap(), { x: 9, y: 9 }];
    const attempt = (paint) => stage.draw(map, cameraAt(0, 0, 32, 32), { overlays: [createOverlay(paint)] });
    let kept;
    for (const [paint, message] of [
      [(pen) => pen.circle(at, 4, { fill: "red" }), /"red" is not a colour/],
      [(pen) => pen.circle(at, -1), /radius must be 0 or more, not -1/],
      [(pen) => pen.line([at, { x: NaN, y: 0 }]), /x must be a finite number, not NaN/],
      [(pen) => pen.line([at, at], { color: RED }), /no option "color".*stroke/],
      [(pen) => pen.cell({ col: 1 }), /row must be a finite number/],
      [(pen) => pen.text("a", at, { size: 1e6 }), /from 0 to 256/],
      [(pen) => pen.image("hero.png", at), /must be loaded/],
      [() => kept.circle(at, 4), /only until the overlay's function returns/],
    ]) {
      expect(() => attempt((pen) => [(kept ??= pen), pen.circle(at, 4), paint(pen)])).toThrow(message);
      expect(attempt(() => {}).box()).toBeUndefined();
    }
    expect(() => createOverlay({})).toThrow(/takes a function/);
  });
});
