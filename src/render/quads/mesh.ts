import type { Point, Rect } from "../../core/geometry.ts";
import { identity, multiply, translate } from "../../grid/affine.ts";
import type { Cached } from "../cache.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import { PaneStamp } from "../panes.ts";
import { type CellArt, poseIndexAt } from "../tile-art.ts";
import { tilesTouching } from "../visible-tiles.ts";
import { FlatPane } from "./flat-pane.ts";
import type { QuadBuffer } from "./gpu.ts";
import type { QuadDevice } from "./quad-device.ts";
import { type QuadList, type QuadSpan, VERTEX_BYTES } from "./quad-list.ts";
import { MAX_SHIFTS } from "./quad-shader.ts";
import type { GpuSheets } from "./sheets.ts";

/** An animation that plays by sliding across its sheet: each frame's distance from the first, in texels. */
interface Slide {
  readonly art: CellArt;
  readonly shifts: readonly Point[];
}

const IDENTITY = identity();

/** A pane is worth flattening if its quads cover it this many times, and it has not changed in this many draws. */
const OVERDRAW = 1.5;
const SETTLED = 3;

/** The quads of one pane of a run, kept on the GPU. */
export class Mesh implements Cached {
  bytes = 0;
  usedAt = 0;
  readonly rect: Rect;
  buffer: QuadBuffer | undefined;
  spans: readonly QuadSpan[] = [];
  needs = 0;
  /** The shader's `shifts`, from index 1 on. */
  slides: Slide[] = [];
  /** The same as one picture, once that has been worth making. */
  flat: FlatPane | undefined;
  /** How many more draws it must stay as it is before it is flattened. */
  #settling = Infinity;
  readonly #device: QuadDevice;
  readonly #forget: () => void;
  readonly #stamp = new PaneStamp();
  /** Animations that can't slide, as their frames differ in size or sheet, with the pose that the quads show. */
  readonly #baked = new Map<CellArt, number>();

  private constructor(device: QuadDevice, rect: Rect, forget: () => void) {
    this.#device = device;
    this.rect = rect;
    this.#forget = forget;
  }

  /** Makes a mesh, which stays among `meshes` until the cache drops it. */
  static addTo<Key>(meshes: Map<Key, Mesh>, key: Key, device: QuadDevice, rect: Rect): Mesh {
    const mesh = new Mesh(device, rect, () => meshes.delete(key));
    meshes.set(key, mesh);
    return mesh;
  }

  /** Rebuilds it, with `quads` to work in, if it no longer shows its layer. */
  update(state: DrawState, run: Run, quads: QuadList): void {
    const { now } = this.#device.cache;
    let stale = this.#stamp.changed(state.scene, run, this.rect);
    this.usedAt = now;
    for (const { sheets } of this.spans) {
      for (const sheet of sheets) {
        sheet.usedAt = now;
        stale ||= !sheet.alive;
      }
    }
    if (this.#baked.size > 0)
      for (const [art, pose] of this.#baked) stale ||= pose !== poseIndexAt(art, state.time);
    if (stale) this.#build(state, run, quads);
  }

  /** Makes or keeps its flat picture, if that is worth it. Returns whether it drew one, which changes the blend mode. */
  flatten(quads: QuadList): boolean {
    if (this.flat && !this.flat.keep()) this.#dropFlat();
    if (this.flat || --this.#settling > 0) return false;
    this.flat = FlatPane.of(this.#device, this, quads);
    if (!this.flat) this.#settling = Infinity;
    return this.flat !== undefined;
  }

  dispose(): void {
    this.#dropFlat();
    this.buffer?.delete();
    this.#forget();
  }

  #dropFlat(): void {
    this.flat?.delete();
    this.flat = undefined;
  }

  #build({ scene, time }: DrawState, run: Run, quads: QuadList): void {
    const { drawer, cache } = this.#device;
    const { rect } = this;
    const shiftIndices = new Map<CellArt, number>();
    const matrix = identity();
    let covered = 0;
    this.#dropFlat();
    this.slides = [];
    this.#baked.clear();
    quads.clear();
    Object.assign(quads.clip, { width: rect.width, height: rect.height });

    for (const { layer } of run) {
      for (const { art, x, y, shade } of tilesTouching(scene, layer, rect)) {
        if (art.animation && !shiftIndices.has(art)) shiftIndices.set(art, this.#admit(art, time));
        quads.shift = art.animation ? shiftIndices.get(art)! : 0;
        const pose = art.poses[quads.shift === 0 ? poseIndexAt(art, time) : 0];
        if (!pose) continue;
        quads.setColor(shade?.opacity ?? 1, shade?.coloring);
        quads.addPicture(
          pose.source,
          multiply(translate(IDENTITY, x - rect.x, y - rect.y, matrix), pose.transform, matrix),
        );
        // A flat picture has no more pixels than the map.
        covered += art.unscaled ? art.box.width * art.box.height : -Infinity;
      }
    }

    this.#settling =
      covered >= OVERDRAW * rect.width * rect.height && shiftIndices.size === 0 ? SETTLED : Infinity;
    this.spans = [...quads.spans];
    this.needs = quads.needs;
    if (quads.count > 0) (this.buffer ??= drawer.createBuffer()).upload(quads);
    this.bytes = 1024 + quads.count * 4 * VERTEX_BYTES;
    cache.keep(this);
  }

  /** Notes an animation, and returns its index among the shader's shifts, or 0 if it can't slide. */
  #admit(art: CellArt, time: number): number {
    const shifts = this.slides.length + 1 < MAX_SHIFTS ? shiftsOf(art, this.#device.sheets) : undefined;
    if (shifts) return this.slides.push({ art, shifts });
    this.#baked.set(art, poseIndexAt(art, time));
    return 0;
  }
}

function shiftsOf({ poses }: CellArt, sheets: GpuSheets): Point[] | undefined {
  const first = poses[0]?.source;
  if (!first) return undefined;
  const home = sheets.sliceAt(first.image, first.x, first.y);
  const shifts: Point[] = [];
  for (const pose of poses) {
    if (pose?.source.width !== first.width || pose.source.height !== first.height) return undefined;
    const { image, x, y, width, height } = pose.source;
    const slice = sheets.sliceAt(image, x, y);
    if (
      slice.sheet !== home.sheet ||
      x + width > slice.x + slice.width ||
      y + height > slice.y + slice.height
    )
      return undefined;
    shifts.push({ x: x + slice.shiftX - first.x - home.shiftX, y: y + slice.shiftY - first.y - home.shiftY });
  }
  return shifts;
}
