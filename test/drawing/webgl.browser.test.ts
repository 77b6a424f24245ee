import { Camera, ImageLayer, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { createWebGLRenderer } from "tilewright/webgl";
import { expect, test, vi } from "vitest";
import { BLUE, CLEAR, GREEN, noise, RED, solidTiles } from "../support/canvas.ts";
import { openContext } from "../support/gl.ts";
import { cameraAt, drawOnce, openStage, Picture } from "../support/picture.ts";

/** A map that takes every path: one pass, meshes, objects, text, an image and a blend mode that reads the backdrop. */
function richMap() {
  const tileset = new Tileset({ image: noise(32, 32), tileWidth: 16 });
  const map = TileMap.fromRows(
    [
      [1, 2, 3, 4],
      [4, 3, 2, 1],
    ],
    { tilesets: [tileset, solidTiles([BLUE], 9, 20)] },
  );
  map.addLayer(
    new ImageLayer("Sky", { image: solidTiles([RED, GREEN], 3).image, repeatX: true, repeatY: true }),
    0,
  );
  map.addLayer(new TileLayer("Tall", { blendMode: "difference" })).set(1, 1, 5);
  const things = map.addLayer(new ObjectLayer("Things"));
  things.addObject({ gid: 2, x: 40, y: 20 });
  things.addObject({ text: { text: "Hi" }, width: 30, height: 20 });
  return map;
}

test("grid-aligned layers from several tilesets, with flips and animation, take one draw call", () => {
  const tilesets = [solidTiles([RED, GREEN]), solidTiles([BLUE])];
  tilesets[0].setAnimation(0, { tiles: [0, 1], fps: 10 });
  const map = new TileMap({ width: 100, height: 100, tilesets });
  for (const gid of [1, 2, 3, 0x80000003, 2, 1]) map.addLayer(new TileLayer("L")).fill(gid);
  const { gl } = openContext(640, 360);
  const renderer = createWebGLRenderer(gl);
  renderer.draw(map, cameraAt(0, 0, 640, 360), { time: 0 });
  const spies = ["drawArrays", "drawElements", "texSubImage2D"].map((name) => vi.spyOn(gl, name));
  const calls = (time) => {
    for (const spy of spies) spy.mockClear();
    renderer.draw(map, cameraAt(0, 0, 640, 360), { time });
    return spies.map((spy) => spy.mock.calls.length);
  };
  expect(calls(0)).toEqual([1, 0, 0]);
  calls(100);
  // A new frame repaints one slot of the atlas, and sends no cells.
  expect(calls(200)).toEqual([1, 1, 0]);
  map.layers[0].set(20, 20, 3);
  expect(calls(200)).toEqual([1, 0, 1]);
});

test("an animation on an isometric map sends no vertices", () => {
  const tileset = solidTiles([RED, GREEN], 32, 16);
  tileset.setAnimation(0, { tiles: [0, 1], fps: 10 });
  const map = TileMap.fromArray(Array(400).fill(1), {
    width: 20,
    orientation: "isometric",
    tilesets: [tileset],
  });
  const { gl } = openContext(100, 50);
  const renderer = createWebGLRenderer(gl);
  const camera = new Camera({ width: 100, height: 50, x: 160, y: 160 });
  renderer.draw(map, camera, { time: 0 });
  const uploads = vi.spyOn(gl, "bufferData");
  renderer.draw(map, camera, { time: 100 });
  expect([uploads.mock.calls.length, new Picture(gl.canvas).colors()]).toEqual([0, [GREEN]]);
});

test("it survives a lost context, with the edits made meanwhile", async () => {
  const map = richMap();
  const camera = cameraAt(0, 0, 64, 32);
  const { gl, loss } = openContext(64, 32);
  const renderer = createWebGLRenderer(gl);
  const next = (type) =>
    new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  renderer.draw(map, camera);
  loss.loseContext();
  renderer.draw(map, camera);
  await next("webglcontextlost");
  map.tileLayer("Ground").set(0, 0, 3);
  renderer.draw(map, camera);
  loss.restoreContext();
  await next("webglcontextrestored");
  renderer.draw(map, camera);
  expect(new Picture(gl.canvas).differences(drawOnce("webgl", map, camera))).toBe(0);
});

test.for([{}, { alpha: false }, { antialias: false }])(
  "it draws the same on a caller's context %o, whatever state that is in",
  (attributes) => {
    const map = richMap();
    const camera = cameraAt(0, 0, 64, 32);
    const { gl } = openContext(64, 32, attributes);
    for (const capability of [gl.DEPTH_TEST, gl.CULL_FACE, gl.STENCIL_TEST, gl.BLEND]) gl.enable(capability);
    gl.depthFunc(gl.NEVER);
    gl.cullFace(gl.FRONT_AND_BACK);
    gl.blendEquation(gl.FUNC_SUBTRACT);
    gl.colorMask(false, true, true, true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, 1);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
    gl.activeTexture(gl.TEXTURE5);
    createWebGLRenderer(gl).draw(map, camera);
    expect(gl.getError()).toBe(gl.NO_ERROR);
    expect(new Picture(gl.canvas).differences(drawOnce("webgl", map, camera), { levels: 1 })).toBe(0);
  },
);

test("the caller's own GL code, set up once, draws between two parts of a map", () => {
  const map = richMap();
  map.addLayer(new TileLayer("Overhead")).set(0, 1, 5);
  const { gl } = openContext(64, 32);
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, "attribute vec2 at; void main() { gl_Position = vec4(at, 0, 1); }"],
    [
      gl.FRAGMENT_SHADER,
      "uniform lowp sampler2D art; void main() { gl_FragColor = texture2D(art, vec2(0)); }",
    ],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "art"), 2);
  gl.activeTexture(gl.TEXTURE2);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(0, 255, 0, 255));
  gl.bindVertexArray(gl.createVertexArray());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.viewport(0, 0, 32, 32);
  gl.blendFuncSeparate(gl.ZERO, gl.ONE, gl.DST_ALPHA, gl.ZERO);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, 1);
  gl.enable(gl.CULL_FACE);
  // Every parameter that there is, so that none can be overlooked.
  const names = Object.keys(WebGL2RenderingContext).filter((name) => gl.getParameter(gl[name]) !== null);
  while (gl.getError() !== gl.NO_ERROR);
  const state = () =>
    names
      .map((name) => [name, gl.getParameter(gl[name])])
      .map(([name, value]) => [name, typeof value === "object" && "length" in value ? [...value] : value]);
  const before = state();

  const renderer = createWebGLRenderer(gl);
  renderer.draw(map, cameraAt(0, 0, 64, 32), { part: "below-actors" });
  expect(
    state().filter(
      ([, value], index) =>
        !(Array.isArray(value) ? value.join() === before[index][1].join() : value === before[index][1]),
    ),
  ).toEqual([]);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  renderer.draw(map, cameraAt(0, 0, 64, 32), { part: "above-actors", clear: false });
  const picture = new Picture(gl.canvas);
  expect([gl.getError(), picture.at(4, 4), picture.at(4, 24), picture.at(31, 24)]).toEqual([
    gl.NO_ERROR,
    GREEN,
    BLUE,
    GREEN,
  ]);
  expect(picture.at(40, 4)).not.toBe(GREEN);
});

