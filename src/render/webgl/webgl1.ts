// Phaser draws with WebGL 1 unless it is told otherwise. This back end uses so little of WebGL2 that the rest can be made up.
// Our shaders are translated, so each must keep to what GLSL ES 1.00 can say. The tests in test/phaser check that.

import { TilewrightError } from "../../core/errors.ts";
import { UNIT } from "./program.ts";

/** What WebGL2 has and GLSL ES 1.00 lacks. No texture has mipmaps. */
const GLSL_HEAD = /* glsl */ `
#define round(x) floor((x) + 0.5)
#define textureLod(sampler, at, level) texture2D(sampler, at)
#define fetch(sampler, texelSize, at, level) texture2D(sampler, (vec2(at) + 0.5) * texelSize)
#define uvec2 ivec2
#define result gl_FragColor`;

const ATTRIBUTE = /layout\(location = (\d+)\) in (\w+ (\w+))/g;
/** No call of WebGL 1 takes this, so it stands for the target that it lacks. */
const READ_FRAMEBUFFER = -1;

type SamplerName = keyof typeof UNIT;
const SAMPLER_NAMES = Object.keys(UNIT) as SamplerName[];

/** One of our shaders, in GLSL ES 1.00. In place of `texelFetch`, each sampler has a uniform with the size of a texel. */
function translate(source: string, isVertex: boolean): string {
  return source
    .replace("#version 300 es", GLSL_HEAD)
    .replaceAll(ATTRIBUTE, "attribute $2")
    .replace("out vec4 result;", "")
    .replaceAll(isVertex ? /^out /gm : /^in /gm, "varying ")
    .replaceAll(/uniform sampler2D (\w+);/g, "$& uniform vec2 $1Texel;")
    .replaceAll(/texelFetch\((\w+),/g, "fetch($1, $1Texel,");
}

/** A WebGL2 context as it is, or one of WebGL 1 with the calls of WebGL2 that a `Device` makes. Make another once a lost context is restored. */
export function asWebGL2(gl: WebGLRenderingContext): WebGL2RenderingContext {
  if (!(gl instanceof WebGLRenderingContext)) return gl;
  const arrays = gl.getExtension("OES_vertex_array_object");
  if (!arrays || !gl.getExtension("OES_element_index_uint"))
    throw new TilewrightError(
      "unavailable",
      "This WebGL context is too old to draw a map. Draw on Canvas2D.",
    );
  const own: Record<string, unknown> = {};
  for (const name in gl) {
    const member: unknown = Reflect.get(gl, name);
    own[name] = typeof member === "function" ? member.bind(gl) : member;
  }

  const sources = new WeakMap<WebGLShader, string>();
  const texelSizes = new WeakMap<WebGLProgram, (WebGLUniformLocation | null)[]>();
  const textures = new WeakMap<WebGLTexture, { width: number; height: number; filter: number }>();
  const bound: (WebGLTexture | null)[] = [];
  let unit = 0;
  let sizesInUse: (WebGLUniformLocation | null)[] = [];
  let reading: WebGLFramebuffer | null = null;

  const setFilter = (filter: number): void => {
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  };
  const sendTexelSizes = (): void => {
    for (let index = 0; index < sizesInUse.length; index++) {
      const size = sizesInUse[index] && textures.get(bound[UNIT[SAMPLER_NAMES[index]!]]!);
      if (size) gl.uniform2f(sizesInUse[index]!, 1 / size.width, 1 / size.height);
    }
  };

  return Object.assign(own, {
    RGBA8: gl.RGBA,
    RGB8: gl.RGB,
    RGBA16F: 0x881a,
    drawingBufferFormat: undefined,
    DRAW_FRAMEBUFFER: gl.FRAMEBUFFER,
    DRAW_FRAMEBUFFER_BINDING: gl.FRAMEBUFFER_BINDING,
    READ_FRAMEBUFFER,
    READ_FRAMEBUFFER_BINDING: gl.FRAMEBUFFER_BINDING,

    // The state that WebGL 1 has no name for is always as we want it.
    disable: (name?: number) => name && gl.disable(name),
    pixelStorei: (name: number | undefined, value: number) => name && gl.pixelStorei(name, value),
    bindBuffer: (target: number | undefined, buffer: WebGLBuffer) => target && gl.bindBuffer(target, buffer),

    createVertexArray: () => arrays.createVertexArrayOES(),
    bindVertexArray: (array: WebGLVertexArrayObjectOES | null) => arrays.bindVertexArrayOES(array),
    deleteVertexArray: (array: WebGLVertexArrayObjectOES) => arrays.deleteVertexArrayOES(array),
    bufferData: (target: number, data: Float32Array, usage: number, from = 0, length = data.length) =>
      gl.bufferData(target, data.subarray(from, from + length), usage),

    shaderSource(shader: WebGLShader, source: string) {
      sources.set(shader, source);
      gl.shaderSource(shader, translate(source, source.includes("gl_Position")));
    },
    attachShader(program: WebGLProgram, shader: WebGLShader) {
      gl.attachShader(program, shader);
      for (const [, location, , name] of sources.get(shader)!.matchAll(ATTRIBUTE))
        gl.bindAttribLocation(program, Number(location), name!);
    },
    useProgram(program: WebGLProgram) {
      gl.useProgram(program);
      if (!texelSizes.has(program))
        texelSizes.set(
          program,
          SAMPLER_NAMES.map((name) => gl.getUniformLocation(program, `${name}Texel`)),
        );
      sizesInUse = texelSizes.get(program)!;
    },
    drawArrays(mode: number, first: number, count: number) {
      sendTexelSizes();
      gl.drawArrays(mode, first, count);
    },
    drawElements(mode: number, count: number, type: number, offset: number) {
      sendTexelSizes();
      gl.drawElements(mode, count, type, offset);
    },

    activeTexture(name: number) {
      unit = name - gl.TEXTURE0;
      gl.activeTexture(name);
    },
    bindTexture(target: number, texture: WebGLTexture | null) {
      gl.bindTexture(target, (bound[unit] = texture));
    },
    texStorage2D(target: number, _levels: number, format: number, width: number, height: number) {
      textures.set(bound[unit]!, { width, height, filter: gl.NEAREST });
      gl.texImage2D(target, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, null);
      gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      setFilter(gl.NEAREST);
    },

    // A sampler is a filter to give to the texture that has just been bound.
    createSampler: () => ({ filter: gl.NEAREST }),
    samplerParameteri(sampler: { filter: number }, name: number, value: number) {
      if (name === gl.TEXTURE_MAG_FILTER) sampler.filter = value;
    },
    bindSampler(_unit: number, sampler: { filter: number } | null) {
      const texture = sampler && textures.get(bound[unit]!);
      if (texture && texture.filter !== sampler.filter) setFilter((texture.filter = sampler.filter));
    },
    deleteSampler() {},

    bindFramebuffer(target: number, framebuffer: WebGLFramebuffer | null) {
      if (target === READ_FRAMEBUFFER) reading = framebuffer;
      else gl.bindFramebuffer(target, framebuffer);
    },
    getFramebufferAttachmentParameter: (target: number, attachment: number, name?: number): unknown =>
      name && gl.getFramebufferAttachmentParameter(target, attachment, name),
    // The one blit that we make is into the bound texture, and WebGL 1 has no multisampled framebuffers to resolve.
    blitFramebuffer(left: number, bottom: number, right: number, top: number) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, reading);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right - left, top - bottom);
    },
  }) as unknown as WebGL2RenderingContext;
}
