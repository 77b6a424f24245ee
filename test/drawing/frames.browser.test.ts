// What a back end keeps from frame to frame must never show.

import * as fc from "fast-check";
import { Container } from "pixi.js";
import { Camera, ImageLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { MapContainer } from "tilewright/pixi";
import { expect, onTestFinished, test, vi } from "vitest";
import { noise } from "../support/canvas.ts";
import { cameraAt, drawOnce, openStage, Picture } from "../support/picture.ts";
import { startPixi } from "../support/pixi.ts";

const TILE = 4;
/** Four pages meet here. */
const CORNER = 128;

/** Three layers round the corner of three pages, with nothing on the fourth. Tile 1 is animated. */
function meadow() {
  const image = noise(32, 32);
  image.getContext("2d").clearRect(0, 17, 32, 6);
  const tileset = new Tileset({ image, tileWidth: TILE });
  tileset.setAnimation(0, { tiles: [0, 1, 36], fps: 10 });
  const map = new TileMap({ infinite: true, tilesets: [tileset] });
  for (const step of [1, 3, 7]) {
    const layer = map.addLayer(new TileLayer(`Every ${step}`));
    for (let at = 0; at < 120 * 120; at += step) {
      const [col, row] = [CORNER - 60 + (at % 120), CORNER - 60 + Math.floor(at / 120)];
      if (col < CORNER || row < CORNER) layer.set(col, row, at % 211 === 0 ? 1 : 2 + ((at * 7) % 61));
    }
  }
  return map;
}

const near = (reach) => fc.integer({ min: -reach, max: reach });
const step = fc.oneof(
  { weight: 10, arbitrary: fc.record({ pan: fc.tuple(near(90), near(90)) }) },
  { weight: 4, arbitrary: fc.record({ set: fc.tuple(fc.nat(2), near(20), near(15), fc.nat(9)) }) },
  { weight: 3, arbitrary: fc.record({ wait: fc.nat(200) }) },
  fc.constantFrom({ wipe: true }, { fade: true }, { tint: true }, { resize: true }, { pan: [900, -700] }),
);

test.for([
  { backEnd: "webgl", zoom: 1 },
  { backEnd: "webgl", zoom: 0.5 },
  { backEnd: "webgl", zoom: 1.125 },
  { backEnd: "webgl", zoom: 3 },
  { backEnd: "webgl", zoom: 2, smoothing: true },
  { backEnd: "pixi", zoom: 1 },
])(
  "after pans, edits and animation, a frame is as a first one would be: %o",
  ({ backEnd, zoom, smoothing }) => {
    const kept = openStage(backEnd, { smoothing });
    const steps = fc.array(step, { minLength: 40, maxLength: 40 });
    const property = fc.property(steps, (all) => {
      const map = meadow();
      const start = { x: CORNER * TILE, y: CORNER * TILE };
      const camera = new Camera({ width: 200, height: 150, zoom, ...start });
      let time = 0;
      for (const { pan, set, wait = 0, wipe, fade, tint, resize } of all) {
        time += wait;
        if (pan) {
          // Smoothing does not round the camera, so there it moves by whole pixels.
          const [x, y] = pan.map((each) => (smoothing ? Math.round(each / 10) : each / 10) / zoom);
          Object.assign(camera, { x: camera.x + x, y: camera.y + y });
        }
        if (set) map.layers[set[0]].set(CORNER + set[1], CORNER + set[2], set[3]);
        if (wipe)
          for (const layer of map.layers) layer.fill(0, { col: CORNER, row: CORNER, width: 30, height: 30 });
        if (fade) map.layers[1].opacity *= 0.8;
        if (tint) map.layers[2].tint = map.layers[2].tint ? undefined : "#80ff40";
        if (resize) camera.resize(camera.width + 2, camera.height);
        const expected = drawOnce("webgl", map, camera, { time, smoothing });
        expect(
          kept
            .draw(map, camera, { time })
            .differences(expected, { levels: backEnd === "pixi" || smoothing ? 2 : 0 }),
        ).toBe(0);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3, endOnFailure: true });
  },
);

test.for(["webgl", "pixi"])(
  "on %s, a pixel that is centred on a page's edge shows what is before it",
  (backEnd) => {
    const map = meadow();
    for (const layer of map.layers) Object.assign(layer, { offsetX: 1, offsetY: 1 });
    const { draw } = openStage(backEnd);
    for (let frame = 0; frame < 6; frame++) {
      const camera = new Camera({
        width: 100,
        height: 80,
        zoom: 0.5,
        x: CORNER * TILE + frame * 2,
        y: CORNER * TILE,
      });
      // An offset of 1 puts every centre on a line between pixels of the art. A hair more puts it just before that.
      const shown = draw(map, camera);
      const nudged = meadow();
      for (const layer of nudged.layers) Object.assign(layer, { offsetX: 1.4, offsetY: 1.4 });
      expect(shown.differences(drawOnce("webgl", nudged, camera))).toBe(0);
    }
  },
);

test("on WebGL2 a slow pan draws only its edges, and a single picture or a split screen keeps none", () => {
  const map = meadow();
  const { canvas, draw } = openStage("webgl");
  const made = vi.spyOn(canvas.getContext("webgl2"), "texStorage2D");
  onTestFinished(() => made.mockRestore());
  const pictures = () =>
    made.mock.calls.filter(([, , , width, height]) => width === 216 && height === 166).length;
  for (let frame = 0; frame < 12; frame++) draw(map, cameraAt(280 + (frame % 2) * 150, 300, 200, 150));
  expect(pictures()).toBe(0);
  for (let frame = 0; frame < 12; frame++) draw(map, cameraAt(280 + frame, 300, 200, 150));
  expect(pictures()).toBe(1);
});

/** Two runs with a picture between them, the second of which brings `distinct` more tiles into the atlas. */
function twoRuns(distinct, tileWidth) {
  const map = new TileMap({
    width: 40,
    height: 10,
    tilesets: [new Tileset({ image: noise(tileWidth * 8, tileWidth * 8), tileWidth })],
  });
  map.addLayer(new TileLayer("First")).fill(1);
  map.addLayer(new ImageLayer("Between", { image: noise(5, 5) }));
  const second = map.addLayer(new TileLayer("Second"));
  for (let at = 0; at < distinct; at++)
    second.set(at % 40, 1 + Math.floor(at / 40), 1 + (at % 64) + (at >> 6) * 2 ** 29);
  return map;
}

test.for([
  ["grows", 100, 8],
  ["overflows", 300, 128],
])("on Pixi, a run is still drawn if the atlas %s later in the frame", ([, distinct, tileWidth]) => {
  const map = twoRuns(distinct, tileWidth);
  const camera = new Camera({ width: 320, height: 80, zoom: 8 / tileWidth });
  camera.centerOn(map);
  expect(drawOnce("pixi", map, camera).differences(drawOnce("webgl", map, camera))).toBe(0);
});

test("on Pixi an animation sends only its own tile, and a second renderer misses none", async () => {
  const map = twoRuns(300, 16);
  map.tilesets[0].tileset.setAnimation(0, { tiles: [0, 1, 2, 3], fps: 10 });
  const camera = cameraAt(0, 0, 640, 160);
  const renderers = [
    await startPixi({ width: 640, height: 160 }),
    await startPixi({ width: 640, height: 160 }),
  ];
  const stage = new Container();
  const tiles = stage.addChild(new MapContainer(map));
  onTestFinished(() => [stage, ...renderers].forEach((each) => each.destroy({ children: true })));
  const check = (time, ...shown) => {
    tiles.update(camera, { time });
    for (const pixi of shown) {
      pixi.render(stage);
      expect(new Picture(pixi.canvas).differences(drawOnce("webgl", map, camera, { time }))).toBe(0);
    }
  };
  check(0, renderers[0]);
  const sent = vi.spyOn(renderers[0].gl, "texSubImage2D");
  check(100);
  check(200, renderers[0]);
  expect(new Set(sent.mock.calls.map((call) => call.at(-1).width))).toEqual(new Set([16]));
  for (const time of [300, 400, 500]) check(time, ...renderers);
});
