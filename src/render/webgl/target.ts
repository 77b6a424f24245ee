import type { Rect } from "../../core/geometry.ts";
import type { BlendMode } from "../../core/layer.ts";
import type { Affine } from "../../grid/affine.ts";
import { type QuadTarget, readsBackdrop, shaderBlendOf, type TargetShade } from "../quads/gpu.ts";
import { SHADED } from "../quads/color-shader.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import { type Program, UNIT } from "./program.ts";
import { type ArtTexture, createTexture, UNPACK_SETTINGS } from "./texture.ts";

interface Backdrop {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
}

/** The framebuffer that is drawn into, and the state of the context that bears on it. */
export class Target implements QuadTarget {
  width = 0;
  height = 0;
  shaderBlend = 0;
  declare shade: TargetShade | undefined;
  /** Whether nothing has been drawn since it was cleared to transparent. */
  blank = false;
  /** Whether all of it is known to be opaque. */
  opaque = false;
  readonly #gl: WebGL2RenderingContext;
  readonly #matrix = new Float32Array(9);
  readonly #samplers: readonly WebGLSampler[];
  readonly #hasAlpha: boolean;
  /** Copies of what has been drawn, by format. */
  readonly #backdrops = new Map<number, Backdrop>();
  #framebuffer: WebGLFramebuffer | null = null;
  #textureFramebuffer: WebGLFramebuffer | null = null;
  #mode: BlendMode = "normal";
  #scissors = false;
  #inTexture = false;
  #uploadsReady = false;
  #artUnits = 1;
  /** Where its bottom-left corner is in the framebuffer. */
  #left = 0;
  #bottom = 0;
  /** Whether the target holds floats. Asking a framebuffer waits for the GPU, so that is done once in a draw at most. */
  #floats: boolean | undefined;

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
  begin(width: number, height: number, left = 0, bottom = 0): void {
    const gl = this.#gl;
    this.width = width;
    this.height = height;
    this.#framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#scissors = gl.isEnabled(gl.SCISSOR_TEST);
    this.blank = this.#uploadsReady = false;
    this.#floats = this.#framebuffer ? undefined : canvasFormat(gl) === gl.RGBA16F;
    this.opaque = !this.#hasAlpha && !this.#framebuffer;
    gl.viewport((this.#left = left), (this.#bottom = bottom), width, height);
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
    for (let slot = UNIT.backdrop - UNIT.art; slot < this.#artUnits; slot++)
      gl.bindSampler(UNIT.art + slot, null);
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
      gl.viewport(this.#left, this.#bottom, canvasWidth, canvasHeight);
      if (this.#scissors) gl.enable(gl.SCISSOR_TEST);
    }
  }

  setBlend(mode: BlendMode, faded: boolean, opaque = this.opaque): void {
    const gl = this.#gl;
    this.#mode = mode;
    const multiplies = mode === "multiply" && opaque;
    // Floats don't cap a sum at 1, so there the shader must, as it does for a faded layer.
    const uncapped =
      mode === "add" &&
      (this.#floats ??= this.#askAttachment(gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT);
    this.shaderBlend =
      this.shade && mode === "normal" ? SHADED : shaderBlendOf(mode, faded || uncapped, opaque);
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

  captureBackdrop({ x: fromLeft, y: fromTop, width, height }: Rect): void {
    if (!readsBackdrop(this)) return;
    const gl = this.#gl;
    const x = this.#left + fromLeft;
    const top = this.#bottom + this.height - fromTop;
    const y = top - height;
    const right = x + width;
    const reading = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#framebuffer);
    if (this.#framebuffer) {
      // A blit resolves samples or converts a format, but never both.
      for (const format of new Set([this.#resolvedFormat(), gl.RGBA8])) {
        const { texture, framebuffer } = this.#bindBackdrop(format);
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        gl.blitFramebuffer(x, y, right, top, x, y, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
      }
    } else {
      this.#bindBackdrop(canvasFormat(gl) ?? (this.#hasAlpha ? gl.RGBA8 : gl.RGB8));
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, width, height);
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

  /** Gives a program a transform that ends in the target's pixels, carried on to clip space, and the shade if there is one. */
  setToClip(program: Program, { a, b, c, d, e, f }: Affine): void {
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
    this.#gl.uniformMatrix3fv(program.at("toTarget"), false, matrix);
    if (this.shaderBlend !== SHADED) return;
    const { sheet, smooth, fromClip } = this.shade!;
    this.bindArt((sheet.texture as ArtTexture).handle, smooth, UNIT.backdrop - UNIT.art);
    this.#gl.uniformMatrix3fv(program.at("toShade"), false, fromClip);
  }

  delete(): void {
    for (const sampler of this.#samplers) this.#gl.deleteSampler(sampler);
    this.#gl.deleteFramebuffer(this.#textureFramebuffer);
    for (const format of this.#backdrops.keys()) this.#deleteBackdrop(format);
  }

  #askAttachment(name: number): unknown {
    const gl = this.#gl;
    return gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, name);
  }

  /** The format that a blit from the owner's framebuffer can take. Only a renderbuffer may be multisampled. */
  #resolvedFormat(): number {
    const gl = this.#gl;
    const storage = this.#askAttachment(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (!(storage instanceof WebGLRenderbuffer)) return gl.RGBA8;
    const bound = gl.getParameter(gl.RENDERBUFFER_BINDING) as WebGLRenderbuffer | null;
    gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
    const format = gl.getRenderbufferParameter(gl.RENDERBUFFER, gl.RENDERBUFFER_INTERNAL_FORMAT) as number;
    gl.bindRenderbuffer(gl.RENDERBUFFER, bound);
    return format;
  }

  /** Gives the shader a backdrop that reaches as far as the target. */
  #bindBackdrop(format: number): Backdrop {
    const gl = this.#gl;
    const width = this.#left + this.width;
    const height = this.#bottom + this.height;
    let backdrop = this.#backdrops.get(format);
    gl.activeTexture(gl.TEXTURE0 + UNIT.backdrop);
    if (backdrop?.width !== width || backdrop.height !== height) {
      this.#deleteBackdrop(format);
      const texture = createTexture(gl, width, height, format);
      this.#backdrops.set(
        format,
        (backdrop = { texture, framebuffer: gl.createFramebuffer(), width, height }),
      );
    }
    gl.bindTexture(gl.TEXTURE_2D, backdrop.texture);
    return backdrop;
  }

  #deleteBackdrop(format: number): void {
    const backdrop = this.#backdrops.get(format);
    if (!backdrop) return;
    this.#gl.deleteTexture(backdrop.texture);
    this.#gl.deleteFramebuffer(backdrop.framebuffer);
  }
}

/** The format of a context's canvas, in the browsers that let its owner choose one. */
function canvasFormat(gl: WebGL2RenderingContext & { drawingBufferFormat?: number }): number | undefined {
  return gl.drawingBufferFormat;
}
