import type { Box } from "../collision/convex.ts";
import type { Solids } from "../collision/solids.ts";
import type { Point } from "../core/geometry.ts";
import type { Lattice } from "./lattice.ts";
import type { Light } from "./light.ts";
import { Shadows } from "./shadows.ts";
import { Stamp } from "./stamp.ts";

/** What a white light of intensity 1 adds at its centre. */
export const FULL = 255 * 256;

/** The sum of the lights that fall on a lattice. It is in whole numbers, so a light that changes is taken out exactly, and the rest cost nothing. */
export class LightSum {
  /** Red, green and blue for each texel. */
  sums = new Int32Array(0);
  /** How many times a light's shadows have been worked out. */
  painted = 0;
  readonly #solids: Solids;
  readonly #unit: Readonly<Point>;
  readonly #shadows: Shadows;
  readonly #stamps = new Map<Light, Stamp>();
  #lattice!: Lattice;
  #updates = 0;
  #met = 0;
  #changed = false;

  constructor(solids: Solids, unit: Readonly<Point>) {
    this.#solids = solids;
    this.#unit = unit;
    this.#shadows = new Shadows(solids, unit);
  }

  /** Moves to another lattice, whose texels are of the same size. */
  moveTo(lattice: Lattice): void {
    const size = 3 * lattice.width * lattice.height;
    this.#lattice = lattice;
    this.sums = size === this.sums.length ? this.sums.fill(0) : new Int32Array(size);
    for (const stamp of this.#stamps.values()) {
      stamp.color.fill(0);
      stamp.stale ||= stamp.clipped;
    }
  }

  /** Hears that walls may have changed in some boxes, or with none anywhere. */
  outdate(edits: readonly Box[] | undefined): void {
    const { x: unitX, y: unitY } = this.#unit;
    for (const stamp of this.#stamps.values()) {
      const { x, y, radius } = stamp.beam;
      const touches = ({ left, top, right, bottom }: Box): boolean =>
        left <= (x + radius) * unitX &&
        right >= (x - radius) * unitX &&
        top <= (y + radius) * unitY &&
        bottom >= (y - radius) * unitY;
      stamp.stale ||= edits?.some(touches) ?? true;
    }
  }

  /** Makes it the sum of two lists of lights, which have been checked. Returns whether it has changed. */
  update(own: readonly Light[], ofMap: readonly Light[]): boolean {
    this.#updates++;
    this.#met = 0;
    this.#changed = false;
    for (let index = 0; index < own.length; index++) this.#meet(own[index]!);
    for (let index = 0; index < ofMap.length; index++) this.#meet(ofMap[index]!);
    if (this.#met < this.#stamps.size) this.#dropUnmet();
    return this.#changed;
  }

  #meet(light: Light): void {
    if (!light.visible || !this.#reaches(light)) return;
    let stamp = this.#stamps.get(light);
    if (!stamp) this.#stamps.set(light, (stamp = new Stamp()));
    if (stamp.metAt === this.#updates) return;
    stamp.metAt = this.#updates;
    this.#met++;
    if (stamp.beam.follow(light, this.#solids, this.#unit)) stamp.stale = true;
    const { rgba } = light;
    const { color } = stamp;
    const power = 256 * light.intensity * rgba[3];
    const red = (rgba[0] * power + 0.5) | 0;
    const green = (rgba[1] * power + 0.5) | 0;
    const blue = (rgba[2] * power + 0.5) | 0;
    if (!stamp.stale && red === color[0] && green === color[1] && blue === color[2]) return;
    stamp.addTo(this.sums, this.#lattice, -1);
    if (stamp.stale) {
      stamp.paint(this.#lattice, this.#shadows);
      this.painted++;
    }
    color[0] = red;
    color[1] = green;
    color[2] = blue;
    stamp.addTo(this.sums, this.#lattice, 1);
    this.#changed = true;
  }

  #reaches(light: Light): boolean {
    const { place } = this.#solids;
    const { perCell, step, left, top, width, height } = this.#lattice;
    const reach = light.radius * perCell;
    const x = (light.x - place.x) / place.scale / step.x - left;
    const y = (light.y - place.y) / place.scale / step.y - top;
    return reach >= 0.5 && x > -reach && y > -reach && x < width + reach && y < height + reach;
  }

  #dropUnmet(): void {
    for (const [light, stamp] of this.#stamps) {
      if (stamp.metAt === this.#updates) continue;
      stamp.addTo(this.sums, this.#lattice, -1);
      this.#stamps.delete(light);
    }
    this.#changed = true;
  }
}
