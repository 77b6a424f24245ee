import type { Rect } from "../../core/geometry.ts";
import type { BlendMode } from "../../core/layer.ts";
import type { Affine } from "../../grid/affine.ts";
import { type QuadTarget, shaderBlendOf } from "../quads/gpu.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import { UNIT } from "./program.ts";
import { type ArtTexture, createTexture, UNPACK_SETTINGS } from "./texture.ts";

/** The framebuffer that is drawn into, and the state of the context that bears on it. */
export class Target implements QuadTarget {
  width = 0;
  height = 0;
  shaderBlend = 0;
  /** Whether nothing has been drawn since it was cleared to transparent. */
  blank = false;
  /** Whether all of it is known to be opaque. */
  opaque = false;
  readonly #gl: WebGL2RenderingContext;
  readonly #matrix = new Float32Array(9);
  readonly #samplers: readonly WebGLSampler[];
  readonly #hasAlpha: boolean;
  #framebuffer: WebGLFramebuffer | null = null;
  #backdropFramebuffer: WebGLFramebuffer | null = null;
  #textureFramebuffer: WebGLFramebuffer | null = null;
  #mode: BlendMode = "normal";
  #scissors = false;
  #inTexture = false;
  #uploadsReady = false;
  #artUnits = 1;
  #backdrop: { texture: WebGLTexture; width: number; height: number; format: number } | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#hasAlpha = gl.getContextAttributes()?.alpha ?? true;
    this.#samplers = [gl.NEAREST, gl.LINEAR].map((filter) => {
      const sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      return sampler;
    });
  }

  /** Takes over the context, whatever state its owner left it in. The bound framebuffer and scissor box are kept. */
  begin(width: number, height: number): void {
    const gl = this.#gl;
    this.width = width;
    this.height = height;
    this.#framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#scissors = gl.isEnabled(gl.SCISSOR_TEST);
    this.blank = this.#uploadsReady = false;
    this.opaque = !this.#hasAlpha && !this.#framebuffer;
    gl.viewport(0, 0, width, height);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.STENCIL_TEST);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.colorMask(true, true, true, true);
    gl.blendEquation(gl.FUNC_ADD);
    gl.bindSampler(UNIT.ids, null);
    gl.bindSampler(UNIT.backdrop, null);
  }

  /** Leaves nothing of ours bound that the owner's code could change, or be surprised by. */
  end(): void {
    const gl = this.#gl;
    gl.bindVertexArray(null);
    for (let slot = 0; slot < this.#artUnits; slot++) gl.bindSampler(UNIT.art + slot, null);
    this.#artUnits = 1;
    gl.activeTexture(gl.TEXTURE0);
  }

  /** Undoes, once in a draw, whatever the context's owner may have set that would change an upload. */
  readyUploads(): void {
    if (this.#uploadsReady) return;
    const gl = this.#gl;
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    for (const name of UNPACK_SETTINGS) gl.pixelStorei(gl[name], name === "UNPACK_ALIGNMENT" ? 4 : 0);
    this.#uploadsReady = true;
  }

  clear(red: number, green: number, blue: number, alpha: number): void {
    const gl = this.#gl;
    gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.blank = alpha === 0;
    this.opaque ||= alpha === 1;
  }

  /** Runs `paint` with a sheet in place of the canvas, with blending off and y running up the texture's rows. */
  intoSheet(sheet: GpuSheet, paint: () => void): void {
    const gl = this.#gl;
    const { width, height } = sheet;
    const texture = (sheet.texture as ArtTexture).handle;
    const { width: canvasWidth, height: canvasHeight, blank } = this;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (this.#textureFramebuffer ??= gl.createFramebuffer()));
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.disable(gl.SCISSOR_TEST);
    gl.disable(gl.BLEND);
    gl.viewport(0, 0, width, height);
    this.width = width;
    this.height = height;
    this.shaderBlend = 0;
    this.#inTexture = true;
    try {
      paint();
    } finally {
      this.#inTexture = false;
      this.width = canvasWidth;
      this.height = canvasHeight;
      this.blank = blank;
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
      gl.viewport(0, 0, canvasWidth, canvasHeight);
      if (this.#scissors) gl.enable(gl.SCISSOR_TEST);
    }
  }

  setBlend(mode: BlendMode, faded: boolean): void {
    const gl = this.#gl;
    this.#mode = mode;
    const multiplies = mode === "multiply" && this.opaque;
    this.shaderBlend = shaderBlendOf(mode, faded, this.opaque);
    gl.enable(gl.BLEND);
    if (mode === "add") gl.blendFunc(gl.ONE, gl.ONE);
    else if (mode === "screen") gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR);
    else gl.blendFunc(multiplies ? gl.DST_COLOR : gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Says that what is drawn next touches each pixel once at most. On a blank target that needs no blending. */
  willCover(): void {
    if (this.blank && this.#mode === "normal") this.#gl.disable(this.#gl.BLEND);
    this.blank = false;
  }

  captureBackdrop(box: Rect): void {
    if (this.shaderBlend === 0) return;
    const gl = this.#gl;
    const { width, height } = this;
    const format = this.#hasAlpha || this.#framebuffer ? gl.RGBA8 : gl.RGB8;
    gl.activeTexture(gl.TEXTURE0 + UNIT.backdrop);
    if (
      this.#backdrop?.width !== width ||
      this.#backdrop.height !== height ||
      this.#backdrop.format !== format
    ) {
      gl.deleteTexture(this.#backdrop?.texture ?? null);
      this.#backdrop = { texture: createTexture(gl, width, height, format), width, height, format };
    }
    const y = height - box.y - box.height;
    gl.bindTexture(gl.TEXTURE_2D, this.#backdrop.texture);
    const reading = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#framebuffer);
    if (this.#framebuffer) {
      // The owner's framebuffer may be multisampled or of another format, which only a blit converts.
      const [right, top] = [box.x + box.width, y + box.height];
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (this.#backdropFramebuffer ??= gl.createFramebuffer()));
      gl.framebufferTexture2D(
        gl.DRAW_FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.TEXTURE_2D,
        this.#backdrop.texture,
        0,
      );
      gl.blitFramebuffer(box.x, y, right, top, box.x, y, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
    } else {
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, box.x, y, box.x, y, box.width, box.height);
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reading);
  }

  /** Makes a texture the art that shaders sample. */
  bindArt(texture: WebGLTexture, smooth: boolean, slot = 0): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art + slot);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindSampler(UNIT.art + slot, this.#samplers[smooth ? 1 : 0]!);
    this.#artUnits = Math.max(this.#artUnits, slot + 1);
  }

  /** Sets a `mat3` uniform to a transform that ends in the target's pixels, carried on to clip space. */
  setToClip(location: WebGLUniformLocation | null, { a, b, c, d, e, f }: Affine): void {
    const x = 2 / this.width;
    const flip = this.#inTexture ? 1 : -1;
    const y = (2 * flip) / this.height;
    const matrix = this.#matrix;
    matrix[0] = a * x;
    matrix[1] = b * y;
    matrix[3] = c * x;
    matrix[4] = d * y;
    matrix[6] = e * x - 1;
    matrix[7] = f * y - flip;
    this.#gl.uniformMatrix3fv(location, false, matrix);
  }

  delete(): void {
    for (const sampler of this.#samplers) this.#gl.deleteSampler(sampler);
    this.#gl.deleteFramebuffer(this.#backdropFramebuffer);
    this.#gl.deleteFramebuffer(this.#textureFramebuffer);
    this.#gl.deleteTexture(this.#backdrop?.texture ?? null);
  }
}
