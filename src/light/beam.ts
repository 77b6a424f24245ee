import type { Solids } from "../collision/solids.ts";
import type { Point } from "../core/geometry.ts";
import type { Light } from "./light.ts";

/** The widest that the soft edge of a cone is, in radians. */
const CONE_EDGE = 0.25;

/** The length of a cell along x and along y of the ground: that in which a cell's nearest neighbours are 1 away. */
export function unitOf({ map, cells: { staggered, stepX, stepY } }: Solids): Point {
  if (!staggered) return { x: stepX, y: stepY };
  const [along, across] =
    map.orientation === "hexagonal" && map.hexSideLength > 0
      ? [1, 2 / Math.sqrt(3)]
      : [Math.SQRT1_2, Math.SQRT2];
  return map.staggerAxis === "x"
    ? { x: stepX * across, y: stepY * along }
    : { x: stepX * along, y: stepY * across };
}

/** Where a light falls, before any shadow. Lengths are in cells, on the map's own ground, so that its circle is round among them. */
export class Beam {
  x = NaN;
  y = 0;
  /** In the map's own pixels. */
  z = 0;
  radius = 0;
  shadows = true;
  #direction = 0;
  #angle = 0;
  #aimX = 1;
  #aimY = 0;
  /** The cosines of the angles from its aim at which a cone starts to fade, and ends. */
  #inner = -1;
  #outer = -1;

  get isCone(): boolean {
    return this.#inner > -1;
  }

  /** Takes the shape of a light, and returns whether that has changed. */
  follow(light: Light, { place }: Solids, unit: Readonly<Point>): boolean {
    const x = (light.x - place.x) / place.scale / unit.x;
    const y = (light.y - place.y) / place.scale / unit.y;
    const z = light.z === undefined ? 0 : (light.z - place.z) / place.scale;
    const { radius, shadows, angle } = light;
    const isCone = angle < 2 * Math.PI - 1e-9;
    const direction = isCone ? light.direction : 0;
    const moved = x !== this.x || y !== this.y || z !== this.z || radius !== this.radius;
    if (!moved && shadows === this.shadows && angle === this.#angle && direction === this.#direction)
      return false;
    this.x = x;
    this.y = y;
    this.z = z;
    this.radius = radius;
    this.shadows = shadows;
    this.#angle = angle;
    this.#direction = direction;
    const aim = Math.atan2(Math.sin(direction) / unit.y, Math.cos(direction) / unit.x);
    this.#aimX = Math.cos(aim);
    this.#aimY = Math.sin(aim);
    this.#outer = Math.cos(angle / 2);
    this.#inner = isCone ? Math.cos(angle / 2 - Math.min(CONE_EDGE, angle / 4)) : -1;
    return true;
  }

  /** How much of it falls at an offset from it, from 0 to 1. */
  strengthAt(dx: number, dy: number): number {
    const squared = dx * dx + dy * dy;
    const near = 1 - squared / (this.radius * this.radius);
    if (!(near > 0)) return 0;
    if (this.#inner === -1 || squared === 0) return near * near;
    const cosine = (dx * this.#aimX + dy * this.#aimY) / Math.sqrt(squared);
    if (cosine <= this.#outer) return 0;
    const inside = Math.min(1, (cosine - this.#outer) / (this.#inner - this.#outer));
    return near * near * inside * inside * (3 - 2 * inside);
  }
}
