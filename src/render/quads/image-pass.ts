import type { ImageLayer } from "../../core/image-layer.ts";
import { identity, transformedBox, translate } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import { wholeImage } from "../image-source.ts";
import { clipToPixels } from "../pixel-snap.ts";
import type { SceneEntry } from "../scene.ts";
import type { QuadDevice } from "./quad-device.ts";

const matrix = identity();
const box = emptyRect();
const bounds = emptyRect();

/** Draws an image layer. */
export function drawImageLayer(
  { target, batch, sheets }: QuadDevice,
  state: DrawState,
  { layer, blendMode, opacity, coloring }: SceneEntry<ImageLayer>,
): void {
  const source = wholeImage(layer.image);
  if (!source) return;
  const { toCanvas, visible, smoothing, canvas } = state;
  const { repeatX, repeatY } = layer;
  const { width, height } = source;
  // The copies that are in view. Starting from the nearest keeps the numbers small, however far the camera has gone.
  const left = repeatX ? Math.floor(visible.x / width) * width : 0;
  const top = repeatY ? Math.floor(visible.y / height) * height : 0;
  const right = repeatX ? visible.x + visible.width : width;
  const bottom = repeatY ? visible.y + visible.height : height;

  target.setBlend(blendMode, opacity < 1);
  batch.begin(opacity, coloring, smoothing);
  const huge = Math.max(width, height) > sheets.sliceSide;
  if ((!repeatX && !repeatY) || huge) {
    for (let y = top; y < bottom; y += height) {
      for (let x = left; x < right; x += width) batch.add(source, translate(toCanvas, x, y, matrix));
    }
  } else if (
    clipToPixels(
      transformedBox(translate(toCanvas, left, top, matrix), right - left, bottom - top, box),
      canvas,
    )
  ) {
    // One quad, in which the shader repeats the image: a small one may have millions of copies in view.
    const { sheet, shiftX, shiftY } = sheets.sliceAt(source.image, 0, 0);
    Object.assign(bounds, { x: shiftX, y: shiftY, width, height });
    batch.style.repeatX = repeatX;
    batch.style.repeatY = repeatY;
    batch.quads.addBox(sheet, bounds, matrix, box, !(repeatX && repeatY));
  }
  batch.flush();
}
