import { Camera, type EntityManager, Game, Scene, TilemapRenderer, Transform } from "angry-pixel";
import type { Start } from "../contender.ts";
import { VIEW } from "../workload.ts";

/** The side of the chunks that it cuts a layer into. */
const CHUNK = 16;

/** angry-pixel. An edit is written straight into its chunk, which is far quicker than the `refresh` that it documents. */
export const startAngryPixel: Start = async ({
  workload: { side, tileWidth, tileHeight },
  canvas,
  sheets,
}) => {
  const image = Object.assign(new Image(), { src: sheets[0]!.toDataURL() });
  await image.decode();
  // It makes its own canvas and runs its own loop, so the loop's callback is taken, to step frames by hand.
  canvas.remove();
  let next: FrameRequestCallback | undefined;
  let time = 0;
  window.requestAnimationFrame = (callback) => ((next = callback), 0);
  const step = (): void => next!((time += 17));

  let entities!: EntityManager;
  class Empty extends Scene {
    override createEntities(): void {
      entities = this.entityManager;
    }
  }
  const game = new Game({ containerNode: document.body, ...VIEW });
  game.addScene(Empty, "map", true);
  game.start();
  time = performance.now();
  for (let frame = 0; frame < 5; frame++) step();
  const eye = entities.createEntity([Transform, Camera]);
  const [camera, place] = [entities.getComponent(eye, Camera), entities.getComponent(eye, Transform)];

  return (json) => {
    const tilesets = [{ image, tileWidth, tileHeight }];
    const layers = (JSON.parse(json) as { layers: { data: number[] }[] }).layers.map(({ data }) => {
      const entity = entities.createEntity([Transform, TilemapRenderer]);
      return Object.assign(entities.getComponent(entity, TilemapRenderer), {
        tilesets,
        data,
        width: side,
        smooth: false,
      });
    });
    return Promise.resolve({
      context: document.querySelector("canvas")!.getContext("webgl2")!,
      frame({ x, y, zoom, edits }) {
        for (const { layer, col, row, gid } of edits) {
          const chunk =
            layers[layer]!.chunks[Math.floor(row / CHUNK) * (side / CHUNK) + Math.floor(col / CHUNK)]!;
          chunk.data[(row % CHUNK) * CHUNK + (col % CHUNK)] = gid;
        }
        // Its origin is the middle of the map, and its y runs up.
        place.position.set(x - (side * tileWidth) / 2, (side * tileHeight) / 2 - y);
        camera.zoom = zoom;
        step();
      },
    });
  };
};
