import { Container } from "pixi.js";
import { Camera, ObjectLayer, Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { DebugOverlay } from "tilewright/debug";
import { MapContainer } from "tilewright/pixi";
import { createWebGLRenderer } from "tilewright/webgl";
import { describe, expect, onTestFinished, test } from "vitest";
import { blocks, BLUE, GREEN, MAGENTA, noise, RED, solidTiles, YELLOW } from "../support/canvas.ts";
import { openContext, watchDrawCalls, watchObjects } from "../support/gl.ts";
import { runs } from "../support/length.ts";
import { cameraAt, drawOnce, Picture } from "../support/picture.ts";
import { startPixi } from "../support/pixi.ts";

const hosts = {
  webgl() {
    const { gl } = openContext(256, 256);
    return { gl, create: (_map, options) => createWebGLRenderer(gl, options) };
  },
  async pixi() {
    const pixi = await startPixi({ width: 256, height: 256 });
    const stage = new Container();
    onTestFinished(() => pixi.destroy());
    const create = (map, options) => {
      const tiles = stage.addChild(new MapContainer(map, options));
      const draw = (_map, camera, drawOptions) => {
        tiles.update(camera, drawOptions);
        pixi.render(stage);
      };
      return { draw, destroy: () => tiles.destroy() };
    };
    return { gl: pixi.gl, create };
  },
};

/** A map that takes every path, from column 0 to `columns`. */
function longMap(columns) {
  const map = new TileMap({
    tilesets: [new Tileset({ image: noise(32, 32), tileWidth: 16 }), solidTiles([BLUE], 9, 20)],
  });
  const strip = (row, height) => ({ col: 0, row, width: columns, height });
  map.addLayer(new TileLayer("Ground")).fill(1, strip(0, 16));
  map.addLayer(new TileLayer("Tall", { blendMode: "difference" })).fill(5, strip(3, 1));
  map.addLayer(new TileLayer("Fence")).fill(5, strip(5, 1));
  map.addLayer(new TileLayer("Walls", { ysort: true })).fill(5, strip(8, 1));
  map
    .addLayer(new ObjectLayer("Signs"))
    .addObject({ name: "sign", text: { text: "Hi" }, width: 30, height: 20 });
  return map;
}

describe.each(Object.keys(hosts))("%s", (name) => {
  test("10,000 moving, sorted sprites from five textures, among sorted tiles, take a handful of draw calls", async () => {
    const { gl, create } = await hosts[name]();
    const countCalls = watchDrawCalls(gl);
    const map = longMap(16);
    map.removeLayer("Tall");
    // These are too large to share a texture.
    const images = [RED, GREEN, YELLOW, MAGENTA].map((color) => blocks([[color]], 1100, 8));
    const rect = { x: 0, y: 0, width: 4, height: 8 };
    const sprites = Array.from(
      { length: 10_000 },
      (_, index) => new Sprite({ image: images[index % 4], rect, flash: index % 7 ? 0 : 1 }),
    );
    const [renderer, camera] = [create(map), cameraAt(0, 0, 256, 256)];
    for (const frame of [1, 2]) {
      sprites.forEach((sprite, index) =>
        Object.assign(sprite, { x: (index * 37 * frame) % 251, y: 8 + ((index * 101 + frame) % 241) }),
      );
      expect(countCalls(() => renderer.draw(map, camera, { sprites }))).toBeLessThanOrEqual(5);
    }
    map.removeLayer("Signs");
    renderer.draw(map, camera, { sprites });
    expect(new Picture(gl.canvas).differences(drawOnce("canvas", map, camera, { sprites }))).toBe(0);
  });

  test("making and destroying many renderers leaves no GL object behind", async () => {
    const { gl, create } = await hosts[name]();
    const countObjects = watchObjects(gl);
    const map = longMap(16);
    const options = {
      sprites: [new Sprite({ image: noise(8, 8), x: 9, y: 9 })],
      overlays: [new DebugOverlay()],
    };
    const counts = Array.from({ length: runs(200) }, () => {
      const renderer = create(map);
      renderer.draw(map, cameraAt(0, 0, 64, 64), options);
      renderer.destroy();
      return countObjects();
    });
    // Pixi keeps its compiled programs.
    expect([...new Set(counts)]).toEqual([name === "pixi" ? counts[0] : 0]);
  });

  test("panning across a huge map leaves the number of GL objects level", async () => {
    const { gl, create } = await hosts[name]();
    const countObjects = watchObjects(gl);
    const map = longMap(20_000);
    map.removeLayer("Tall");
    // The shared sheet takes the first 4 MiB.
    const renderer = create(map, { cacheBytes: 5 * 2 ** 20 });
    const counts = Array.from({ length: 600 }, (_, frame) => {
      renderer.draw(map, new Camera({ width: 256, height: 64, x: frame * 512, y: 100 }), { sprites: [] });
      return countObjects();
    });
    expect(Math.max(...counts.slice(400))).toBeLessThanOrEqual(Math.max(...counts.slice(0, 400)) + 8);
    expect(Math.max(...counts)).toBeLessThan(1000);
  });
});
