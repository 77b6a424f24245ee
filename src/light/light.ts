import { parseColor, type Rgba } from "../core/color.ts";
import { badArgument, checkFinite, checkKeys, quote } from "../core/errors.ts";

const FIELDS = [
  "x",
  "y",
  "z",
  "color",
  "radius",
  "intensity",
  "direction",
  "angle",
  "shadows",
  "visible",
] as const;

/** In cells. A light looks for walls all over its circle. */
export const MAX_RADIUS = 128;
/** Sums of light are whole numbers, and must not overflow. */
export const MAX_INTENSITY = 16;
const TURN = 2 * Math.PI;

/** How to make a {@link Light}. */
export type LightOptions = { [K in (typeof FIELDS)[number]]?: Light[K] | undefined };

/**
 * A point or cone of light on the ground. Put it in a `Lighting`'s `lights`, and assign to its fields to move it.
 *
 * @example const torch = new Light({ x: hero.x, y: hero.y, color: "#ffb060", radius: 6 });
 */
export class Light {
  /** The ground point at which it is. */
  x = 0;
  /** The ground point at which it is. */
  y = 0;
  /** The height of the floor that it stands on. Only walls at that height stop it. Default: the map's own. */
  z: number | undefined = undefined;
  /** A CSS hex colour. */
  color = "#ffffff";
  /** How far it reaches, in cells: up to 128. */
  radius = 5;
  /** At 1, what is at its centre has its full colour. More, up to 16, spreads that further out. */
  intensity = 1;
  /** Where a cone points: radians clockwise from the right, on the ground. */
  direction = 0;
  /** The full width of its cone, in radians. Default: all round. */
  angle = TURN;
  /**
   * Whether what is opaque stops it.
   * Shadows follow exact shapes, and the near face of a wall is lit to the depth of a cell.
   */
  shadows = true;
  /** Whether it is on. */
  visible = true;
  /** @internal Its `color`, as of the last `check`. */
  rgba: Rgba = [1, 1, 1, 1];
  #parsed = this.color;

  constructor(options: LightOptions = {}) {
    checkKeys("A light", options, FIELDS);
    for (const field of FIELDS) if (options[field] !== undefined) Reflect.set(this, field, options[field]);
    this.check();
  }

  /** @internal */
  check(): void {
    const { x, y, z = 0, radius, intensity, direction, angle, color } = this;
    if (!Number.isFinite(x + y + z + radius + intensity + direction + angle))
      for (const field of ["x", "y", "z", "radius", "intensity", "direction", "angle"] as const)
        checkFinite(`A light's ${field}`, field === "z" ? z : this[field]);
    if (radius < 0 || radius > MAX_RADIUS)
      throw badArgument(`A light's radius is in cells, from 0 to ${MAX_RADIUS}, not ${quote(radius)}.`);
    if (intensity < 0 || intensity > MAX_INTENSITY)
      throw badArgument(`A light's intensity must be from 0 to ${MAX_INTENSITY}, not ${quote(intensity)}.`);
    if (angle < 0 || angle > TURN + 1e-9)
      throw badArgument(`A light's angle is in radians, from 0 to 2π, not ${quote(angle)}.`);
    if (color !== this.#parsed) this.rgba = parseColor(color);
    this.#parsed = color;
  }
}
