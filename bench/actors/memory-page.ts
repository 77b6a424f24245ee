import { Camera, Sprite } from "tilewright";
import { type BackEnd, openHost } from "./back-ends.ts";
import { makeCrowd, makeMap, tileset } from "./crowd.ts";

declare global {
  /** Readies the next two. */
  var startChurn: (backEnd: BackEnd) => Promise<void>;
  /** Makes so many renderers, draws with each, and destroys it. */
  var churnRenderers: (count: number) => void;
  /** Draws so many frames, each of which shows only new ground. */
  var churnPan: (frames: number) => void;
}

globalThis.startChurn = async (backEnd) => {
  const host = await openHost(backEnd);
  const map = makeMap(400_000, 16);
  const sprites = makeCrowd(20).map((piece) => new Sprite({ tileset, ...piece }));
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
