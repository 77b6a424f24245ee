import { ObjectLayer, TileLayer, TileMap } from "tilewright";
import { createWebGLRenderer } from "tilewright/webgl";
import { expect, test } from "vitest";
import { BLEND_MODES } from "../../src/core/layer.ts";
import { solidTiles } from "../support/canvas.ts";
import { openContext, watchObjects } from "../support/gl.ts";
import { AT_FULL_LENGTH } from "../support/length.ts";
import { cameraAt } from "../support/picture.ts";

const [WIDTH, HEIGHT] = [32, 16];

/** Opaque, half-transparent and empty cells of a blend mode, as tiles and as an object, over each of those. */
function blendedMap(blendMode) {
  const tilesets = [solidTiles(["#c86432", "#3296c880", "#64b4a0", "#b450dc80"], 4)];
  const map = TileMap.fromRows(
    Array.from({ length: 4 }, () => [1, 2, 0, 1, 2, 0, 1, 2]),
    { tilesets },
  );
  const over = map.addLayer(new TileLayer("Over", { blendMode }));
  for (const row of [0, 1]) over.fill(3 + row, { col: 0, row, width: 8, height: 1 });
  map.addLayer(new ObjectLayer("Things", { blendMode })).addObject({ gid: 3, x: 2, y: 14 });
  return map;
}

/** A framebuffer with a texture if `samples` is undefined, and otherwise with a renderbuffer. */
function createFramebuffer(gl, format, samples) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  if (samples === undefined) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl[format], WIDTH, HEIGHT);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  } else {
    const storage = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl[format], WIDTH, HEIGHT);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage);
    gl.bindRenderbuffer(gl.RENDERBUFFER, null);
  }
  return framebuffer;
}

/** What a shader would read from the first of some framebuffers, in levels. The last holds floats, which cap nothing. */
function levelsThrough(gl, framebuffers) {
  framebuffers.reduce((from, to) => {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    return to;
  });
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffers.at(-1));
  const pixels = new Float32Array(WIDTH * HEIGHT * 4);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.FLOAT, pixels);
  return pixels.map((value) => value * 255);
}

// The levels allow for each format's own rounding, which colour dodge and burn magnify.
const FORMATS = [
  { format: "RGBA8", levels: 1 },
  { format: "SRGB8_ALPHA8", levels: 4 },
  { format: "RGBA16F", levels: 3 },
  { format: "RGBA32F", levels: 3 },
  { format: "RGB8", levels: 1, background: "#406080" },
  { format: "RGB10_A2", levels: 3, background: "#406080" },
  { format: "R11F_G11F_B10F", levels: 12, background: "#406080" },
];

test("a blend mode gives the canvas's picture in a framebuffer of any format, multisampled or not", () => {
  const { gl } = openContext(WIDTH, HEIGHT, { antialias: false });
  gl.getExtension("EXT_color_buffer_float");
  const floats = createFramebuffer(gl, "RGBA32F");
  const targets = FORMATS.flatMap((kind) => {
    const resolved = createFramebuffer(gl, kind.format);
    return [undefined, 0, 4].map((samples) => {
      return { ...kind, samples, resolved, drawn: createFramebuffer(gl, kind.format, samples) };
    });
  });
  const alive = watchObjects(gl);
  const renderer = createWebGLRenderer(gl);
  const faults = [];
  // A software driver compiles each shader again for each format.
  for (const mode of AT_FULL_LENGTH ? BLEND_MODES : ["add", "difference"]) {
    const map = blendedMap(mode);
    const drawInto = (framebuffer, background, x = 0) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      renderer.draw(map, cameraAt(x, 0, WIDTH, HEIGHT), { background });
    };
    for (const { format, samples, levels, background, drawn, resolved } of targets) {
      const expected = new Uint8Array(WIDTH * HEIGHT * 4);
      drawInto(null, background);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, expected);
      // Otherwise a copy that failed would leave the right backdrop in place.
      drawInto(null, background, 4);
      drawInto(drawn, background);
      const error = gl.getError();
      const found = levelsThrough(gl, [drawn, resolved, floats]);
      const off = Math.max(...found.map((level, at) => Math.abs(level - expected[at])));
      if (error || !(off <= levels))
        faults.push(`${mode}, ${format} x${samples}: error ${error}, ${off} off`);
    }
  }
  expect(faults).toEqual([]);
  expect(gl.getParameter(gl.RENDERBUFFER_BINDING)).toBeNull();
  renderer.destroy();
  expect(alive()).toBe(0);
});

// Firefox gives a canvas's owner no way to choose its format.
const canChoose = "drawingBufferStorage" in WebGL2RenderingContext.prototype;

test.runIf(canChoose).for(["SRGB8_ALPHA8", "RGBA16F"])(
  "and on a canvas whose owner has made it %s",
  (format) => {
    const { gl } = openContext(WIDTH, HEIGHT, { antialias: false });
    gl.getExtension("EXT_color_buffer_float");
    const [bytes, floats] = ["RGBA8", "RGBA32F"].map((name) => createFramebuffer(gl, name));
    gl.drawingBufferStorage(gl[format], WIDTH, HEIGHT);
    const renderer = createWebGLRenderer(gl);
    for (const mode of ["add", "difference"]) {
      const [expected, found] = [bytes, null].map((framebuffer) => {
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        renderer.draw(blendedMap(mode), cameraAt(0, 0, WIDTH, HEIGHT));
        return levelsThrough(gl, [framebuffer, floats]);
      });
      expect(gl.getError()).toBe(gl.NO_ERROR);
      expect(Math.max(...found.map((level, at) => Math.abs(level - expected[at])))).toBeLessThanOrEqual(4);
    }
  },
);
