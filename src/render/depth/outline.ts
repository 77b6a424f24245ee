import { MAX_CANVAS_PIXELS } from "../../core/limits.ts";
import type { MapView } from "../../grid/map-view.ts";
import { copyPixels, type CreateSurface } from "../surface.ts";
import type { Art } from "../tile-art.ts";

/** How far a tile's pixels reach past the edges of its cell. */
export interface Outline {
  /** Above the far edges. */
  readonly rise: number;
  /** Below the near edges: the depth of a floor's sides. */
  readonly hang: number;
}

const outlines = new WeakMap<Art, Outline>();

/** A tile's outline, as its map is authored. A plank and a wall from one sheet have the same box, so it takes their pixels. */
export function outlineOf(art: Art, view: MapView, createSurface: CreateSurface): Outline {
  let outline = outlines.get(art);
  if (!outline) outlines.set(art, (outline = measure(art, view, createSurface)));
  return outline;
}

/** How far a diamond's edge is from the level of its tip, at some distance across from that. */
export function slant({ diamondReach, cellRise }: MapView, across: number): number {
  return diamondReach && (across * cellRise) / diamondReach;
}

function measure({ box, poses }: Art, view: MapView, createSurface: CreateSurface): Outline {
  // A cell's anchor is level with its lowest point.
  const [top, bottom] = [view.foot.y - view.cellRise, box.y + box.height];
  if (bottom <= 0 && view.diamondReach === 0) return { rise: Infinity, hang: 0 };
  let [rise, hang] = [0, 0];
  for (const pose of poses) {
    if (!pose) continue;
    const { a, b, c, d, e, f } = pose.transform;
    const { source } = pose;
    const { width } = source;
    for (let first = 0, height; first < source.height; first += height) {
      height = Math.min(source.height - first, Math.floor(MAX_CANVAS_PIXELS / width));
      let data: Uint8ClampedArray;
      try {
        const strip = copyPixels({ ...source, y: source.y + first, height }, createSurface);
        ({ data } = strip.getImageData(0, 0, width, height));
      } catch {
        // Canvas2D can draw an image from another origin, but not read it.
        return { rise: Infinity, hang: bottom + view.cellRise };
      }
      for (let y = first + 0.5, at = 3; at < data.length; y++)
        for (let x = 0.5; x < width; x++, at += 4) {
          if (data[at] === 0) continue;
          const down = b * x + d * y + f;
          const inset = slant(view, Math.abs(a * x + c * y + e - view.foot.x));
          rise = Math.max(rise, top + inset - down);
          hang = Math.max(hang, down + inset);
        }
    }
  }
  // The steps of a slanted edge may stick out a little, which must not make neighbours overlap.
  return { rise: Math.round(rise), hang: Math.round(hang) };
}
