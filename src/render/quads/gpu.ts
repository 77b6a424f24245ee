import type { Rect } from "../../core/geometry.ts";
import { BLEND_MODES, type BlendMode } from "../../core/layer.ts";
import type { Affine } from "../../grid/affine.ts";
import type { Coloring } from "../coloring.ts";
import { SHADED } from "./color-shader.ts";
import type { QuadList, QuadSpan } from "./quad-list.ts";
import type { GpuSheet } from "./sheets.ts";

/** A shade on the GPU, with the ways to its texture coordinates from the target's pixels and from clip space. */
export interface TargetShade {
  readonly sheet: GpuSheet;
  readonly smooth: boolean;
  readonly fromCanvas: Affine;
  readonly fromClip: Float32Array;
}

/** Where pixels go, and how they combine with what is there. */
export interface QuadTarget {
  readonly width: number;
  readonly height: number;
  /** The index of the current blend mode if the shader must work it out from the backdrop, or else `SHADED` or 0. */
  readonly shaderBlend: number;
  /** What multiplies all that is drawn with normal blending. */
  shade?: TargetShade | undefined;
  /**
   * Sets how what is drawn next combines with what is there. `faded` says that some of it has an opacity below 1.
   * With `keepsAlpha`, the mode is `multiply`, all that is drawn is opaque, and only colours change.
   */
  setBlend(mode: BlendMode, faded: boolean, keepsAlpha?: boolean): void;
  /** Copies a box of whole pixels to where the shader can read it, if the blend mode needs that. */
  captureBackdrop(box: Rect): void;
  /** Runs `paint` with a sheet in place of the target, where the back end can. */
  intoSheet?(sheet: GpuSheet, paint: () => void): void;
}

/** A target's `shaderBlend` for a mode. `opaque` says that all of the backdrop is known to be. */
export function shaderBlendOf(mode: BlendMode, faded: boolean, opaque: boolean): number {
  const fixed =
    mode === "normal" || mode === "screen" || (mode === "multiply" && opaque) || (mode === "add" && !faded);
  return fixed ? 0 : BLEND_MODES.indexOf(mode);
}

/** Whether the shader needs a copy of what has been drawn. */
export function readsBackdrop({ shaderBlend }: QuadTarget): boolean {
  return shaderBlend !== 0 && shaderBlend !== SHADED;
}

/** Quads on the GPU. */
export interface QuadBuffer {
  /** Replaces what it holds. */
  upload(quads: QuadList): void;
  delete(): void;
}

/** How quads are coloured and sampled. */
export interface QuadStyle {
  opacity: number;
  coloring: Coloring | undefined;
  smooth: boolean;
  /** Whether the picture repeats along its own x and y. */
  repeatX: boolean;
  repeatY: boolean;
}

/** A new style that changes nothing. */
export function plainStyle(): QuadStyle {
  return { opacity: 1, coloring: undefined, smooth: false, repeatX: false, repeatY: false };
}

/** Draws buffers with the quad shader. */
export interface QuadDrawer {
  /** A buffer to keep. */
  createBuffer(): QuadBuffer;
  /** A buffer to fill and draw at once, which is then the drawer's again. */
  borrowBuffer(): QuadBuffer;
  /** Readies the shader. `needs` are those of the quads, and `toTarget` leads from them, plus an origin, to the target. */
  prepare(style: QuadStyle, needs: number, toTarget: Affine): void;
  /** Draws a buffer as `prepare` said. The first `shiftCount` numbers of `shifts` are the shader's own. */
  draw(
    buffer: QuadBuffer,
    spans: readonly QuadSpan[],
    originX: number,
    originY: number,
    shifts?: Float32Array,
    shiftCount?: number,
  ): void;
}
