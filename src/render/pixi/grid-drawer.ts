import { BufferImageSource, Geometry, Matrix, type TextureSource, UniformGroup } from "pixi.js";
import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, translate } from "../../grid/affine.ts";
import type { DrawState } from "../draw-state.ts";
import type { GridDrawer, IdTexture, SlotPicture } from "../grid-pass/grid-device.ts";
import { gridDefines, gridFragmentShader, gridVertexShader } from "../grid-pass/grid-shader.ts";
import { type GridStyle, MAX_PASS_LAYERS } from "../grid-pass/grid-style.ts";
import { PAGE_CELLS } from "../grid-pass/id-page.ts";
import type { GpuSheet, GpuSheets } from "../quads/sheets.ts";
import type { Context2D } from "../surface.ts";
import type { PixiDrawer } from "./drawer.ts";
import { Pool } from "./pool.ts";
import { pixiHost, ShaderMesh, variantsOf } from "./shader-mesh.ts";
import type { PixiTexture } from "./texture.ts";

const gridProgram = variantsOf((key) => ({
  vertex: gridVertexShader(pixiHost()),
  fragment: gridFragmentShader(key),
  defines: { ...gridDefines(key), HOSTED: 1 },
}));

interface GridUniforms extends Record<
  "area" | "toPage" | "texelSize" | "tints" | "flashes" | "lighten",
  Float32Array
> {
  toTarget: Matrix;
  toShade: Matrix;
  opacity: number;
}

function createUniforms(): UniformGroup {
  const size = MAX_PASS_LAYERS;
  return new UniformGroup({
    toTarget: { type: "mat3x3<f32>", value: new Matrix() },
    toShade: { type: "mat3x3<f32>", value: new Matrix() },
    area: { type: "vec4<f32>", value: new Float32Array(4) },
    toPage: { type: "vec2<f32>", value: new Float32Array(2) },
    texelSize: { type: "vec2<f32>", value: new Float32Array(2) },
    tints: { type: "vec4<f32>", value: new Float32Array(size * 4), size },
    flashes: { type: "vec4<f32>", value: new Float32Array(size * 4), size },
    lighten: { type: "f32", value: new Float32Array(size), size },
    opacity: { type: "f32", value: 1 },
  });
}

/** A page's slots. Pixi uploads them from a copy, and so can do that again after a lost context. */
interface PixiIds extends IdTexture {
  readonly source: BufferImageSource;
  /** The rows that have changed, from the first to one past the last. */
  readonly changed: { from: number; to: number };
}

