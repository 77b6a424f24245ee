import { badArgument, quote } from "../core/errors.ts";
import { namedFlag, namedNumber, namedValue, toFlag } from "../core/named-property.ts";
import type { Properties } from "../core/properties.ts";
import type { LightOptions } from "./light.ts";

/** In cells. */
const TILE_RADIUS = 4;
const TILE_DETAILS = ["lightradius", "lightcolor", "lightcolour", "lightintensity"];
const DEGREE = Math.PI / 180;

/** The light that an object of class `Light` describes. Its angles are in degrees, as an editor shows them. */
export function lightOfObject(properties: Properties): LightOptions {
  const angle = numberIn(properties, "angle");
  if (angle !== undefined && !(angle >= 0 && angle <= 360))
    throw badArgument(`Its angle is in degrees, from 0 to 360, not ${angle}.`);
  return {
    color: colorIn(properties, "color") ?? colorIn(properties, "colour"),
    // A class's member that was never set is 0.
    radius: numberIn(properties, "radius") || undefined,
    intensity: numberIn(properties, "intensity"),
    direction: (numberIn(properties, "direction") ?? 0) * DEGREE,
    angle: angle ? angle * DEGREE : undefined,
    shadows: namedFlag(properties, "shadows"),
  };
}

/** The light of a tile whose `light` is true, a radius or a colour, or that has only the other light properties. */
export function lightOfTile(properties: Properties): LightOptions | undefined {
  // A class's member that was never set is 0 or empty.
  const isImplied = TILE_DETAILS.some((name) => namedValue(properties, name));
  const value = namedValue(properties, "light") ?? isImplied;
  const radius = namedNumber(properties, "light");
  if (value === "" || toFlag(value) === false) return undefined;
  const isColor = radius === undefined && toFlag(value) === undefined;
  if (isColor && !(typeof value === "string" && value.trim().startsWith("#")))
    throw badArgument(
      `Its light must be true, a radius in cells or a colour such as "#ffb060", not ${quote(value)}.`,
    );
  return {
    color: colorIn(properties, isColor ? "light" : "lightcolor") ?? colorIn(properties, "lightcolour"),
    radius: radius ?? numberIn(properties, "lightradius") ?? TILE_RADIUS,
    intensity: numberIn(properties, "lightintensity"),
  };
}

function numberIn(properties: Properties, name: string): number | undefined {
  const [value = "", number] = [namedValue(properties, name), namedNumber(properties, name)];
  if (number !== undefined || value === "") return number;
  throw badArgument(`Its ${name.replace(/^light/, "light's ")} must be a number, not ${quote(value)}.`);
}

function colorIn(properties: Properties, name: string): string | undefined {
  const value = namedValue(properties, name);
  return (typeof value === "string" ? value.trim() || undefined : value) as string | undefined;
}
