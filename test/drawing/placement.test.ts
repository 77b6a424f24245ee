import { Camera, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, RED, solidTiles } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce } from "../support/picture.ts";

function mapWith(tileset, cells, layout) {
  const map = new TileMap({ width: 10, height: 10, tileWidth: 32, tilesets: [tileset], ...layout });
  const layer = map.addLayer(new TileLayer("Ground"));
  for (const [col, row, gid] of cells) layer.set(col, row, gid);
  return map;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const boxOf = (...args) => drawOnce(backEnd, mapWith(...args)).box();

  test("an oversized tile stands on its cell's bottom-left corner, plus the tileset's offset", () => {
    const tileset = solidTiles([RED], 117, 141);
    expect(boxOf(tileset, [[3, 5, 1]])).toEqual({ x: 96, y: 51, width: 117, height: 141 });
    expect(boxOf(tileset, [[3, 5, withFlips(1, { diagonal: true })]])).toEqual({
      x: 96,
      y: 75,
      width: 141,
      height: 117,
    });
    Object.assign(tileset, { offsetX: -5, offsetY: 7 });
    expect(boxOf(tileset, [[3, 5, 1]])).toEqual({ x: 91, y: 58, width: 117, height: 141 });
  });

  test("an oversized tile is drawn when its cell is off screen, under a turned camera too", () => {
    const map = mapWith(solidTiles([RED], 900, 900), [[0, 40, 1]], { width: 50, height: 50 });
    for (const rotation of [0, 1]) {
      expect(
        drawOnce(backEnd, map, new Camera({ x: 800, y: 500, width: 60, height: 60, rotation })).colors(),
      ).toEqual([RED]);
    }
  });

  test.for([
    ["right-down", RED, BLUE],
    ["left-down", GREEN, BLUE],
    ["right-up", RED, RED],
    ["left-up", GREEN, GREEN],
  ])("%s decides which tile is in front, across a chunk's border", ([renderOrder, beside, above]) => {
    const cells = [
      [15, 15, 2],
      [16, 15, 1],
      [16, 16, 3],
    ];
    const picture = drawOnce(
      backEnd,
      mapWith(solidTiles([RED, GREEN, BLUE], 32), cells, {
        tileWidth: 16,
        width: 20,
        height: 20,
        renderOrder,
      }),
    );
    expect([picture.at(260, 230), picture.at(260, 250)]).toEqual([beside, above]);
  });

  test("render size and fill mode scale a tile to the grid", () => {
    const tileset = solidTiles([RED], 64, 16);
    tileset.renderSize = "grid";
    expect(boxOf(tileset, [[1, 1, 1]])).toEqual({ x: 32, y: 32, width: 32, height: 32 });
    tileset.fillMode = "preserve-aspect-fit";
    expect(boxOf(tileset, [[1, 1, 1]])).toEqual({ x: 32, y: 44, width: 32, height: 8 });
  });

  test("a tile of a collection shows its sub-rectangle, as far as the image goes", () => {
    const tileset = new Tileset();
    tileset.addTile(blocks([[RED, GREEN]], 10), { rect: { x: 10, y: 4, width: 15, height: 6 } });
    const picture = drawOnce(backEnd, mapWith(tileset, [[0, 0, 1]]));
    expect(picture.box()).toEqual({ x: 0, y: 26, width: 10, height: 6 });
    expect(picture.colors()).toEqual([CLEAR, GREEN]);
  });

  test.for([
    [{ orientation: "isometric", tileWidth: 64, tileHeight: 32 }, [3, 1], [352, 64]],
    [
      { orientation: "hexagonal", tileWidth: 52, tileHeight: 24, hexSideLength: 12, staggerAxis: "x" },
      [3, 2],
      [96, 60],
    ],
    [
      { orientation: "hexagonal", tileWidth: 52, tileHeight: 24, hexSideLength: 12, staggerAxis: "x" },
      [2, 2],
      [64, 48],
    ],
    [{ orientation: "staggered", tileWidth: 64, tileHeight: 32, staggerIndex: "even" }, [1, 2], [96, 32]],
    [{ orientation: "oblique", tileWidth: 32, tileHeight: 16, skewX: 8, skewY: 2 }, [2, 3], [96, 52]],
  ])("%o puts cell %o at %o", ([layout, [col, row], [x, y]]) => {
    const { tileWidth: width, tileHeight: height } = layout;
    expect(boxOf(solidTiles([RED], width, height), [[col, row, 1]], layout)).toEqual({ x, y, width, height });
  });

  test.for([
    [{}, 0],
    [{ diagonal: true }, 60],
    [{ rotate120: true }, 120],
    [{ diagonal: true, rotate120: true }, 180],
  ])("on a hexagonal map, %o turns a tile by %d degrees", ([flips, degrees]) => {
    const image = blocks(
      [
        [CLEAR, RED, CLEAR],
        [CLEAR, GREEN, CLEAR],
        [CLEAR, CLEAR, CLEAR],
      ],
      20,
    );
    const layout = { orientation: "hexagonal", tileWidth: 60, hexSideLength: 30 };
    const picture = drawOnce(
      backEnd,
      mapWith(new Tileset({ image, tileWidth: 60 }), [[0, 0, withFlips(1, flips)]], layout),
    );
    const towards = (angle) =>
      picture.at(30 + 22 * Math.sin((angle * Math.PI) / 180), 30 - 22 * Math.cos((angle * Math.PI) / 180));
    expect([towards(degrees), towards(degrees + 60), towards(degrees - 60), picture.at(30, 30)]).toEqual([
      RED,
      CLEAR,
      CLEAR,
      GREEN,
    ]);
  });

  test("a map's own position and scale move its picture, and z lifts only an isometric one", () => {
    const flat = mapWith(solidTiles([RED], 32), [[1, 0, 1]], { x: 10, y: 20, z: 5, scale: 2 });
    expect(drawOnce(backEnd, flat, cameraAt(0, 0, 200, 200)).box()).toEqual({
      x: 74,
      y: 20,
      width: 64,
      height: 64,
    });
    const isometric = mapWith(solidTiles([RED], 32, 16), [[0, 0, 1]], {
      orientation: "isometric",
      tileHeight: 16,
      x: 16,
      z: 5,
    });
    expect(drawOnce(backEnd, isometric, new Camera({ width: 100, height: 100 })).box()).toEqual({
      x: 50,
      y: 53,
      width: 32,
      height: 16,
    });
  });

  test("the pixel ratio enlarges the canvas, and pixelPerfect keeps pixels whole", () => {
    const map = mapWith(solidTiles([RED], 32), [[0, 0, 1]]);
    const camera = new Camera({
      width: 100,
      height: 80,
      x: 16,
      y: 16,
      zoom: 1.8,
      pixelRatio: 1.5,
      pixelPerfect: true,
    });
    const picture = drawOnce(backEnd, map, camera);
    expect([picture.width, picture.height, picture.box()]).toEqual([
      150,
      120,
      { x: 43, y: 28, width: 64, height: 64 },
    ]);
  });

  test("a camera turned clockwise shows the map turned the other way", () => {
    const map = mapWith(solidTiles([RED], 32), [[1, 0, 1]]);
    const camera = new Camera({ width: 200, height: 200, rotation: Math.PI / 2 });
    expect(drawOnce(backEnd, map, camera).box()).toEqual({ x: 100, y: 36, width: 32, height: 32 });
  });
});
