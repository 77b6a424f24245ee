import { GroupLayer } from "../../core/group-layer.ts";
import type { Layer } from "../../core/layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { needsCover, SPAN } from "../../grid/stacks/covers.ts";
import { DEPTH, isPlain } from "../../grid/stacks/tile-stack.ts";
import { type Instance, roleOf } from "./instance.ts";
import { dealToPlanes, stackToPlanes } from "./planes.ts";
import { createTileLayer, type LdtkReading } from "./reading.ts";
import { readRules } from "./rules.ts";
import { readTiles } from "./tiles.ts";

/**
 * Reads the tiles of a layer into one tile layer, or into a group where they or its rules need more. Undefined for an
 * IntGrid that has neither.
 */
export async function readArt(reading: LdtkReading, instance: Instance): Promise<Layer | undefined> {
  const { map } = reading;
  const { source, type, look } = instance;
  const { tileWidth: cell, width, height } = map;
  const rules = await readRules(reading, instance);
  const { tiles, size, hasNotes } = await readTiles(reading, instance);
  if (type === "IntGrid" && tiles.length === 0 && !rules) return undefined;
  const name = type === "IntGrid" ? `${instance.name} tiles` : instance.name;

  const layers: TileLayer[] = [];
  const deal = rules || tiles.length === 0 ? stackToPlanes : dealToPlanes;
  const planes = source.attempt(() =>
    deal(tiles, { cell, width, height, size }, () => {
      layers.push(createTileLayer(reading, source, name, {}));
    }),
  );
  // The name itself goes to the first plane whose cells are LDtk's.
  const main = Math.max(0, planes.findIndex(isPlain));
  planes.forEach(({ offsetX, offsetY, alpha, depth, tiles: own }, index) => {
    const layer = Object.assign(layers[index]!, { offsetX, offsetY, opacity: alpha });
    if (index !== main) layer.name = `${name} ${index < main ? index + 2 : index + 1}`;
    if (depth) layer.properties.set(DEPTH, depth);
    for (const { x, y, gid } of own) layer.set((x - offsetX) / cell, (y - offsetY) / cell, gid);
  });
  const span = Math.round(instance.grid / cell);
  const role = artRoleOf(instance);
  const mayCollide = span > 1 && (hasNotes || role === "ground" || role === "collision");
  const finish = <T extends Layer>(layer: T): T => {
    for (const [key, value] of Object.entries(rules?.properties ?? {})) layer.properties.set(key, value);
    return withRole(layer, instance);
  };

  if (planes.length === 1 && !mayCollide && !rules?.mayStack) {
    const { offsetX, offsetY, alpha } = planes[0]!;
    const own = {
      offsetX: look.offsetX + offsetX,
      offsetY: look.offsetY + offsetY,
      opacity: look.opacity * alpha,
    };
    return finish(Object.assign(layers[0]!, look, own));
  }
  source.context.spend("layers", 1, source);
  const group = finish(new GroupLayer(name, look));
  withRole(layers[main]!, instance);
  for (const layer of layers) group.addLayer(layer);
  if (!mayCollide) return group;
  group.properties.set(SPAN, span);
  planes.forEach((plane, index) => {
    if (!plane.tiles.some(({ gid }) => needsCover(map, group, gid))) return;
    group.addLayer(createTileLayer(reading, source, `${layers[index]!.name} cover`, { visible: false }));
  });
  return group;
}

/** What rules paint is decoration, and never solid for its layer's name. Other roles outlast a change of name. */
function withRole<T extends Layer>(layer: T, instance: Instance): T {
  const role = artRoleOf(instance);
  if (layer.role !== role) layer.properties.set("role", role ?? "none");
  return layer;
}

function artRoleOf(instance: Instance): Layer["role"] {
  const role = roleOf(instance);
  return role === "collision" && instance.type !== "Tiles" ? undefined : role;
}
