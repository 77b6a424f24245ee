import type { TileLayer } from "../../core/tile-layer.ts";
import { identity, multiply, translate } from "../../grid/affine.ts";
import { forEachPatch, patchKey, PerRun } from "../patches.ts";
import type { Entry } from "../scene.ts";
import type { Shot } from "../shot.ts";
import { poseIndexAt } from "../tile-art.ts";
import { tilesTouching } from "../visible-tiles.ts";
import { plainStyle } from "./gpu.ts";
import type { QuadDevice } from "./quad-device.ts";
import { Mesh } from "./mesh.ts";
import { QuadList } from "./quad-list.ts";
import { MAX_SHIFTS } from "./quad-shader.ts";

/** Tiles along the side of a mesh's patch. */
const PATCH_TILES = 16;

/** Draws a tile layer of any orientation, with tiles of any size, from cached meshes. */
export class MeshPass {
  readonly #device: QuadDevice;
  readonly #shot: Shot;
  readonly #quads: QuadList;
  readonly #meshes = new PerRun(() => new Map<number | string, Mesh>());
  readonly #run: Entry<TileLayer>[] = [];
  readonly #inView: Mesh[] = [];
  readonly #shifts = new Float32Array(MAX_SHIFTS * 2);
  readonly #style = plainStyle();
  readonly #matrix = identity();

  constructor(device: QuadDevice, shot: Shot) {
    this.#device = device;
    this.#shot = shot;
    this.#quads = new QuadList(device.sheets);
  }

  draw(entry: Entry<TileLayer>): void {
    const { target } = this.#device;
    const { scene, canvas } = this.#shot;
    target.setBlend(entry.layer.blendMode, entry.opacity < 1);
    const blendsWithItself = target.shaderBlend !== 0 && !scene.reachOf(entry.layer).fitsGrid;
    if (blendsWithItself || !this.#updateMeshes(entry)) this.#drawOneByOne(entry);
    if (this.#inView.length === 0) return;
    target.captureBackdrop(canvas);
    this.#drawMeshes(entry);
    this.#inView.length = 0;
  }

  /** Returns false if there would be too many. */
  #updateMeshes(entry: Entry<TileLayer>): boolean {
    const shot = this.#shot;
    const run = this.#run;
    run.push(entry);
    // A floor keeps patches from being tiny where a small grid only serves to place large tiles.
    const width = Math.max(256, shot.scene.map.tileWidth * PATCH_TILES);
    const height = Math.max(256, shot.scene.map.tileHeight * PATCH_TILES);
    const meshes = this.#meshes.get(shot.scene.art, run);
    try {
      return forEachPatch(
        shot,
        run,
        width,
        height,
        (x, y) => {
          const key = patchKey(x, y);
          let mesh = meshes.get(key);
          if (!mesh)
            meshes.set(
              key,
              (mesh = new Mesh(this.#device, { x: x * width, y: y * height, width, height }, () =>
                meshes.delete(key),
              )),
            );
          mesh.update(shot, run, this.#quads);
          if (mesh.spans.length > 0) this.#inView.push(mesh);
        },
        4096 + 64 * entry.layer.chunks.size,
      );
    } finally {
      run.length = 0;
    }
  }

  #drawMeshes({ opacity, coloring }: Entry<TileLayer>): void {
    const { drawer } = this.#device;
    const { toCanvas, visible, smoothing, time, stats } = this.#shot;
    const style = this.#style;
    style.opacity = opacity;
    style.coloring = coloring;
    style.smooth = smoothing;
    // The GPU gets positions from a point near the view, so that 32-bit floats are exact on a map of any size.
    const nearX = Math.floor(visible.x);
    const nearY = Math.floor(visible.y);
    let needs = 0;
    for (const mesh of this.#inView) needs |= mesh.needs;
    drawer.prepare(style, needs, translate(toCanvas, nearX, nearY, this.#matrix));
    stats.chunks += this.#inView.length;

    for (const { rect, slides, buffer, spans } of this.#inView) {
      for (let index = 0; index < slides.length; index++) {
        const { art, shifts } = slides[index]!;
        const { x, y } = shifts[poseIndexAt(art, time)]!;
        this.#shifts[index * 2 + 2] = x;
        this.#shifts[index * 2 + 3] = y;
      }
      drawer.draw(buffer!, spans, rect.x - nearX, rect.y - nearY, this.#shifts, slides.length * 2 + 2);
    }
  }

  /** Tiled blends each tile with all that is under it, tiles of the same layer included. The batch sees to that. */
  #drawOneByOne({ layer, opacity, coloring }: Entry<TileLayer>): void {
    const { batch } = this.#device;
    const { scene, visible, toCanvas, smoothing, time } = this.#shot;
    const matrix = this.#matrix;
    batch.begin(opacity, coloring, smoothing);
    for (const { art, x, y } of tilesTouching(scene, layer, visible)) {
      const pose = art.poses[poseIndexAt(art, time)];
      if (pose) batch.add(pose.source, multiply(translate(toCanvas, x, y, matrix), pose.transform, matrix));
    }
    batch.flush();
  }
}
