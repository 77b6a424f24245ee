import {
  type Container,
  type Matrix,
  RenderContainer,
  type TextureSource,
  type WebGLRenderer,
} from "pixi.js";
import type { BlendMode } from "../../core/layer.ts";
import { type Affine, identity, translate } from "../../grid/affine.ts";
import type { DrawState } from "../draw-state.ts";
import {
  plainStyle,
  type QuadBuffer,
  type QuadDrawer,
  type QuadStyle,
  type QuadTarget,
  readsBackdrop,
  shaderBlendOf,
  type TargetShade,
} from "../quads/gpu.ts";
import { MODULATE, SHADED } from "../quads/color-shader.ts";
import type { QuadSpan } from "../quads/quad-list.ts";
import { ART_SAMPLERS, quadVariant } from "../quads/quad-shader.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import { Backdrop } from "./backdrop.ts";
import { PixiBuffer, QuadGeometry } from "./buffer.ts";
import { Pool } from "./pool.ts";
import { createQuadMesh, quadProgram } from "./quad-mesh.ts";
import type { ShaderMesh } from "./shader-mesh.ts";
import type { PixiTexture } from "./texture.ts";

const WHITE = [1, 1, 1, 1];
const CLEAR = [0, 0, 0, 0];

/** Turns each draw call into a mesh, for Pixi to draw later. */
export class PixiDrawer implements QuadDrawer, QuadTarget {
  shaderBlend = 0;
  shade: TargetShade | undefined;
  /** What the frame shows, back to front. */
  readonly shown: Container[] = [];
  /** What is to be destroyed once no mesh refers to it. */
  readonly retired: { destroy(): void }[] = [];
  readonly #state: DrawState;
  readonly #nothing = new QuadGeometry(1);
  readonly #backdrop = new Backdrop();
  readonly #meshes = new Pool(
    () => createQuadMesh(this.#nothing),
    (mesh) => mesh.destroy(),
  );
  readonly #buffers = new Pool(
    () => this.createBuffer(),
    (buffer) => buffer.delete(),
  );
  readonly #copiers = new Pool<RenderContainer>(
    () => this.#backdrop.createCopier(),
    (copier) => copier.destroy(),
  );
  readonly #textures = new Map<PixiTexture, boolean>();
  readonly #uploader = new RenderContainer({
    label: "Uploads",
    eventMode: "none",
    render: (renderer) => {
      for (const texture of this.#textures.keys()) texture.sendParts(renderer as WebGLRenderer);
    },
  });
  readonly #style = plainStyle();
  readonly #toTarget = identity();
  #variant = 0;
  /** How many of `retired` are from earlier frames. */
  #stale = 0;
  #mode: "inherit" | "add" | "screen" | "none" = "inherit";

  constructor(state: DrawState) {
    this.#state = state;
  }

  get width(): number {
    return this.#state.canvas.width;
  }

  get height(): number {
    return this.#state.canvas.height;
  }

  setBlend(mode: BlendMode, faded: boolean, keepsAlpha = false): void {
    // Pixi's own multiply would make a transparent canvas opaque.
    if (keepsAlpha) this.shaderBlend = MODULATE;
    else this.shaderBlend = this.shade && mode === "normal" ? SHADED : shaderBlendOf(mode, faded, false);
    this.#mode = keepsAlpha ? "none" : mode === "add" || mode === "screen" ? mode : "inherit";
  }

  captureBackdrop(): void {
    if (readsBackdrop(this)) this.shown.push(this.#copiers.take());
  }

  createBuffer(): PixiBuffer {
    return new PixiBuffer(this.#state.stats, (geometry) => this.retired.push(geometry));
  }

  borrowBuffer(): QuadBuffer {
    return this.#buffers.take();
  }

  prepare(style: QuadStyle, needs: number, toTarget: Affine): void {
    Object.assign(this.#style, style);
    translate(toTarget, 0, 0, this.#toTarget);
    this.#variant = quadVariant(style, needs, this.shaderBlend);
  }

  draw(
    buffer: QuadBuffer,
    spans: readonly QuadSpan[],
    originX: number,
    originY: number,
    shifts?: Float32Array,
  ): void {
    const { opacity, coloring, smooth, repeatX, repeatY } = this.#style;
    const { a, b, c, d, e, f } = this.#toTarget;
    // Pixi measures in CSS pixels.
    const ratio = this.#state.pixelRatio;
    spans.forEach(({ sheets }, index) => {
      const mesh = this.#meshes.take();
      const { uniforms } = mesh;
      mesh.geometry = (buffer as PixiBuffer).geometries[index]!;
      mesh.setProgram(quadProgram(this.#variant));
      uniforms.toTarget.set(a / ratio, b / ratio, c / ratio, d / ratio, e / ratio, f / ratio);
      uniforms.opacity = opacity;
      uniforms.lighten = smooth ? 0 : 1;
      uniforms.layerTinted = coloring?.tint ? 1 : 0;
      uniforms.tint.set(coloring?.tint ?? WHITE);
      uniforms.layerFlash.set(coloring?.flash ?? CLEAR);
      uniforms.origin.set([originX, originY]);
      uniforms.repeat.set([Number(repeatX), Number(repeatY)]);
      if (shifts) uniforms.shifts.set(shifts);
      ART_SAMPLERS.forEach((name, slot) => {
        const sheet = sheets[slot];
        mesh.setSampler(name, sheet && this.use(sheet, smooth));
        if (!sheet) return;
        uniforms.texelSizes[slot * 2] = 1 / sheet.width;
        uniforms.texelSizes[slot * 2 + 1] = 1 / sheet.height;
      });
      this.show(mesh);
    });
  }

  /** Notes that this frame draws from a sheet, and gives what a mesh samples. */
  use(sheet: GpuSheet, smooth: boolean): TextureSource {
    const texture = sheet.texture as PixiTexture;
    this.#textures.set(texture, smooth);
    return texture.source;
  }

  /** Adds a mesh to the frame, blended as `setBlend` said. */
  show(mesh: ShaderMesh<{ toShade: Matrix }>): void {
    mesh.blendMode = this.#mode;
    if (this.shaderBlend === SHADED) {
      const { sheet, smooth, fromCanvas } = this.shade!;
      const { a, b, c, d, e, f } = fromCanvas;
      const ratio = this.#state.pixelRatio;
      mesh.uniforms.toShade.set(a * ratio, b * ratio, c * ratio, d * ratio, e, f);
      mesh.setSampler("backdrop", this.use(sheet, smooth));
    } else mesh.setSampler("backdrop", this.shaderBlend === 0 ? undefined : this.#backdrop.texture.source);
    this.shown.push(mesh);
    this.#state.stats.drawCalls++;
  }

  /** Starts a frame. What the last one retired may have been drawn in it, and so has lived until now. */
  begin(): void {
    this.#stale = this.retired.length;
    this.#textures.clear();
    this.shown.push(this.#uploader);
  }

  /** Ends a frame, once `shown` is in the scene. Whole sheets are uploaded only now, so that each is sent once. */
  finish(): void {
    for (const [texture, smooth] of this.#textures) texture.use(smooth);
    this.shown.length = 0;
    this.#buffers.recycle();
    this.#copiers.recycle();
    this.#meshes.recycle((mesh) => {
      mesh.geometry = this.#nothing;
      for (const name of [...ART_SAMPLERS, "backdrop"]) mesh.setSampler(name);
    });
    for (const each of this.retired.splice(0, this.#stale)) each.destroy();
  }

  destroy(): void {
    this.#meshes.clear();
    this.#buffers.clear();
    this.#copiers.clear();
    this.retired.push(this.#nothing);
    for (const each of this.retired.splice(0)) each.destroy();
    this.#backdrop.destroy();
    this.#uploader.destroy();
  }
}
