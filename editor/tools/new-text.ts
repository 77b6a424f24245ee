import { Camera, type MapObjectOptions, type Point } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import type { LayerSpace } from "../stage/layer-space.ts";

/** Tiled's size for text, in pixels. */
const USUAL_SIZE = 16;
const SAMPLE = { width: 32, height: 12 };

/**
 * A text object that can be read at a place on its layer: sized to the map's cells, and white where the map is dark.
 * Its size is half a tile's height, and at least 16 pixels.
 */
export function newText(space: LayerSpace, place: Point): MapObjectOptions {
  const fontSize = Math.max(USUAL_SIZE, Math.round(space.map.tileHeight / 2));
  const text = {
    text: "Text",
    wrap: true,
    ...(fontSize !== USUAL_SIZE && { fontSize }),
    ...(isDark(space, place, fontSize) && { color: "#ffffff" }),
  };
  return { text, width: 5 * fontSize, height: Math.ceil(1.25 * fontSize) };
}

/** Whether white shows better than black on what is drawn where a word would start. */
function isDark(space: LayerSpace, place: Point, fontSize: number): boolean {
  const { map, camera } = space;
  const corner = space.toScreen(place);
  const line = fontSize * map.scale * camera.zoom;
  const context = new OffscreenCanvas(SAMPLE.width, SAMPLE.height).getContext("2d")!;
  const renderer = createCanvasRenderer(context);
  const { x, y } = camera.screenToGround(map, corner.x + 1.25 * line, corner.y + line / 2);
  const zoom = SAMPLE.height / (fontSize * map.scale);
  renderer.draw(map, new Camera({ ...SAMPLE, x, y, zoom }), { time: 0, parallax: false });
  renderer.destroy();
  // Behind the map's own colour is the stage's backdrop, which is dark enough for white in both themes.
  context.globalCompositeOperation = "destination-over";
  for (const fillStyle of [map.backgroundColor ?? "transparent", "#333"])
    Object.assign(context, { fillStyle }).fillRect(0, 0, SAMPLE.width, SAMPLE.height);

  const { data } = context.getImageData(0, 0, SAMPLE.width, SAMPLE.height);
  const weights = [0.2126, 0.7152, 0.0722, 0];
  const light = data.reduce((sum, level, index) => sum + weights[index % 4]! * (level / 255) ** 2.2, 0);
  // At this luminance black and white have the same contrast.
  return light / (data.length / 4) < 0.18;
}
