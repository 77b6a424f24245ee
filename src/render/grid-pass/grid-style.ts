import type { Run } from "../painter.ts";
import { hasTints } from "../tints/tints-of.ts";

/** How many layers one pass composites at most. */
export const MAX_PASS_LAYERS = 16;

/**
 * The grid shader's one step for a layer that has tinted cells. Such a layer is drawn alone, so each cell's second texel
 * is free to hold its tint and opacity. They are inverted, so that a blank texel changes nothing.
 */
export const TINTED_STEP = /* glsl */ `vec4 own = texelFetch(ids, ivec2(cell.x * 2 + 1, cell.y), 0);
over(ivec2(texelFetch(ids, ivec2(cell.x * 2, cell.y), 0) * 255.0 + 0.5) * TILE, tints[0] * (1.0 - own), SMOOTH == 0 && own.rgb != vec3(0.0) ? 1.0 : lighten[0], flashes[0]);`;

/** The colours and opacities of a run's layers, as the grid shader takes them. */
export class GridStyle {
  /** Whether any layer is tinted, flashed or faded. If none is, the shader reads only `smooth`. */
  styled = false;
  smooth = false;
  /** How many there are, or 0 for one that is drawn by `TINTED_STEP`. */
  layers = 0;
  /** A lone layer's opacity, which some blend modes must apply as it is blended. */
  opacity = 1;
  readonly tints = new Float32Array(MAX_PASS_LAYERS * 4);
  readonly flashes = new Float32Array(MAX_PASS_LAYERS * 4);
  readonly lighten = new Float32Array(MAX_PASS_LAYERS);

  take(run: Run, smooth: boolean): void {
    const lone = run.length === 1;
    this.styled = hasTints(run[0]!);
    this.smooth = smooth;
    this.layers = this.styled ? 0 : run.length;
    this.opacity = lone ? run[0]!.opacity : 1;
    for (let index = 0; index < run.length; index++) {
      const { coloring, opacity } = run[index]!;
      const tint = coloring?.tint;
      this.styled ||= coloring !== undefined || opacity < 1;
      this.lighten[index] = tint && !smooth ? 1 : 0;
      for (let channel = 0; channel < 4; channel++) {
        this.flashes[index * 4 + channel] = coloring?.flash?.[channel] ?? 0;
        this.tints[index * 4 + channel] = (tint?.[channel] ?? 1) * (channel < 3 || lone ? 1 : opacity);
      }
    }
  }

  /** Whether it colours a run just as another does. */
  equals(other: GridStyle): boolean {
    for (let at = 0; at < this.layers * 4; at++) {
      const same = this.tints[at] === other.tints[at] && this.flashes[at] === other.flashes[at];
      if (!same || this.lighten[at >> 2] !== other.lighten[at >> 2]) return false;
    }
    return this.smooth === other.smooth && this.opacity === other.opacity;
  }
}