test("it draws into the framebuffer that is bound", () => {
  const { gl } = openContext(16, 16);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 16, 16);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  createWebGLRenderer(gl).draw(
    TileMap.fromRows([[1]], { tilesets: [solidTiles([RED])] }),
    cameraAt(0, 0, 16, 16),
  );
  const pixel = new Uint8Array(4);
  gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  expect([[...pixel], new Picture(gl.canvas).colors()]).toEqual([[255, 0, 0, 255], [CLEAR]]);
});

test("a canvas too wide for the GPU still shows the whole view", () => {
  const { canvas, renderer } = openStage("webgl");
  const gl = canvas.getContext("webgl2");
  const map = TileMap.fromRows([[1, 2]], { tilesets: [solidTiles([RED, GREEN])] });
  renderer.draw(map, new Camera({ width: 60_000, height: 8, x: 16, y: 8, zoom: 100 }));
  const pixels = new Uint8Array(8 * 4);
  gl.readPixels((gl.drawingBufferWidth >> 1) - 4, 0, 8, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  expect([gl.drawingBufferWidth < 60_000, pixels[0], pixels[29]]).toEqual([true, 255, 255]);
});

test("nothing is uploaded twice: tiles cut from one picture, one text at two sizes, or a frame of two draws over budget", () => {
  const picture = noise(32, 32);
  const tileset = new Tileset();
  for (const x of [0, 16]) tileset.addTile(picture, { rect: { x, y: 0, width: 16, height: 16 } });
  const map = TileMap.fromRows([[1, 2]], { tilesets: [tileset] });
  const text = { text: "Hi" };
  const things = map.addLayer(new ObjectLayer("Things"));
  for (const width of [20, 30]) things.addObject({ text, width, height: 16 });
  const { gl } = openContext(32, 16);
  const renderer = createWebGLRenderer(gl, { cacheBytes: 1 });
  const uploads = vi.spyOn(gl, "texSubImage2D");
  for (let frame = 0; frame < 30; frame++) {
    for (const name of ["Ground", "Things"]) renderer.draw(map, cameraAt(0, 0, 32, 16), { layers: [name] });
  }
  // The picture, the two texts and the cells.
  expect(uploads).toHaveBeenCalledTimes(4);
});

test.for([1.25, 1.37, 1.5, 3.3])("Canvas2D shows the same pixels at zoom %d", (zoom) => {
  const map = TileMap.fromArray(Array(1600).fill(1), {
    width: 40,
    tilesets: [new Tileset({ image: noise(16, 16), tileWidth: 16 })],
  });
  const camera = new Camera({ width: 400, height: 300, x: 250.3, y: 260.8, zoom });
  // A few rows and columns have their centres within a rounding error of the line between two of the art's.
  expect(drawOnce("canvas", map, camera).differences(drawOnce("webgl", map, camera))).toBeLessThan(
    400 * 300 * 0.02,
  );
});

test("images, and numbers of distinct tiles, beyond the GPU's texture limit are drawn", () => {
  const { gl } = openContext(400, 300);
  const getParameter = gl.getParameter.bind(gl);
  gl.getParameter = (name) => (name === gl.MAX_TEXTURE_SIZE ? 256 : getParameter(name));
  const storage = vi.spyOn(gl, "texStorage2D");
  const renderer = createWebGLRenderer(gl);
  const camera = cameraAt(0, 0, 400, 300);

  for (const distinct of [6, 300]) {
    const tileset = new Tileset({ image: noise(400, 300), tileWidth: 20 });
    const ids = Array.from({ length: 300 }, (_, index) => ((index * 7) % distinct) + 1);
    const map = TileMap.fromArray(ids, { width: 20, tilesets: [tileset] });
    map.addLayer(new ImageLayer("Back", { image: noise(300, 90, 5), repeatX: true, offsetY: 7 }), 0);
    renderer.draw(map, camera);
    expect(new Picture(gl.canvas).differences(drawOnce("canvas", map, camera))).toBe(0);
  }
  expect(Math.max(...storage.mock.calls.flatMap((call) => call.slice(3)))).toBeLessThanOrEqual(256);
});

test("destroy deletes everything that it made, and a long pan stays within the cache", () => {
  const { gl } = openContext(64, 32);
  const live = new Set();
  for (const kind of ["Buffer", "Texture", "Framebuffer", "VertexArray", "Program", "Shader", "Sampler"]) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...args) => [...live.add(create(...args))].at(-1);
    gl[`delete${kind}`] = (object) => {
      live.delete(object);
      remove(object);
    };
  }
  const renderer = createWebGLRenderer(gl, { cacheBytes: 2 ** 24 + 2 ** 21 });
  renderer.draw(richMap(), cameraAt(0, 0, 64, 32));
  const long = TileMap.fromArray(Array(20_000).fill(1), { width: 20_000, tilesets: [solidTiles([RED])] });
  for (let x = 0; x < 320_000; x += 2048) renderer.draw(long, cameraAt(x, 0, 64, 32));
  expect(live.size).toBeLessThan(150);
  renderer.destroy();
  expect(live.size).toBe(0);
});

test("overlapping tiles that stay as they are come to be drawn as one quad a pane, unless they are smoothed", () => {
  const map = new TileMap({
    orientation: "isometric",
    tilesets: [new Tileset({ image: noise(32, 16), tileWidth: 32, tileHeight: 16 })],
  });
  map.addLayer(new TileLayer("Ground")).fill(1, { col: -60, row: -60, width: 120, height: 120 });
  const { gl } = openContext(200, 200);
  const renderer = createWebGLRenderer(gl);
  const spy = vi.spyOn(gl, "drawElements");
  const mostQuads = () => {
    spy.mockClear();
    renderer.draw(map, new Camera({ width: 200, height: 200 }));
    return Math.max(...spy.mock.calls.map(([, indices]) => indices / 6));
  };
  expect(Array.from({ length: 4 }, mostQuads).map((quads) => quads > 1)).toEqual([true, true, true, false]);
  renderer.smoothing = true;
  expect(mostQuads()).toBeGreaterThan(100);
});
