// There is a mesh for each pane of a run. One that covers its pane 1.5 times or more, and has stood still for three
// draws, is drawn into a texture, and from then on as one quad. Animations move their texture coordinates through a
// uniform. One whose frames differ in size or texture, or that is beyond the 31st in a pane, rebuilds the mesh instead.

import type { TileLayer } from "../../core/tile-layer.ts";
import { identity, multiply, translate } from "../../grid/affine.ts";
import type { DrawState } from "../draw-state.ts";
import { empty } from "../lists.ts";
import type { Run } from "../painter.ts";
import { forEachPane, PerRun } from "../panes.ts";
import { placeKey } from "../place-key.ts";
import { isPlain, type SceneEntry } from "../scene.ts";
import { poseIndexAt } from "../tile-art.ts";
import { hasTints } from "../tints/tints-of.ts";
import { tilesTouching } from "../visible-tiles.ts";
import { plainStyle } from "./gpu.ts";
import { Mesh } from "./mesh.ts";
import type { QuadDevice } from "./quad-device.ts";
import { QuadList } from "./quad-list.ts";
import { MAX_SHIFTS } from "./quad-shader.ts";

/** So that no one frame pays for a whole screen of them. */
const FLATTENED_A_DRAW = 4;

/** About 16 tiles. The floor keeps panes from being tiny where a small grid only serves to place large tiles. */
function paneSide(tileSide: number): number {
  return Math.max(256, Math.min(tileSide * 16, 1024), tileSide * 4);
}

/** Draws tile layers of any orientation, with tiles of any size, from cached meshes. */
export class MeshPass {
  readonly #device: QuadDevice;
  readonly #state: DrawState;
  readonly #quads: QuadList;
  readonly #meshes = new PerRun(() => new Map<number | string, Mesh>());
  readonly #inView: Mesh[] = [];
  readonly #shifts = new Float32Array(MAX_SHIFTS * 2);
  readonly #style = plainStyle();
  readonly #matrix = identity();

  constructor(device: QuadDevice, state: DrawState) {
    this.#device = device;
    this.#state = state;
    this.#quads = new QuadList(device.sheets);
  }

  /** Draws one layer, or several that are plain. */
  draw(run: Run): void {
    const { target } = this.#device;
    const { scene, canvas, smoothing, scale } = this.#state;
    const first = run[0]!;
    target.setBlend(first.blendMode, first.opacity < 1 || hasTints(first));
    const blendsWithItself = target.shaderBlend !== 0 && !scene.reachOf(first.layer).fitsGrid;
    if (blendsWithItself || !this.#updateMeshes(run)) for (const entry of run) this.#drawOneByOne(entry);
    if (this.#inView.length === 0) return;
    // Smoothing would show the seams of flat pictures, and from farther off they would be too many.
    const flat = isPlain(first) && first.blendMode === "normal" && !smoothing && scale >= 0.5;
    if (flat) this.#flatten();
    target.captureBackdrop(canvas);
    this.#drawMeshes(first, flat);
    empty(this.#inView);
  }

  /** Returns false if there would be too many. */
  #updateMeshes(run: Run): boolean {
    const state = this.#state;
    const width = paneSide(state.scene.map.tileWidth);
    const height = paneSide(state.scene.map.tileHeight);
    const meshes = this.#meshes.get(state.scene.art, run);
    const visit = (x: number, y: number): void => {
      const mesh =
        meshes.get(placeKey(x, y)) ??
        Mesh.addTo(meshes, placeKey(x, y), this.#device, { x: x * width, y: y * height, width, height });
      mesh.update(state, run, this.#quads);
      if (mesh.spans.length > 0) this.#inView.push(mesh);
    };
    const limit = run.reduce((sum, { layer }) => sum + 64 * layer.chunks.sizeCeiling, 4096);
    return forEachPane(state, run, width, height, visit, limit);
  }

  #flatten(): void {
    let left = FLATTENED_A_DRAW;
    for (const mesh of this.#inView) if (left > 0 && mesh.flatten(this.#quads)) left--;
    if (left < FLATTENED_A_DRAW) this.#device.target.setBlend("normal", false);
  }

  #drawMeshes({ opacity, coloring }: SceneEntry<TileLayer>, flat: boolean): void {
    const { drawer } = this.#device;
    const { toCanvas, visible, smoothing, time, stats } = this.#state;
    const style = this.#style;
    style.opacity = opacity;
    style.coloring = coloring;
    style.smooth = smoothing;
    // The GPU gets positions from a point near the view, so that 32-bit floats are exact on a map of any size.
    const nearX = Math.floor(visible.x);
    const nearY = Math.floor(visible.y);
    let needs = 0;
    for (const mesh of this.#inView) if (!(flat && mesh.flat)) needs |= mesh.needs;
    drawer.prepare(style, needs, translate(toCanvas, nearX, nearY, this.#matrix));
    stats.chunks += this.#inView.length;

    for (const mesh of this.#inView) {
      const { rect, slides } = mesh;
      const { buffer, spans } = (flat && mesh.flat) || mesh;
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
  #drawOneByOne({ layer, opacity, coloring }: SceneEntry<TileLayer>): void {
    const { batch } = this.#device;
    const { scene, visible, toCanvas, smoothing, time } = this.#state;
    const matrix = this.#matrix;
    batch.begin(opacity, coloring, smoothing);
    for (const { art, x, y, shade } of tilesTouching(scene, layer, visible)) {
      const pose = art.poses[poseIndexAt(art, time)];
      batch.quads.setColor(shade?.opacity ?? 1, shade?.coloring);
      if (pose) batch.add(pose.source, multiply(translate(toCanvas, x, y, matrix), pose.transform, matrix));
    }
    batch.flush();
  }
}
