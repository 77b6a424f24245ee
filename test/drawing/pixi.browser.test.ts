import { AlphaFilter, Container, Mesh, Sprite as PixiSprite, RenderTexture, Texture } from "pixi.js";
import { Camera, Sprite, TileLayer, TileMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { Light, Lighting } from "tilewright/light";
import { MapContainer } from "tilewright/pixi";
import { expect, onTestFinished, test, vi } from "vitest";
import { countOf, GRASS_TILE, isometricMap, PLANK_TILE } from "../support/actors.ts";
import { BLUE, CLEAR, GREEN, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { cameraAt, drawOnce, Picture } from "../support/picture.ts";
import { startPixi } from "../support/pixi.ts";
import { worldOf } from "../support/world.ts";

async function open(map, camera, options) {
  const warnings = vi.spyOn(console, "warn");
  const pixi = await startPixi({ width: camera.width, height: camera.height, ...options });
  const stage = new Container();
  const tiles = stage.addChild(new MapContainer(map));
  onTestFinished(() => {
    stage.destroy({ children: true });
    pixi.destroy();
    const said = warnings.mock.calls.map(String);
    warnings.mockRestore();
    if (said.length > 0) throw new Error(`Pixi warned: ${said.join("\n")}`);
  });
  const draw = () => {
    tiles.update(camera, { time: 0 });
    pixi.render(stage);
    return new Picture(pixi.canvas);
  };
  return { pixi, stage, tiles, draw };
}

const figure = (x, y, tint = WHITE) =>
  new PixiSprite({ texture: Texture.WHITE, width: 8, height: 24, anchor: { x: 0.5, y: 1 }, x, y, tint });

function yard() {
  const map = new TileMap({
    width: 4,
    height: 5,
    tilesets: [solidTiles([GREEN, BLUE]), solidTiles([RED], 16, 32)],
  });
  map.addLayer(new TileLayer("Ground")).fill(1);
  map.addLayer(new TileLayer("Walls", { ysort: true })).set(1, 2, 3);
  map.addLayer(new TileLayer("Overhead")).set(3, 2, 2);
  return map;
}

test("flat layers are one mesh, and a steady frame leaves the scene alone", async () => {
  const map = new TileMap({ width: 1000, height: 1000, tilesets: [solidTiles([RED])] });
  for (const name of ["Ground", "Paths"]) map.addLayer(new TileLayer(name)).fill(1);
  const camera = cameraAt(8, 8, 600, 300);
  const { tiles, draw } = await open(map, camera);
  expect(draw().colors()).toEqual([RED]);
  expect(tiles.children.filter((child) => child instanceof Mesh)).toHaveLength(1);
  const changes = vi.fn();
  tiles.on("childAdded", changes).on("childRemoved", changes);
  camera.x += 5;
  draw();
  expect([changes.mock.calls.length, tiles.stats.uploads]).toEqual([0, 0]);
});

test("the user's sprites are lit, in front of an unlit one too, at any resolution", async () => {
  const map = yard();
  const camera = Object.assign(cameraAt(0, 0, 64, 64), { pixelRatio: 2 });
  const { pixi, stage, tiles } = await open(map, camera, { resolution: 2, backgroundAlpha: 1 });
  tiles.addActor(figure(8, 24, BLUE), { unlit: true });
  for (const x of [12, 40]) tiles.addActor(figure(x, 28));
  const lighting = new Lighting(createCollision(map), {
    ambient: "#808080",
    lights: [new Light({ x: 56, y: 40, radius: 1, intensity: 4 })],
  });
  tiles.update(camera, { lighting });
  pixi.render(stage);
  const picture = new Picture(pixi.canvas);
  expect([12, 22, 80].map((x) => picture.at(x, 20))).toEqual([BLUE, "#808080", "#808080"]);
  expect(picture.at(112, 80)).toBe(BLUE);
});

test("the light of a map leaves alone one that is beside it", async () => {
  const camera = cameraAt(0, 0, 128, 64);
  const { stage, tiles, pixi } = await open(yard(), camera);
  const east = stage.addChild(new MapContainer(Object.assign(yard(), { x: 64 })));
  for (const each of [tiles, east])
    each.update(camera, { lighting: new Lighting(createCollision(each.map), { ambient: "#808080" }) });
  pixi.render(stage);
  const picture = new Picture(pixi.canvas);
  expect([picture.at(63, 4), picture.at(64, 4)]).toEqual(["#008000", "#008000"]);
});

test("the user's sprites sort with ysort tiles and each other, and sit between layers", async () => {
  const { tiles, draw } = await open(yard(), cameraAt(0, 0, 64, 80));
  const hero = figure(24, 40);
  const actor = tiles.addActor(hero);
  const seenAt = (x, y) => hero.position.set(x, y) && countOf(draw(), WHITE) / 8;
  expect([seenAt(24, 40), seenAt(24, 56), seenAt(56, 56)]).toEqual([0, 24, 8]);
  actor.layer = "Overhead";
  expect(seenAt(56, 56)).toBe(24);
  actor.layer = "Ground";
  expect(seenAt(24, 56)).toBe(8);
  actor.layer = undefined;
  tiles.addActor(figure(8, 50, YELLOW));
  expect([seenAt(8, 48), seenAt(8, 52)]).toEqual([2, 24]);
});

test("an actor is placed on the ground, at its height, under any camera", async () => {
  const map = isometricMap();
  map.addLayer(new TileLayer("Ground")).fill(GRASS_TILE);
  map
    .addLayer(new TileLayer("Bridge", { elevation: 16 }))
    .fill(PLANK_TILE, { col: 3, row: 3, width: 4, height: 4 });
  const camera = new Camera({ width: 200, height: 200, x: 150, y: 150, zoom: 2, pixelRatio: 2 });
  const { tiles, draw } = await open(map, camera, { resolution: 2 });
  const actor = tiles.addActor(figure(170, 160));
  expect(countOf(draw(), WHITE)).toBe(0);
  actor.z = 16;
  const { x, y } = camera.groundToScreen(map, 170, 160, 16);
  const picture = draw();
  expect([
    countOf(picture, WHITE),
    picture.at(2 * x - 16, 2 * y - 1),
    picture.at(2 * x + 15, 2 * y - 96),
  ]).toEqual([8 * 24 * 16, WHITE, WHITE]);
});

test("an actor leaves when it is removed, destroyed or moved, and outlives the container", async () => {
  const { tiles, stage, draw } = await open(yard(), cameraAt(0, 0, 64, 80));
  const [removed, destroyed, moved, kept] = [4, 12, 20, 28].map((x) => figure(x, 78));
  for (const each of [removed, destroyed, moved, kept]) tiles.addActor(each);
  expect(countOf(draw(), WHITE)).toBe(4 * 192);
  expect([tiles.removeActor(removed), tiles.removeActor(removed)]).toEqual([true, false]);
  destroyed.destroy();
  new Container().addChild(moved);
  expect(countOf(draw(), WHITE)).toBe(192);
  tiles.destroy();
  expect([removed.destroyed, kept.destroyed, kept.parent, stage.children.length]).toEqual([
    false,
    false,
    null,
    0,
  ]);
  expect(() => tiles.update(cameraAt(0, 0, 1, 1))).toThrow("destroyed");
});

test("it takes its position, alpha and filters from Pixi, and draws into a texture", async () => {
  const map = TileMap.fromRows([[1], [2]], { tilesets: [solidTiles([RED, GREEN])] });
  const { pixi, stage, tiles, draw } = await open(map, cameraAt(0, 0, 32, 32));
  tiles.x = 16;
  stage.alpha = 0.5;
  expect([draw().at(8, 8), draw().rgba(24, 8)]).toEqual([CLEAR, [255, 0, 0, expect.closeTo(127.5, -0.3)]]);
  stage.alpha = 1;
  tiles.filters = [new AlphaFilter({ alpha: 0.5 })];
  expect(draw().rgba(24, 24)).toEqual([0, 255, 0, expect.closeTo(127.5, -0.3)]);
  tiles.filters = [];
  const target = RenderTexture.create({ width: 32, height: 32 });
  pixi.render({ container: stage, target });
  expect(new Picture(pixi.extract.canvas(target)).at(24, 8)).toBe(RED);
});

test.for([
  { antialias: true },
  { useBackBuffer: true, antialias: true },
  { backgroundAlpha: 1 },
  { backgroundAlpha: 1, antialias: true },
])("blend modes work in a Pixi with %o", async (options) => {
  const map = yard();
  map
    .addLayer(new TileLayer("Shade", { blendMode: "difference" }))
    .fill(2, { col: 0, row: 0, width: 2, height: 2 });
  const camera = cameraAt(0, 0, 64, 80);
  const { draw } = await open(map, camera, options);
  expect(draw().differences(drawOnce("webgl", map, camera))).toBe(0);
});

test("sprites that go in two updates between renders are gone", async () => {
  const map = yard();
  const camera = cameraAt(0, 0, 64, 80);
  const { pixi, stage, tiles } = await open(map, camera);
  const sprites = [8, 24, 40, 56].map((x) => new Sprite({ tileset: solidTiles([WHITE]), x, y: 80 }));
  for (const counts of [[4], [3, 1]]) {
    for (const count of counts) tiles.update(camera, { sprites: sprites.slice(0, count) });
    pixi.render(stage);
    expect(countOf(new Picture(pixi.canvas), WHITE)).toBe(counts.at(-1) * 256);
  }
});

test("it survives a lost context", async () => {
  const { pixi, draw } = await open(yard(), cameraAt(0, 0, 64, 80));
  const before = draw();
  const restored = new Promise((resolve) =>
    pixi.canvas.addEventListener("webglcontextrestored", () => setTimeout(resolve)),
  );
  pixi.context.forceContextLoss();
  await restored;
  expect(draw().differences(before)).toBe(0);
});

test("WebGL 1 is refused with the cure", async () => {
  const { draw } = await open(yard(), cameraAt(0, 0, 8, 8), { preferWebGLVersion: 1 });
  expect(draw).toThrow("WebGL2");
});

test("in a world, an actor on a border is sorted with the tiles of both maps", async () => {
  const world = await worldOf([0, 64].map((x) => ({ x, y: 0, make: yard })));
  world.maps[1].layers[1].set(0, 3, 3);
  const { tiles, draw } = await open(world, cameraAt(0, 0, 128, 80));
  tiles.addActor(figure(64, 56));
  const picture = draw();
  expect([picture.at(62, 40), picture.at(62, 52), picture.at(66, 52)]).toEqual([BLUE, WHITE, RED]);
});
