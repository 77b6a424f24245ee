import type { Point } from "./geometry.ts";
import type { Layer, LayerRole } from "./layer.ts";

/** The group that holds a layer, if one does. */
export function groupOf({ parent }: Layer): Layer | undefined {
  return parent && "parent" in parent ? parent : undefined;
}

/** A layer's offset with those of the groups round it, in pixels of the picture. */
export function totalOffset(layer: Layer): Point {
  const group = groupOf(layer);
  const outer = group ? totalOffset(group) : { x: 0, y: 0 };
  return { x: outer.x + layer.offsetX, y: outer.y + layer.offsetY };
}

/** Whether a layer, or a group round it, is one of these, given by name or themselves. */
export function isAmong(layer: Layer, chosen: readonly (Layer | string)[]): boolean {
  const group = groupOf(layer);
  return (
    chosen.includes(layer) || chosen.includes(layer.name) || (group !== undefined && isAmong(group, chosen))
  );
}

/** A layer's role. In a group that is overhead or for collision everything is; other roles of a group are defaults. */
export function effectiveRole(layer: Layer): LayerRole | undefined {
  const group = groupOf(layer);
  const outer = group && effectiveRole(group);
  const own = layer.role;
  return own !== "collision" && (outer === "overhead" || outer === "collision") ? outer : (own ?? outer);
}
