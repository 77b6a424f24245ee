// The picture is a lattice of texels. Each light's `Stamp` is cast from the exact shapes of what is opaque, and added
// to a sum of whole numbers, from which it can be taken out exactly. `Walls` then carries light a cell into what is
// opaque, and `Relief` moves the light of raised things to where they show. The result is called a shade.

import { type Box, overlap, widened } from "../collision/convex.ts";
import type { Solids } from "../collision/solids.ts";
import { Tracker } from "../collision/tracker.ts";
import type { Rgba } from "../core/color.ts";
import type { Point } from "../core/geometry.ts";
import { latestRevision } from "../core/revision.ts";
import { type Affine, identity, multiply } from "../grid/affine.ts";
import type { MapView } from "../grid/map-view.ts";
import type { CreateSurface } from "../render/surface.ts";
import type { Fog } from "./fog.ts";
import { FogMasks } from "./fog-masks.ts";
import { boxOfLattice, type Lattice, latticeOver } from "./lattice.ts";
import type { Light } from "./light.ts";
import { LightSum } from "./light-sum.ts";
import type { MapLights } from "./map-lights.ts";
import { type Mixture, mix, ShadePicture, toGlow } from "./mixing.ts";
import { withNearestCells } from "./nearest-cells.ts";
import { leanOf, Relief } from "./relief.ts";
import { Walls } from "./walls.ts";

/** What tells one picture of a lighting from another. */
export interface PictureKind {
  view: MapView;
  /** Texels along a cell: of the light, and of the picture. */
  perCell: number;
  shownPerCell: number;
  crisp: boolean;
}

/** What a picture shows, checked. */
export interface Scenery {
  ambient: Rgba;
  remembered: Rgba;
  fog: Fog | undefined;
  lights: readonly Light[];
  mapLights: MapLights | undefined;
}

/** A pan of this many texels needs no new lattice. */
const SLACK = 16;
/** With fewer texels to a cell, a tile's light is too small to see, and there may be millions in view. */
const LEAST_FOR_TILES = 0.25;
const NO_LIGHTS: readonly Light[] = [];

