import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { identity, translate } from "../../grid/affine.ts";
import type { DrawState } from "../draw-state.ts";
import { empty } from "../lists.ts";
import type { Run } from "../painter.ts";
import { forEachPane, PerRun, revisionOf } from "../panes.ts";
import { TIE_BIAS } from "../pixel-snap.ts";
import { placeKey } from "../place-key.ts";
import type { ArtTable } from "../tile-art.ts";
import { CellAtlas } from "./cell-atlas.ts";
import type { Device } from "./device.ts";
import { GRID_VERTEX_SHADER, gridFragmentShader } from "./grid-shader.ts";
import { IdPage, type IdPages, PAGE_CELLS, PAGE_CHUNKS } from "./id-page.ts";
import { Program, UNIT, Variants } from "./program.ts";

/** How many layers one pass composites at most. */
export const MAX_PASS_LAYERS = 16;

// A variant's key: the number of layers, these flags, and multiples of these units.
const STYLED = 32;
const SMOOTH = 64;
const BLEND_UNIT = 128;
const WIDTH_UNIT = 2 ** 11;
const HEIGHT_UNIT = 2 ** 23;

function compile(gl: WebGL2RenderingContext, key: number): Program {
  return new Program(gl, GRID_VERTEX_SHADER, gridFragmentShader(key % STYLED), {
    STYLED: key & STYLED,
    SMOOTH: key & SMOOTH,
    BLEND: Math.floor((key % WIDTH_UNIT) / BLEND_UNIT),
    TILE_WIDTH: Math.floor((key % HEIGHT_UNIT) / WIDTH_UNIT),
    TILE_HEIGHT: Math.floor(key / HEIGHT_UNIT),
    PAGE_CELLS,
  });
}

function isStyled({ coloring, opacity }: Run[number]): boolean {
  return coloring !== undefined || opacity < 1;
}

/** Draws a run of grid-aligned layers in one pass, at a cost set by the pixels on screen and not by the cells. */
export class GridPass {
  readonly #device: Device;
  readonly #state: DrawState;
  readonly #programs: Variants;
  readonly #noAttributes: WebGLVertexArrayObject;
  readonly #atlases = new WeakMap<ArtTable, CellAtlas>();
  readonly #pages = new PerRun((): IdPages => new Map());
  readonly #inView: IdPage[] = [];
  /** What `#updatePage` works on. A closure over these would be garbage in every frame. */
  readonly #job: { run: Run; atlas?: CellAtlas | undefined; pages?: IdPages | undefined } = { run: [] };
  readonly #tints = new Float32Array(MAX_PASS_LAYERS * 4);
  readonly #flashes = new Float32Array(MAX_PASS_LAYERS * 4);
  readonly #lighten = new Float32Array(MAX_PASS_LAYERS);
  readonly #matrix = identity();

  constructor(device: Device, state: DrawState) {
    const { gl } = device;
    this.#device = device;
    this.#state = state;
    this.#noAttributes = gl.createVertexArray();
    this.#programs = new Variants((key) => compile(gl, key));
  }

  /** Draws a run, or returns false, having drawn nothing, if the map shows more distinct tiles than an atlas holds. */
  draw(run: Run): boolean {
    const { cache } = this.#device;
    const { art } = this.#state.scene;
    let atlas = this.#atlases.get(art);
    if (!atlas || !(atlas.alive || atlas.overflowed)) {
      // The GPU compiles while the first pages are filled.
      if (run[0]!.layer.blendMode === "normal") this.#programOf(run, 0);
      this.#atlases.set(art, (atlas = new CellAtlas(this.#device, art)));
    }
    atlas.usedAt = cache.now;
    if (!atlas.overflowed) this.#updatePages(run, atlas);
    if (atlas.overflowed) {
      cache.drop(atlas);
    } else if (this.#inView.length > 0) {
      atlas.paint(this.#state);
      this.#drawPages(this.#prepare(run, atlas));
    }
    empty(this.#inView);
    return !atlas.overflowed;
  }

  delete(): void {
    this.#programs.delete();
    this.#device.gl.deleteVertexArray(this.#noAttributes);
  }

  #updatePages(run: Run, atlas: CellAtlas): void {
    const { scene } = this.#state;
    const job = this.#job;
    job.run = run;
    job.atlas = atlas;
    job.pages = this.#pages.get(atlas, run);
    forEachPane(
      this.#state,
      run,
      scene.map.tileWidth * PAGE_CELLS,
      scene.map.tileHeight * PAGE_CELLS,
      this.#updatePage,
    );
    job.atlas = job.pages = undefined;
  }

  readonly #updatePage = (x: number, y: number): void => {
    const { run, atlas, pages } = this.#job;
    const { scene, visible } = this.#state;
    const chunkWidth = scene.map.tileWidth * CHUNK_SIZE;
    const chunkHeight = scene.map.tileHeight * CHUNK_SIZE;
    const page = pages!.get(placeKey(x, y)) ?? IdPage.addTo(pages!, this.#device, x, y, run.length);
    page.usedAt = this.#device.cache.now;
    const left = Math.max(0, Math.floor(visible.x / chunkWidth) - x * PAGE_CHUNKS);
    const top = Math.max(0, Math.floor(visible.y / chunkHeight) - y * PAGE_CHUNKS);
    const right = Math.min(
      PAGE_CHUNKS,
      Math.ceil((visible.x + visible.width) / chunkWidth) - x * PAGE_CHUNKS,
    );
    const bottom = Math.min(
      PAGE_CHUNKS,
      Math.ceil((visible.y + visible.height) / chunkHeight) - y * PAGE_CHUNKS,
    );
    page.update(run, atlas!, revisionOf(run), left, top, right, bottom);
    if (page.texture) this.#inView.push(page);
  };

  #programOf(run: Run, shaderBlend: number): Program {
    const { scene, smoothing } = this.#state;
    const { tileWidth, tileHeight } = scene.map;
    const features = (run.some(isStyled) ? STYLED : 0) + (smoothing ? SMOOTH : 0) + shaderBlend * BLEND_UNIT;
    return this.#programs.get(run.length + features + tileWidth * WIDTH_UNIT + tileHeight * HEIGHT_UNIT);
  }

