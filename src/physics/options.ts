import { checkAmount } from "../collision/options.ts";
import { badArgument, checkKeys, quote } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";

/** What the colliders of every physics engine can be given. */
export interface ColliderOptions {
  /** For shapes with no `friction` property. Default: the engine's own. */
  friction?: number | undefined;
  /** For shapes with no `restitution` property. Default: 0. */
  restitution?: number | undefined;
  /** Whether liquids become sensors. Default: false. */
  liquids?: boolean | undefined;
  /** For a huge map: gives the ground points near which colliders are wanted. Each `sync` asks it. */
  near?: (() => Iterable<Readonly<Point>>) | undefined;
  /** How near, in ground pixels. Default: 32 cells. */
  radius?: number | undefined;
}

/** What those of a flat engine can be given too. */
export interface FlatColliderOptions extends ColliderOptions {
  /** Only what is at this height. Default: every layer, whatever its elevation. */
  z?: number | undefined;
}

/** Throws for options that are wrong. `own` are the further keys of one engine. */
export function checkColliderOptions(name: string, options: ColliderOptions, own: readonly string[]): void {
  checkKeys(name, options, ["friction", "restitution", "liquids", "near", "radius", ...own]);
  for (const key of ["friction", "restitution", "radius"] as const) checkAmount(key, options[key] ?? 0);
  if (options.near !== undefined && typeof options.near !== "function")
    throw badArgument(
      `near must be a function that gives points, such as () => [hero], not ${quote(options.near)}.`,
    );
}