/** The light and fog of the ground round one view. It redoes only what has changed. */
export class LightPicture {
  readonly kind: Readonly<PictureKind>;
  readonly sum: LightSum;
  /** The ground that it can show. */
  box: Box | undefined;
  /** Whether it would change nothing. */
  isWhite = false;
  /** From the map's own ground to the canvas, in this draw. */
  readonly groundToCanvas = identity();
  readonly #solids: Solids;
  readonly #unit: Readonly<Point>;
  readonly #tracker: Tracker;
  readonly #masks = new FogMasks();
  readonly #shades = {
    all: new ShadePicture(),
    light: new ShadePicture(),
    fog: new ShadePicture(),
    veil: new ShadePicture(),
  };
  readonly #matrix = identity();
  #light!: Lattice;
  #picture!: Lattice;
  #walls: Walls | undefined;
  #relief: Relief | undefined;
  /** The cell whose fog each texel shows. */
  #fogCells: Int32Array | undefined;
  /** The light of each texel, in four bytes. */
  #glow = new Uint8Array(0);
  #ofMap = NO_LIGHTS;
  #version = 0;
  /** What it was last made from. */
  readonly #known: Partial<Scenery> & { revision: number; fogRevision: number; dark: boolean } = {
    revision: -1,
    fogRevision: -1,
    dark: false,
  };

  constructor(solids: Solids, unit: Readonly<Point>, kind: PictureKind) {
    this.kind = { ...kind };
    this.#solids = solids;
    this.#unit = unit;
    this.#tracker = new Tracker(solids);
    this.sum = new LightSum(solids, unit);
  }

  /** Whether it has the fog of war in it. */
  get hasFog(): boolean {
    return this.#known.fog !== undefined;
  }

  /** Whether the fog hides some of it. */
  get hasUnseen(): boolean {
    return this.hasFog && this.#masks.hasUnseen;
  }

  /** Moves to show a box of the ground, and some more. */
  cover(box: Box): void {
    const { view, perCell, shownPerCell } = this.kind;
    const unit = this.#unit;
    const cell = Math.max(unit.x, unit.y);
    this.box = widened(box, (SLACK * cell) / Math.max(perCell, shownPerCell));
    // Walls are lit from beyond the edge, fog is blurred from there, and raised things lean in from there.
    const lean = leanOf(view);
    const tallest = this.#solids.layers.reduce((most, { z, topZ }) => Math.max(most, -z, topZ), 0);
    const reach = Math.min(64 * cell, Math.max(Math.abs(lean.x), Math.abs(lean.y)) * tallest);
    const all = widened(this.box, reach + 2 * cell * Math.max(1, 1 / perCell));
    this.#light = latticeOver(all, unit, perCell);
    this.#picture = this.kind.crisp ? latticeOver(all, unit, shownPerCell) : this.#light;
    this.#glow = new Uint8Array(4 * this.#light.width * this.#light.height);
    this.#walls = this.#relief = undefined;
    this.#known.revision = -1;
    this.sum.moveTo(this.#light);
  }

  /** Takes in whatever has changed. */
  update(scenery: Scenery): void {
    const { ambient, remembered, fog, lights, mapLights } = scenery;
    const known = this.#known;
    const { view, crisp } = this.kind;
    const dark = ambient[0] < 1 || ambient[1] < 1 || ambient[2] < 1;
    this.isWhite = !dark && !fog;
    if (this.isWhite) return;
    if (known.revision !== latestRevision() || known.mapLights !== mapLights) this.#readMap(mapLights);

    let changed = ambient !== known.ambient || remembered !== known.remembered || fog !== known.fog;
    // In full daylight no light adds anything.
    if (dark && (this.sum.update(lights, this.#ofMap) || !this.#walls || !known.dark)) {
      toGlow(this.sum.sums, this.#glow);
      (this.#walls ??= new Walls(this.#solids, this.#light, crisp)).light(this.#glow);
      changed = true;
    }
    const reshaped = !this.#relief;
    if (reshaped) this.#fogCells = undefined;
    this.#relief ??= new Relief(this.#solids, view, this.#light, this.#picture, crisp);
    if (fog && (reshaped || fog !== known.fog || fog.revision !== known.fogRevision)) {
      this.#fogCells ??= withNearestCells(this.#solids, this.#relief.cells, this.#picture);
      this.#masks.read(fog, this.#fogCells, this.#picture, !crisp, this.#solids.cells.staggered);
      known.fogRevision = fog.revision;
      changed = true;
    }
    known.ambient = ambient;
    known.remembered = remembered;
    known.fog = fog;
    known.dark = dark;
    if (changed || reshaped) this.#version++;
  }

  /** Its light, its fog or both, placed for this draw. Its part is what lies `within` a box of the ground, or else all. */
  shade(mixture: Mixture, createSurface: CreateSurface, within?: Box): ShadePicture {
    const shade = this.#shades[mixture];
    const { step, left, top, width, height } = this.#picture;
    if (shade.version !== this.#version || shade.createSurface !== createSurface) {
      const { ambient, remembered, fog } = this.#known;
      const pixels = shade.open(width, height, createSurface);
      mix(mixture, this.#glow, this.#relief!.sources, fog && this.#masks, ambient!, remembered!, pixels);
      shade.close(this.#version);
    }
    const toGround: Affine = this.#matrix;
    toGround.a = step.x;
    toGround.d = step.y;
    toGround.e = left * step.x;
    toGround.f = top * step.y;
    multiply(this.groundToCanvas, toGround, shade.toCanvas);
    shade.smooth = !this.kind.crisp && mixture !== "veil";
    const { part } = shade;
    part.x = within ? Math.max(0, within.left / step.x - left) : 0;
    part.y = within ? Math.max(0, within.top / step.y - top) : 0;
    part.width = (within ? Math.min(width, within.right / step.x - left) : width) - part.x;
    part.height = (within ? Math.min(height, within.bottom / step.y - top) : height) - part.y;
    return shade;
  }

  #readMap(mapLights: MapLights | undefined): void {
    const box = boxOfLattice(this.#light);
    const edits = this.#tracker.take();
    if (edits?.length !== 0) this.sum.outdate(edits);
    if (edits?.some((edit) => overlap(edit, box)) ?? true) this.#walls = this.#relief = undefined;
    this.#ofMap = mapLights?.near(box, this.kind.perCell >= LEAST_FOR_TILES) ?? NO_LIGHTS;
    this.#known.mapLights = mapLights;
    this.#known.revision = latestRevision();
  }
}