  #prepare(run: Run, atlas: CellAtlas): Program {
    const { gl, target } = this.#device;
    const { scene, smoothing, canvas } = this.#state;
    const first = run[0]!;
    // A lone layer's opacity is applied as it is blended, which some blend modes need.
    const lone = run.length === 1;
    for (let index = 0; index < run.length; index++) {
      const { coloring, opacity } = run[index]!;
      const tint = coloring?.tint;
      for (let channel = 0; channel < 4; channel++)
        this.#flashes[index * 4 + channel] = coloring?.flash?.[channel] ?? 0;
      this.#lighten[index] = tint && !smoothing ? 1 : 0;
      for (let channel = 0; channel < 3; channel++) this.#tints[index * 4 + channel] = tint?.[channel] ?? 1;
      this.#tints[index * 4 + 3] = (tint?.[3] ?? 1) * (lone ? 1 : opacity);
    }

    target.setBlend(first.layer.blendMode, first.opacity < 1);
    if (target.blank && first.layer.blendMode === "normal") gl.disable(gl.BLEND);
    target.blank = false;
    target.captureBackdrop(canvas);
    target.bindArt(atlas.texture!, smoothing);
    const { tileWidth, tileHeight } = scene.map;
    const program = this.#programOf(run, target.shaderBlend).use();
    if (smoothing)
      gl.uniform2f(program.at("texelSize"), 1 / (atlas.side * tileWidth), 1 / (atlas.side * tileHeight));
    if (program.defines.STYLED) {
      gl.uniform1f(program.at("opacity"), lone ? first.opacity : 1);
      gl.uniform4fv(program.at("tints"), this.#tints, 0, run.length * 4);
      gl.uniform4fv(program.at("flashes"), this.#flashes, 0, run.length * 4);
      gl.uniform1fv(program.at("lighten"), this.#lighten, 0, run.length);
    }
    return program;
  }

  #drawPages(program: Program): void {
    const { gl, target, stats } = this.#device;
    const { scene, toCanvas, fromCanvas, visible } = this.#state;
    const { tileWidth, tileHeight } = scene.map;
    // The GPU gets positions from a point near the view, so that 32-bit floats are exact on a map of any size.
    const nearX = Math.floor(visible.x);
    const nearY = Math.floor(visible.y);
    const farX = Math.ceil(visible.x + visible.width) - nearX;
    const farY = Math.ceil(visible.y + visible.height) - nearY;
    target.setToClip(program.at("toClip"), translate(toCanvas, nearX, nearY, this.#matrix));
    const biasX = (fromCanvas.a + fromCanvas.c) * TIE_BIAS;
    const biasY = (fromCanvas.b + fromCanvas.d) * TIE_BIAS;

    gl.bindVertexArray(this.#noAttributes);
    gl.activeTexture(gl.TEXTURE0 + UNIT.ids);
    for (const page of this.#inView) {
      const x = page.x * PAGE_CELLS * tileWidth - nearX;
      const y = page.y * PAGE_CELLS * tileHeight - nearY;
      gl.uniform4f(
        program.at("area"),
        Math.max(0, x + page.left * CHUNK_SIZE * tileWidth),
        Math.max(0, y + page.top * CHUNK_SIZE * tileHeight),
        Math.min(farX, x + page.right * CHUNK_SIZE * tileWidth),
        Math.min(farY, y + page.bottom * CHUNK_SIZE * tileHeight),
      );
      gl.uniform2f(program.at("toPage"), -x - biasX, -y - biasY);
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, page.texture);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      stats.drawCalls++;
      stats.chunks += (page.right - page.left) * (page.bottom - page.top);
    }
  }
}
