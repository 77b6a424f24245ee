import { Camera, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, MAGENTA, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage } from "../support/picture.ts";

const quarters = (picture, left = 0) =>
  [
    [4, 4],
    [12, 4],
    [4, 12],
    [12, 12],
  ].map(([x, y]) => picture.at(left + x, y));

/** Each flip, with where it sends the top-left, top-right, bottom-left and bottom-right quarters. */
const FLIPS = [
  [{}, [0, 1, 2, 3]],
  [{ horizontal: true }, [1, 0, 3, 2]],
  [{ vertical: true }, [2, 3, 0, 1]],
  [{ horizontal: true, vertical: true }, [3, 2, 1, 0]],
  [{ diagonal: true }, [0, 2, 1, 3]],
  [{ diagonal: true, horizontal: true }, [2, 0, 3, 1]],
  [{ diagonal: true, vertical: true }, [1, 3, 0, 2]],
  [{ diagonal: true, horizontal: true, vertical: true }, [3, 1, 2, 0]],
];

// An oblique map with no skew looks the same as an orthogonal one, but WebGL draws it with meshes.
const PATHS = BACK_ENDS.flatMap((backEnd) =>
  ["orthogonal", "oblique"].map((orientation) => [backEnd, orientation]),
);

describe.each(PATHS)("%s, %s", (backEnd, orientation) => {
  const fromRows = (rows, ...tilesets) => TileMap.fromRows(rows, { tilesets, orientation });

  test.for([1.94, 1.2, 0.37, 7.3])("no neighbour in the sheet and no gap shows at zoom %d", (zoom) => {
    const image = blocks(
      [
        [MAGENTA, MAGENTA, MAGENTA],
        [MAGENTA, GREEN, MAGENTA],
        [MAGENTA, MAGENTA, MAGENTA],
      ],
      16,
    );
    const map = new TileMap({ orientation, tilesets: [new Tileset({ image, tileWidth: 16 })] });
    const layer = map.addLayer(new TileLayer("Ground"));
    layer.fill(5, { col: -60, row: -60, width: 120, height: 120 });
    layer.fill(withFlips(5, { diagonal: true }), { col: -3, row: -3, width: 3, height: 6 });
    for (const smoothing of [false, true]) {
      for (const rotation of [0, 0.4]) {
        const camera = new Camera({ width: 301, height: 200, x: 3.37, y: -7.61, zoom, rotation });
        expect(drawOnce(backEnd, map, camera, { smoothing }).colors()).toEqual([GREEN]);
      }
    }
  });

  test("maps that touch leave no gap at a fractional zoom", () => {
    const tileset = solidTiles([GREEN]);
    const maps = [0, 48].map((x) => Object.assign(fromRows([[1, 1, 1]], tileset), { x }));
    const stage = openStage(backEnd);
    for (let step = 0; step < 20; step++) {
      const camera = new Camera({ width: 40, height: 10, x: 46 + step * 0.173, y: 8, zoom: 1.37 });
      stage.draw(maps[0], camera);
      expect(stage.draw(maps[1], camera, { clear: false }).colors()).toEqual([GREEN]);
    }
  });

  test("an erased tile goes, though a larger one is put far away in the same frame", () => {
    const map = new TileMap({
      orientation,
      tileWidth: 16,
      tilesets: [solidTiles([RED], 16, 17), solidTiles([BLUE], 300)],
    });
    const layer = map.addLayer(new TileLayer("Ground"));
    for (const [col, row] of [
      [-20, 5],
      [3, 3],
      [17, 3],
    ])
      layer.set(col, row, 1);
    const stage = openStage(backEnd);
    expect(stage.draw(map, cameraAt(0, 0, 99, 99)).at(56, 56)).toBe(RED);
    layer.set(3, 3, 0);
    layer.set(1000, 1000, 2);
    expect(stage.draw(map, cameraAt(0, 0, 99, 99)).at(56, 56)).toBe(CLEAR);
  });

  test("setImage shows what has been painted on a sheet", () => {
    const tileset = solidTiles([RED, GREEN]);
    const map = fromRows([[1]], tileset);
    const stage = openStage(backEnd);
    stage.draw(map);
    tileset.image.pixels.getContext("2d").fillRect(0, 0, 16, 16);
    tileset.setImage(tileset.image);
    expect(stage.draw(map).colors()).toEqual([GREEN]);
  });

  test("extreme offsets and parallax are drawn, or culled, without a long wait", () => {
    const map = fromRows([[1]], Object.assign(solidTiles([RED], 4096, 16), { offsetX: 3e6, offsetY: 3e6 }));
    const camera = new Camera({ width: 64, height: 64, x: 1.5e6, y: 1.5e6, zoom: 1e-5 });
    expect(drawOnce(backEnd, map, camera).at(5, 5)).toBe(CLEAR);
    Object.assign(map.layers[0], { blendMode: "multiply", parallaxX: 1e20 });
    expect(drawOnce(backEnd, map, cameraAt(9, 9, 8, 8)).colors()).toEqual([CLEAR]);
  });

  test("smoothing blends pixels, and can change between frames", () => {
    const map = fromRows(
      [[1]],
      new Tileset({
        image: blocks([
          [RED, BLUE],
          [BLUE, RED],
        ]),
        tileWidth: 2,
      }),
    );
    const camera = new Camera({ width: 8, height: 8, x: 1, y: 1, zoom: 8 });
    const stage = openStage(backEnd);
    expect(stage.draw(map, camera).colors()).toEqual([BLUE, RED]);
    stage.renderer.smoothing = true;
    expect(stage.draw(map, camera).colors().length).toBeGreaterThan(5);
  });

  test("an animated tile keeps each flip, and all show the same frame, one that starts off screen too", () => {
    const frames = [
      [RED, GREEN, BLUE, YELLOW],
      [WHITE, MAGENTA, YELLOW, RED],
    ];
    const rows = [0, 2].map((start) => frames.flatMap((frame) => frame.slice(start, start + 2)));
    const tileset = new Tileset({ image: blocks(rows, 8), tileWidth: 16 });
    tileset.setAnimation(0, { tiles: [0, 1], fps: 10 });
    const map = fromRows(
      [[...FLIPS.map(([flips]) => withFlips(1, flips)), ...Array(200).fill(0), 1]],
      tileset,
    );
    const stage = openStage(backEnd);
    for (const [time, frame] of [
      [0, 0],
      [150, 1],
      [250, 0],
      [399, 1],
    ]) {
      const picture = stage.draw(map, cameraAt(0, 0, 128, 16), { time });
      FLIPS.forEach(([, order], col) =>
        expect(quarters(picture, col * 16)).toEqual(order.map((index) => frames[frame][index])),
      );
    }
    expect(quarters(stage.draw(map, cameraAt(208 * 16, 0, 16, 16), { time: 399 }))).toEqual(frames[1]);
  });

  test("empty cells show what is below an opaque first tile, and each animation plays its own frames", () => {
    const tileset = solidTiles([RED, GREEN, BLUE, YELLOW, CLEAR]);
    tileset.setAnimation(2, [
      { tile: 2, duration: 100 },
      { tile: 4, duration: 50 },
    ]);
    tileset.setAnimation(3, { tiles: [3, 0, 2], fps: 20 });
    const map = fromRows([[2, 2, 2, 0]], tileset);
    map.addLayer(new TileLayer("Upper")).write(map.bounds, [0, 3, 4, 0]);
    const stage = openStage(backEnd);
    const rowAt = (time) => {
      const picture = stage.draw(map, undefined, { time });
      return [8, 24, 40, 56].map((x) => picture.at(x, 8));
    };
    expect(rowAt(0)).toEqual([GREEN, BLUE, YELLOW, CLEAR]);
    expect(rowAt(60)).toEqual([GREEN, BLUE, RED, CLEAR]);
    expect(rowAt(120)).toEqual([GREEN, GREEN, BLUE, CLEAR]);
    expect(rowAt(150)).toEqual([GREEN, BLUE, YELLOW, CLEAR]);
  });

  test("frames from images of different sizes, and 40 animations side by side, all play", () => {
    const tileset = new Tileset();
    const colors = Array.from({ length: 40 }, (_, index) => `#${(index + 16).toString(16)}0000`);
    for (const color of colors) tileset.addTile(blocks([[color]], 4));
    const large = tileset.addTile(blocks([[BLUE]], 9));
    colors.forEach((_, id) =>
      tileset.setAnimation(id, { tiles: [id, id === 0 ? large.id : 39 - id], fps: 10 }),
    );
    const map = TileMap.fromRows([colors.map((_, id) => id + 1)], {
      tilesets: [tileset],
      orientation,
      tileWidth: 4,
    });
    const stage = openStage(backEnd);
    for (const [time, expected] of [
      [0, colors],
      [100, colors.toReversed().with(0, BLUE)],
      [200, colors],
    ]) {
      const picture = stage.draw(map, undefined, { time });
      expect(colors.map((_, col) => picture.at(col * 4 + 2, 2))).toEqual(expected);
    }
  });

  test("over 16,384 visible tiles from 20 images are each drawn from their own", () => {
    const colors = Array.from({ length: 20 }, (_, index) => `#${(index * 8 + 16).toString(16)}8040`);
    const ids = Array.from({ length: 150 * 150 }, (_, index) => ((index * 7) % 20) + 1);
    const map = TileMap.fromArray(ids, {
      width: 150,
      orientation,
      tilesets: colors.map((color) => solidTiles([color], 2)),
    });
    const picture = drawOnce(backEnd, map);
    expect(
      ids.filter(
        (id, index) => picture.at((index % 150) * 2, Math.floor(index / 150) * 2) !== colors[id - 1],
      ),
    ).toEqual([]);
  });

  test("an id outside every tileset is not drawn, and the 120-degree bit is ignored", () => {
    const picture = drawOnce(backEnd, fromRows([[3, 0x10000001, 70000]], solidTiles([RED, GREEN])));
    expect(picture.box()).toEqual({ x: 16, y: 0, width: 16, height: 16 });
    expect(picture.at(16, 0)).toBe(RED);
  });

  test("edits to cells, tilesets and images show in the next frame", () => {
    const tileset = solidTiles([RED, GREEN]);
    const map = fromRows([[1, 0]], tileset);
    const layer = map.tileLayer("Ground");
    const stage = openStage(backEnd);
    const shown = () => [8, 24].map((x) => stage.draw(map).at(x, 8));
    expect(shown()).toEqual([RED, CLEAR]);
    layer.set(1, 0, 3);
    layer.set(0, 0, 2);
    expect(shown()).toEqual([GREEN, CLEAR]);
    map.addTileset(solidTiles([BLUE]));
    expect(shown()).toEqual([GREEN, BLUE]);
    tileset.setAnimation(1, { tiles: [0], fps: 1 });
    expect(shown()).toEqual([RED, BLUE]);
    tileset.setImage(blocks([[YELLOW, WHITE]], 16));
    expect(shown()).toEqual([YELLOW, BLUE]);
    layer.fill(0);
    expect(shown()).toEqual([CLEAR, CLEAR]);
  });

  test("every layer keeps its picture when a sheet's image gets wider", () => {
    const tileset = new Tileset({
      image: blocks(
        [
          [RED, GREEN],
          [BLUE, YELLOW],
        ],
        16,
      ),
      tileWidth: 16,
    });
    const map = fromRows([[1, 2, 3, 4]], tileset);
    const stage = openStage(backEnd);
    const before = stage.draw(map);
    tileset.setImage(
      blocks(
        [
          [RED, GREEN, MAGENTA],
          [BLUE, YELLOW, MAGENTA],
        ],
        16,
      ),
    );
    expect(stage.draw(map).differences(before)).toBe(0);
  });

  test("a colour key is transparent", () => {
    const pixels = blocks([["#004080", "#004081"]], 8, 16);
    const image = { pixels, width: 16, height: 16, transparentColor: "#004080" };
    const picture = drawOnce(backEnd, fromRows([[1]], new Tileset({ image, tileWidth: 16 })));
    expect([picture.at(4, 4), picture.at(12, 4)]).toEqual([CLEAR, "#004081"]);
  });

  test("cell 10,000,000 is drawn as exactly as the origin, and both show when zoomed far out", () => {
    const far = 10_000_000;
    const chunks = [0, far].map((at) => ({ col: at, row: -at, width: 2, data: [1, 2, 2, 1] }));
    const map = TileMap.fromChunks(chunks, { orientation, tilesets: [solidTiles([RED, GREEN])] });
    const [near, distant] = [0, far * 16].map((at) =>
      drawOnce(backEnd, map, new Camera({ width: 99, height: 99, x: at + 9.3, y: 7.7 - at, zoom: 1.7 })),
    );
    expect(near.colors()).toEqual([CLEAR, GREEN, RED]);
    expect(distant.differences(near)).toBe(0);
    const camera = new Camera({ width: 50, height: 50 });
    camera.fit(map);
    expect(drawOnce(backEnd, map, camera).width).toBe(50);
  });

  test("a cache too small for one frame still gives the right picture", () => {
    const ids = Array.from({ length: 50 * 50 }, (_, index) => (index % 3) + 1);
    const map = TileMap.fromArray(ids, {
      width: 50,
      orientation,
      tilesets: [solidTiles([RED, GREEN, BLUE])],
    });
    const stage = openStage(backEnd, { cacheBytes: 1 });
    for (const x of [0, 300, 0]) {
      const camera = cameraAt(x, x, 400, 300);
      expect(stage.draw(map, camera).differences(drawOnce(backEnd, map, camera))).toBe(0);
    }
  });
});
