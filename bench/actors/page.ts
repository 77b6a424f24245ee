import { Camera, Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { makeSheets } from "../frames/sheets.ts";
import { seeded, VIEW, WORKLOADS } from "../frames/workload.ts";
import { type BackEnd, openHost } from "./back-ends.ts";

/** The mean milliseconds of a frame, and its draw calls. */
export interface SpriteRun {
  mainThread: number;
  wholeFrame: number;
  drawCalls: number;
}

declare global {
  /** Times frames with 10,000 moving sprites. */
  var measureSprites: (backEnd: BackEnd, frames: number) => Promise<SpriteRun>;
  /** Readies the next two. */
  var startChurn: (backEnd: BackEnd) => Promise<void>;
  /** Makes so many renderers, draws with each, and destroys it. */
  var churnRenderers: (count: number) => void;
  /** Draws so many frames, each of which shows only new ground. */
  var churnPan: (frames: number) => void;
}

const tileset = new Tileset({ image: makeSheets(WORKLOADS.base)[0]!, tileWidth: 16 });

/** Ground, and sorted walls on a twentieth of the cells. */
function makeMap(width: number, height: number): TileMap {
  const random = seeded(4);
  const map = new TileMap({ width, height, tilesets: [tileset] });
  const cells = (gid: () => number): Uint16Array => Uint16Array.from({ length: width * height }, gid);
  map.addLayer(new TileLayer("Ground")).write(
    map.bounds!,
    cells(() => 1 + random() * 128),
  );
  map.addLayer(new TileLayer("Walls", { ysort: true })).write(
    map.bounds!,
    cells(() => (random() < 0.05 ? 129 + random() * 128 : 0)),
  );
  return map;
}

function makeSprites(count: number): Sprite[] {
  const random = seeded(5);
  return Array.from(
    { length: count },
    (_, index) =>
      new Sprite({ tileset, tile: 128 + (index % 128), x: random() * VIEW.width, y: random() * VIEW.height }),
  );
}

globalThis.measureSprites = async (backEnd, frames) => {
  const host = await openHost(backEnd);
  const map = makeMap(128, 128);
  const renderer = host.create(map);
  const camera = new Camera({ ...VIEW, x: VIEW.width / 2, y: VIEW.height / 2 });
  const sprites = makeSprites(10_000);
  const run = { mainThread: 0, wholeFrame: 0, drawCalls: 0 };
  for (let frame = -10; frame < frames; frame++) {
    sprites.forEach((sprite, index) => {
      sprite.x = (sprite.x + 0.3 + (index % 5) / 4) % VIEW.width;
      sprite.y = (sprite.y + 0.2 + (index % 7) / 6) % VIEW.height;
    });
    const start = performance.now();
    renderer.draw(map, camera, { sprites });
    const issued = performance.now();
    host.finish();
    if (frame < 0) continue;
    run.mainThread += (issued - start) / frames;
    run.wholeFrame += (performance.now() - start) / frames;
    run.drawCalls = Math.max(run.drawCalls, renderer.stats.drawCalls);
  }
  return run;
};

globalThis.startChurn = async (backEnd) => {
  const host = await openHost(backEnd);
  const map = makeMap(400_000, 16);
  const sprites = makeSprites(20);
  const camera = new Camera({ width: 512, height: 256, x: 256, y: 128 });
  // A small cache, so that it is full when the first figure is taken.
  const panning = host.create(map, { cacheBytes: 12 * 2 ** 20 });
  globalThis.churnRenderers = (count) => {
    for (let made = 0; made < count; made++) {
      const renderer = host.create(map);
      renderer.draw(map, camera, { sprites });
      host.finish();
      renderer.destroy();
    }
  };
  globalThis.churnPan = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      camera.x += camera.width * 4;
      panning.draw(map, camera, { sprites });
      host.finish();
    }
  };
};
