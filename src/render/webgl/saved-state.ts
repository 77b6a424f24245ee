import { UNIT_COUNT } from "./program.ts";
import { UNPACK_SETTINGS } from "./texture.ts";

type Four<T> = [T, T, T, T];

/** Notes all of a context's state that a draw may change, and returns a function that puts it back. */
export function saveState(gl: WebGL2RenderingContext): () => void {
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters
  const get = <T>(name: number): T => gl.getParameter(name) as T;
  const active = get<number>(gl.ACTIVE_TEXTURE);
  const units = Array.from({ length: UNIT_COUNT }, (_, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    const texture = get<WebGLTexture | null>(gl.TEXTURE_BINDING_2D);
    return { texture, sampler: get<WebGLSampler | null>(gl.SAMPLER_BINDING) };
  });
  const switches = [gl.BLEND, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.RASTERIZER_DISCARD].map(
    (name) => [name, gl.isEnabled(name)] as const,
  );
  const unpacking = UNPACK_SETTINGS.map((name) => [gl[name], get<number>(gl[name])] as const);
  const current = get<WebGLProgram | null>(gl.CURRENT_PROGRAM);
  // A program that was deleted while current, as when three.js disposes of a material, can't be put back.
  const program = current && gl.getProgramParameter(current, gl.DELETE_STATUS) ? null : current;
  const array = get<WebGLVertexArrayObject | null>(gl.VERTEX_ARRAY_BINDING);
  const vertices = get<WebGLBuffer | null>(gl.ARRAY_BUFFER_BINDING);
  const pixels = get<WebGLBuffer | null>(gl.PIXEL_UNPACK_BUFFER_BINDING);
  const viewport = get<Four<number>>(gl.VIEWPORT);
  const clearColor = get<Four<number>>(gl.COLOR_CLEAR_VALUE);
  const mask = get<Four<boolean>>(gl.COLOR_WRITEMASK);
  const factors = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA].map(
    get,
  ) as Four<number>;
  const equations = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA].map(get) as [number, number];

  return () => {
    if (gl.isContextLost()) return;
    units.forEach(({ texture, sampler }, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindSampler(unit, sampler);
    });
    gl.activeTexture(active);
    for (const [name, on] of switches) gl[on ? "enable" : "disable"](name);
    for (const [name, value] of unpacking) gl.pixelStorei(name, value);
    gl.useProgram(program);
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, pixels);
    gl.viewport(...viewport);
    gl.clearColor(...clearColor);
    gl.colorMask(...mask);
    gl.blendFuncSeparate(...factors);
    gl.blendEquationSeparate(...equations);
  };
}