/** Turns each page that is drawn into a mesh, for Pixi to draw later. */
export class PixiGridDrawer implements GridDrawer {
  readonly #drawer: PixiDrawer;
  readonly #sheets: GpuSheets;
  readonly #state: DrawState;
  readonly #box = new Geometry({
    attributes: { corner: { buffer: new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), format: "float32x2" } },
    indexBuffer: [0, 1, 2, 2, 1, 3],
  });
  readonly #meshes = new Pool(
    () =>
      new ShaderMesh<GridUniforms>(this.#box, gridProgram(this.#variant), createUniforms(), [
        "ids",
        "art",
        "backdrop",
      ]),
    (mesh) => mesh.destroy(),
  );
  readonly #toTarget = identity();
  #variant = 0;
  #style!: GridStyle;
  #atlas!: TextureSource;

  constructor(drawer: PixiDrawer, sheets: GpuSheets, state: DrawState) {
    this.#drawer = drawer;
    this.#sheets = sheets;
    this.#state = state;
  }

  createIds(groups: number): PixiIds {
    const all = new Uint8Array(PAGE_CELLS * PAGE_CELLS * 8 * groups);
    const changed = { from: Infinity, to: 0 };
    const source = new BufferImageSource({
      resource: all,
      width: PAGE_CELLS * 2,
      height: PAGE_CELLS * groups,
      format: "rgba8unorm",
      alphaMode: "no-premultiply-alpha",
      scaleMode: "nearest",
      autoGenerateMipmaps: false,
    });
    return {
      source,
      changed,
      put(bytes, col, row, width) {
        for (let y = 0; y < CHUNK_SIZE; y++)
          all.set(bytes.subarray(y * width * 8, (y + 1) * width * 8), ((row + y) * PAGE_CELLS + col) * 8);
        changed.from = Math.min(changed.from, row);
        changed.to = Math.max(changed.to, row + CHUNK_SIZE);
      },
      delete: () => this.#drawer.retired.push(source),
    };
  }

  paintSlots(atlas: GpuSheet, slots: readonly SlotPicture[]): void {
    const texture = atlas.texture as PixiTexture;
    const { context } = texture;
    context.imageSmoothingEnabled = false;
    for (const slot of slots) {
      if (slot.stale) context.clearRect(slot.x, slot.y, slot.width, slot.height);
      texture.touch(slot);
      if (!slot.pose) continue;
      const { source, transform } = slot.pose;
      const { a, b, c, d, e, f } = transform;
      context.setTransform(a, b, c, d, e + slot.x, f + slot.y + slot.height);
      this.#copy(source, context);
      context.resetTransform();
    }
  }

  prepare(variant: number, style: GridStyle, atlas: GpuSheet, toTarget: Affine): void {
    this.#variant = variant;
    this.#style = style;
    this.#atlas = this.#drawer.use(atlas, style.smooth);
    translate(toTarget, 0, 0, this.#toTarget);
  }

  draw(ids: IdTexture, { x, y, width, height }: Rect, toPage: Point): void {
    const { source, changed } = ids as PixiIds;
    if (changed.from < changed.to) {
      // A Pixi that takes no range sends it all.
      source.update(changed.from * source.width, changed.to * source.width);
      Object.assign(changed, { from: Infinity, to: 0 });
      this.#state.stats.uploads++;
    }
    const mesh = this.#meshes.take();
    const { uniforms } = mesh;
    const style = this.#style;
    const { a, b, c, d, e, f } = this.#toTarget;
    // Pixi measures in CSS pixels.
    const ratio = this.#state.pixelRatio;
    mesh.setProgram(gridProgram(this.#variant));
    mesh.setSampler("ids", source);
    mesh.setSampler("art", this.#atlas);
    uniforms.toTarget.set(a / ratio, b / ratio, c / ratio, d / ratio, e / ratio, f / ratio);
    uniforms.area.set([x, y, width, height]);
    uniforms.toPage.set([toPage.x, toPage.y]);
    uniforms.texelSize.set([1 / this.#atlas.width, 1 / this.#atlas.height]);
    uniforms.tints.set(style.tints);
    uniforms.flashes.set(style.flashes);
    uniforms.lighten.set(style.lighten);
    uniforms.opacity = style.opacity;
    this.#drawer.show(mesh);
  }

  /** Ends a frame, before the drawer does. */
  finish(): void {
    this.#meshes.recycle((mesh) => {
      mesh.setSampler("ids");
      mesh.setSampler("art");
      mesh.setSampler("backdrop");
    });
  }

  destroy(): void {
    this.#meshes.clear();
    this.#box.unload();
    this.#box.destroy(true);
  }

  /** Draws a picture from the canvases of its slices. Its own image may be on the GPU, and slow to read back. */
  #copy(source: TileSource, context: Context2D): void {
    const side = this.#sheets.sliceSide;
    for (let y = source.y, height; y < source.y + source.height; y += height) {
      height = Math.min(source.y + source.height - y, side - (y % side));
      for (let x = source.x, width; x < source.x + source.width; x += width) {
        width = Math.min(source.x + source.width - x, side - (x % side));
        const { sheet, shiftX, shiftY } = this.#sheets.sliceAt(source.image, x, y);
        const { canvas } = (sheet.texture as PixiTexture).context;
        context.drawImage(
          canvas,
          x + shiftX,
          y + shiftY,
          width,
          height,
          x - source.x,
          y - source.y,
          width,
          height,
        );
      }
    }
  }
}
