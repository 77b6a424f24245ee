import { Camera, findObject, loadMap, ObjectLayer, Sprite, TileMap, Tileset } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { renderPng } from "tilewright/node";
import { expect, test } from "vitest";
import { makeCanvas, RED, solidTiles } from "./support/canvas.ts";

const tileset = Object.assign(solidTiles([RED, RED]), { name: "village" });
const tilesets = [tileset];
const map = TileMap.fromRows([[1, 2]], { tilesets });
const ground = map.tileLayer("Ground");
const camera = new Camera({ width: 8, height: 8 });
const renderer = createCanvasRenderer(makeCanvas());

test.for([
  ["is an await missing", () => renderer.draw(Promise.resolve(map), camera)],
  ["is an await missing", () => new Tileset({ image: Promise.resolve(), tileWidth: 16 })],
  ["A camera is needed", () => renderer.draw(map)],
  ["layers must be a list", () => renderer.draw(map, camera, { layers: "Ground" })],
  ["A map is needed", () => camera.screenToCell(10, 10)],
  ["A map is needed", () => renderPng("town.json")],
  ["col must be a finite number", () => camera.cellToScreen(map, { x: 0, y: 0 })],
  ["needs a size", () => new Camera()],
  ["or tilesets to take it from", () => new TileMap()],
  ["width must be given", () => TileMap.fromArray([1], { tilesets })],
  ["use fromArray", () => TileMap.fromRows([1, 2], { tilesets })],
  ["use fromRows", () => TileMap.fromArray([[1], [2]], { tilesets, width: 1 })],
  ['It has: "village"', () => map.gid(1, "vilage")],
  ["addLayer takes a layer", () => map.addLayer("Paths")],
  ['no option "type". Use className', () => new ObjectLayer("").addObject({ type: "Coin" })],
  ['A layer has no option "alpha"', () => new ObjectLayer("", { alpha: 1 })],
  ['A map has no option "cols"', () => new TileMap({ tileWidth: 16, cols: 4 })],
  ['A tileset has no option "padding"', () => new Tileset({ padding: 1 })],
  ['A camera has no option "zom"', () => new Camera({ width: 1, height: 1, zom: 3 })],
  ["A region is", () => ground.fill(9, 0, 0, 2, 2)],
  ["whole column and row", () => ground.get({ x: 0, y: 0 })],
  ["offsetX must be a finite number", () => (ground.offsetX = NaN)],
  ["fps must be above 0", () => tileset.setAnimation(0, { tiles: [0, 1] })],
  ["An animation is", () => tileset.setAnimation(0, [0, 1])],
  ["not a shape", () => new ObjectLayer("O").addObject({ shape: "circle" })],
  ["needs a width and a height", () => new ObjectLayer("O").addObject({ text: { text: "Hi" } })],
  ["not a colour", () => new ObjectLayer("O", { color: "red" })],
  ["A sprite shows", () => new Sprite({ gid: 1 })],
  ['no option "alpha"', () => new Sprite({ tileset, alpha: 0.5 })],
  ["has no tile 9", () => new Sprite({ tileset, tile: 9 })],
  [
    "inside its image of 32x16",
    () => new Sprite({ image: tileset.image, rect: { x: 20, y: 0, width: 16, height: 16 } }),
  ],
  ["is { rects, fps }", () => new Sprite({ image: tileset.image }).play({ tiles: [0], fps: 1 })],
  [
    "A sprite's x must be a finite number",
    () => renderer.draw(map, camera, { sprites: [Object.assign(new Sprite({ tileset }), { x: NaN })] }),
  ],
  ["sprites must be a list", () => renderer.draw(map, camera, { sprites: new Sprite({ tileset }) })],
  ["not a Sprite", () => renderer.draw(map, camera, { sprites: [{ x: 0, y: 0 }] })],
  [
    'no layer named "Roof"',
    () => renderer.draw(map, camera, { sprites: [new Sprite({ tileset, layer: "Roof" })] }),
  ],
  ['no layer named "Sky"', () => renderer.draw(map, camera, { to: "Sky" })],
  ["not a part", () => renderer.draw(map, camera, { part: "below" })],
  ["overlays must be a list", () => renderer.draw(map, camera, { overlays: true })],
  ["A map is needed", () => camera.follow({ x: 0, y: 0 })],
  ["not a limit", () => loadMap({}, { limits: { layer: 1 } })],
  ["Pass its bytes", () => loadMap(new Blob())],
  ["does not lead anywhere", () => loadMap("http://")],
])("a wrong call says: %s", async ([message, call]) => {
  await expect(Promise.resolve().then(call)).rejects.toMatchObject({
    code: "bad-argument",
    message: expect.stringContaining(message),
  });
  expect([map.layers.length, ground.offsetX, ...ground.read()]).toEqual([1, 0, 1, 2]);
});

test("what is read-only can't be changed by accident", () => {
  expect(() => (map.width = 50)).toThrow(TypeError);
  expect(() => map.layers.pop()).toThrow(TypeError);
});

test("removeObject refuses a snapshot, and removes nothing", () => {
  const own = new TileMap({ tileWidth: 16 });
  const layer = own.addLayer(new ObjectLayer("Things"));
  for (const name of ["a", "b"]) layer.addObject({ name });
  expect(() => layer.removeObject(findObject(own, { name: "a" }))).toThrow("the source of");
  expect(layer.objects).toHaveLength(2);
});
