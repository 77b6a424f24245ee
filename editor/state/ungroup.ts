import type { GroupLayer, Layer } from "tilewright";

/** Properties that a layer has for itself, or whose meaning a group hands down in its own way. */
const NOT_HANDED_DOWN = new Set(["elevation", "role", "ysort"]);

/**
 * Gives a layer all that its group does for it, so that it looks, locks and collides the same outside the group.
 *
 * That is its offset, opacity, tint, parallax, visibility, lock and role, and the custom properties that the layer does
 * not set itself.
 */
export function handDown(group: GroupLayer, layer: Layer): void {
  layer.visible &&= group.visible;
  layer.locked ||= group.locked;
  layer.offsetX += group.offsetX;
  layer.offsetY += group.offsetY;
  for (const field of ["opacity", "parallaxX", "parallaxY"] as const)
    if (group[field] !== 1) layer[field] = Number((layer[field] * group[field]).toPrecision(12));
  if (group.tint) layer.tint = layer.tint ? multiplied(layer.tint, group.tint) : group.tint;
  if (layer.ysort === undefined && group.ysort !== undefined) layer.ysort = group.ysort;

  const { role } = group;
  const overrules = (role === "overhead" || role === "collision") && layer.role !== "collision";
  if (role && role !== layer.role && (overrules || !layer.role)) layer.properties.set("role", role);
  // Rules of collision, such as `solid`, are read from a layer's groups too.
  const own = new Set(Array.from(layer.properties, ([name]) => plain(name)));
  for (const [name, property] of group.properties)
    if (!own.has(plain(name)) && !NOT_HANDED_DOWN.has(plain(name))) layer.properties.setTyped(name, property);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The product of two CSS hex colours. */
function multiplied(first: string, second: string): string {
  const [a, b] = [channelsOf(first), channelsOf(second)];
  const digits = a.map((value, index) =>
    Math.round((value * b[index]!) / 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${digits.slice(0, digits[3] === "ff" ? 3 : 4).join("")}`;
}

function channelsOf(color: string): number[] {
  const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, "$&$&");
  return digits
    .padEnd(8, "f")
    .match(/../g)!
    .map((pair) => parseInt(pair, 16));
}
