import { Camera, Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, RED, solidTiles, WHITE } from "../support/canvas.ts";
import { BACK_ENDS, drawOnce, openStage } from "../support/picture.ts";

const worst = (picture, x, y, expected) =>
  Math.max(...picture.rgba(x, y).map((value, channel) => Math.abs(value - expected[channel])));

/** Ground that is red and blue in stripes, under a layer that covers a quarter of each cell in white. */
function stripes(side) {
  const image = blocks(
    [
      [RED, BLUE, WHITE, CLEAR, GREEN, GREEN],
      [RED, BLUE, CLEAR, CLEAR, GREEN, GREEN],
    ],
    8,
  );
  const map = new TileMap({ width: side, height: side, tilesets: [new Tileset({ image, tileWidth: 16 })] });
  map.addLayer(new TileLayer("Ground")).fill(1);
  map.addLayer(new TileLayer("Snow")).fill(2);
  return map;
}
const STRIPES = [159, 64, 159, 255];

function fitted(map, options, padding = 0) {
  const camera = new Camera({ width: 100, height: 100, ...options });
  camera.fit(map, padding);
  return camera;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test.for([0.12, 0.0625, 0.03, 0.004])(
    "at zoom %d every pixel has the mean colour of the art, with no seam",
    (zoom) => {
      const map = new TileMap({ tilesets: stripes(1).tilesets.map(({ tileset }) => tileset) });
      for (const gid of [1, 2])
        map.addLayer(new TileLayer("L")).fill(gid, { col: -512, row: -512, width: 1024, height: 1024 });
      for (const rotation of [0, 0.5]) {
        const picture = drawOnce(
          backEnd,
          map,
          new Camera({ width: 40, height: 40, x: 3.3, y: 7, zoom, rotation }),
        );
        const errors = Array.from({ length: 1600 }, (_, at) => worst(picture, at % 40, at / 40, STRIPES));
        // A canvas only estimates how much of a pixel a turned corner covers.
        expect(Math.max(...errors)).toBeLessThanOrEqual(rotation && /canvas|skia/.test(backEnd) ? 8 : 3);
      }
    },
  );

  test.for([200, 3200])("a distant map of %d cells a side shows edits, erasing, fading and tints", (side) => {
    const map = stripes(side);
    const [ground, snow] = map.layers;
    const [stage, camera] = [openStage(backEnd), fitted(map)];
    const corner = { col: 0, row: 0, width: side / 10, height: side / 10 };
    expect(worst(stage.draw(map, camera), 5, 5, STRIPES)).toBeLessThanOrEqual(2);
    snow.fill(3, corner);
    const edited = stage.draw(map, camera);
    expect([edited.at(5, 5), worst(edited, 50, 50, STRIPES) <= 2]).toEqual([GREEN, true]);
    for (const layer of map.layers) layer.fill(0, corner);
    expect(stage.draw(map, camera).at(5, 5)).toBe(CLEAR);
    snow.visible = false;
    Object.assign(ground, { opacity: 0.5, tint: RED });
    expect(worst(stage.draw(map, camera), 50, 50, [128, 0, 0, 128])).toBeLessThanOrEqual(3);
  });

  test.for(["isometric", "staggered", "hexagonal", "oblique"])(
    "a distant %s map has each part where its cells are",
    (orientation) => {
      const layout = {
        orientation,
        width: 300,
        height: 300,
        tileWidth: 16,
        tileHeight: 8,
        hexSideLength: 2,
        skewX: 4,
      };
      const map = new TileMap({ ...layout, tilesets: [solidTiles([RED, BLUE], 16, 8)] });
      const layer = map.addLayer(new TileLayer("Ground"));
      layer.fill(1);
      layer.fill(2, { col: 200, row: 40, width: 60, height: 60 });
      const camera = fitted(map, { width: 300, height: 200 }, 25);
      const picture = drawOnce(backEnd, map, camera);
      const colorOf = ([col, row]) => picture.at(...Object.values(camera.cellToScreen(map, col, row)));
      expect(
        [
          [210, 50],
          [250, 90],
          [190, 70],
          [230, 110],
          [-20, 150],
        ].map(colorOf),
      ).toEqual([BLUE, BLUE, RED, RED, CLEAR]);
    },
  );

  test("a distant sorted layer is not drawn tile by tile, and sprites still show", () => {
    const map = stripes(600);
    map.tileLayer("Snow").properties.set("ysort", true);
    const marker = new Sprite({ image: blocks([[GREEN]]), x: 4800, y: 4800, anchorY: 0, scale: 1000 });
    const stage = openStage(backEnd);
    const picture = stage.draw(map, fitted(map), { sprites: [marker] });
    expect([picture.at(45, 55), worst(picture, 10, 10, STRIPES) <= 2]).toEqual([GREEN, true]);
    expect(stage.renderer.stats.drawCalls).toBeLessThan(5);
  });
});
