import { TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { expect, onTestFinished, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, inBrowser, makeCanvas, RED, solidTiles } from "../support/canvas.ts";
import { cameraAt, Picture } from "../support/picture.ts";

function onContext(width, height, options) {
  const context = makeCanvas(width, height).getContext("2d");
  return {
    context,
    renderer: createCanvasRenderer(context, options),
    picture: () => new Picture(context.canvas),
  };
}

/** Records each time that an image is drawn on one of the renderer's own canvases, which still happens. */
function watchDrawing(image) {
  const prototype = inBrowser
    ? OffscreenCanvasRenderingContext2D.prototype
    : Object.getPrototypeOf(makeCanvas().getContext("2d"));
  const { drawImage } = prototype;
  const targets = [];
  prototype.drawImage = function (...args) {
    if (args[0] === image) targets.push(this);
    drawImage.apply(this, args);
  };
  onTestFinished(() => void (prototype.drawImage = drawImage));
  return targets;
}

test("drawTile draws one tile at a place and scale, flipped and animated", () => {
  const tileset = new Tileset({ image: blocks([[RED, GREEN, BLUE, RED]], 8, 16), tileWidth: 16 });
  tileset.setAnimation(0, { tiles: [0, 1], fps: 10 });
  const map = TileMap.fromRows([[0]], { tilesets: [tileset] });
  const { renderer, picture } = onContext(100, 100);
  renderer.drawTile(map, withFlips(1, { horizontal: true }), { x: 10, y: 20, scale: 3, time: 100 });
  renderer.drawTile(map, 99);
  expect(picture().box()).toEqual({ x: 10, y: 20, width: 48, height: 48 });
  expect([picture().at(12, 30), picture().at(50, 30)]).toEqual([RED, BLUE]);
});

test("drawMap follows the context's transform and alpha, keeps what is there, and leaves the state as it was", () => {
  const map = TileMap.fromRows([[1, 0]], { tilesets: [solidTiles([RED])] });
  const { context, renderer, picture } = onContext(100, 100);
  context.fillStyle = BLUE;
  context.fillRect(90, 90, 10, 10);
  context.translate(5, 6);
  context.globalAlpha = 0.2;
  renderer.drawMap(map, { x: 10, y: 20, scale: 2 });
  expect(
    [
      [15, 26],
      [46, 57],
      [47, 57],
      [14, 26],
      [95, 95],
    ].map(([x, y]) => picture().at(x, y)),
  ).toEqual([`${RED}33`, `${RED}33`, CLEAR, CLEAR, BLUE]);
  expect([context.getTransform().e, context.imageSmoothingEnabled, context.globalAlpha]).toEqual([
    5,
    true,
    expect.closeTo(0.2),
  ]);
});

test("a large layer that is drawn in strips has no seam and no overlap between them", () => {
  const map = new TileMap({ tilesets: [solidTiles(["#80808080"], 4, 2)], tileWidth: 4, tileHeight: 1 });
  const layer = map.addLayer(new TileLayer("Glow", { blendMode: "screen" }));
  for (let row = 1; row < 64; row += 2) layer.set(0, row, 1);
  for (let chunk = 1; chunk < 3000; chunk++) layer.set(chunk * 16, 0, 1);
  const { renderer, picture } = onContext(4, 64);
  renderer.draw(map, cameraAt(0, 0, 4, 64));
  expect(picture().colors()).toEqual(["#80808080"]);
});

test("given a context, it draws inside the camera's size and leaves the canvas's alone", () => {
  const map = TileMap.fromRows(
    [
      [1, 1, 1],
      [1, 1, 1],
    ],
    { tilesets: [solidTiles([RED])] },
  );
  const { context, renderer, picture } = onContext(100, 100);
  renderer.draw(map, cameraAt(0, 0, 20, 10));
  expect([context.canvas.width, picture().box()]).toEqual([100, { x: 0, y: 0, width: 20, height: 10 }]);
});

test("each chunk is drawn once for each frame of its animation, and again only when edited", () => {
  const tileset = solidTiles([RED, GREEN]);
  tileset.setAnimation(1, { tiles: [0, 1], fps: 10 });
  const map = new TileMap({ width: 32, height: 16, tilesets: [tileset] });
  const layer = map.addLayer(new TileLayer("Ground"));
  layer.fill(1);
  layer.set(0, 0, 2);
  const { renderer } = onContext(512, 256);
  const drawn = watchDrawing(tileset.image.pixels);
  const tilesDrawn = (time) => {
    renderer.draw(map, cameraAt(0, 0, 512, 256), { time });
    return drawn.splice(0).length;
  };
  expect([0, 0, 100, 200, 300].map(tilesDrawn)).toEqual([512, 0, 256, 0, 0]);
  layer.set(20, 3, 0);
  layer.set(21, 3, 0x80000000 + layer.get(22, 3));
  expect(tilesDrawn(0)).toBe(1);
});

test("the cache is bounded: what was seen long ago is drawn again", () => {
  const tileset = solidTiles([RED]);
  const map = TileMap.fromArray(Array(16 * 20).fill(1), { width: 16 * 20, tilesets: [tileset] });
  const drawn = watchDrawing(tileset.image.pixels);
  const redrawnWith = (cacheBytes) => {
    const { renderer } = onContext(256, 16, { cacheBytes });
    for (let chunk = 0; chunk < 20; chunk++) renderer.draw(map, cameraAt(chunk * 256, 0, 256, 16));
    drawn.length = 0;
    renderer.draw(map, cameraAt(0, 0, 256, 16));
    return drawn.length;
  };
  expect([redrawnWith(2 ** 26), redrawnWith(2 ** 20)]).toEqual([0, 16]);
});
