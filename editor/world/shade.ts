import { Camera, ObjectLayer, type Rect, type Renderer, TileMap, Tileset } from "tilewright";

/** Fills rectangles of the screen with a CSS colour. It is a map of its own, so that any renderer can draw it. */
export class Shade {
  readonly #map = new TileMap({ tileWidth: 1 });
  readonly #layer = this.#map.addLayer(new ObjectLayer(""));

  constructor(color: string) {
    const image = new OffscreenCanvas(1, 1);
    Object.assign(image.getContext("2d")!, { fillStyle: color }).fillRect(0, 0, 1, 1);
    this.#map.addTileset(new Tileset({ image, tileWidth: 1, objectAlignment: "topleft" }));
  }

  draw(
    renderer: Renderer,
    { width, height, pixelRatio }: Camera,
    boxes: readonly Rect[],
    clear = false,
  ): void {
    const layer = this.#layer;
    for (const spare of layer.objects.slice(boxes.length)) layer.removeObject(spare);
    for (const [index, box] of boxes.entries())
      Object.assign(layer.objects[index] ?? layer.addObject({ gid: 1 }), box);
    const camera = new Camera({ width, height, pixelRatio, x: width / 2, y: height / 2 });
    renderer.draw(this.#map, camera, { clear });
  }
}
