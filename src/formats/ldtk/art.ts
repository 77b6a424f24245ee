import { intersectRegions } from "../../core/geometry.ts";
import { GroupLayer } from "../../core/group-layer.ts";
import type { Layer, LayerOptions } from "../../core/layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { type Instance, roleOf } from "./instance.ts";
import { dealToPlanes, type FreeTile, type Plane } from "./planes.ts";
import { createTileLayer, type LdtkReading } from "./reading.ts";
import { readTiles } from "./tiles.ts";

/**
 * Reads the tiles of a layer into one tile layer, or into a group where they need more. Undefined for an IntGrid that
 * has none.
 */
export async function readArt(reading: LdtkReading, instance: Instance): Promise<Layer | undefined> {
  const { source, type, look } = instance;
  const { tileWidth: cell, width, height } = reading.map;
  const { tiles, size } = await readTiles(reading, instance);
  if (type === "IntGrid" && tiles.length === 0) return undefined;
  const name = type === "IntGrid" ? `${instance.name} tiles` : instance.name;
  if (tiles.length === 0) return withRole(createTileLayer(reading, source, name, look), instance);

  const layers: TileLayer[] = [];
  const planes = dealToPlanes(tiles, { cell, width, height, size }, () => {
    layers.push(createTileLayer(reading, source, name, {}));
  });
  // The name itself goes to the first plane whose cells are LDtk's.
  const main = Math.max(0, planes.findIndex(isPlain));
  planes.forEach((plane, index) => {
    const layer = Object.assign(layers[index]!, placingOf(plane), { opacity: plane.alpha });
    if (index !== main) layer.name = `${name} ${index < main ? index + 2 : index + 1}`;
    for (const { x, y, gid } of plane.tiles)
      layer.set((x - plane.offsetX) / cell, (y - plane.offsetY) / cell, gid);
  });
  const covers = planes.flatMap((plane, index) => cover(reading, instance, plane, layers[index]!.name) ?? []);

  if (planes.length === 1 && covers.length === 0) {
    const { offsetX, offsetY, alpha } = planes[0]!;
    const own = {
      offsetX: look.offsetX + offsetX,
      offsetY: look.offsetY + offsetY,
      opacity: look.opacity * alpha,
    };
    return withRole(Object.assign(layers[0]!, look, own), instance);
  }
  source.context.spend("layers", 1, source);
  const group = withRole(new GroupLayer(name, look), instance);
  withRole(layers[main]!, instance);
  for (const layer of [...layers, ...covers]) group.addLayer(layer);
  return group;
}

function isPlain({ offsetX, offsetY, alpha }: Plane): boolean {
  return offsetX === 0 && offsetY === 0 && alpha === 1;
}

function placingOf({ offsetX, offsetY }: Plane): LayerOptions {
  return { offsetX, offsetY };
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

/**
 * Collision sees a tile in one cell. Where a layer's grid is coarser than the map's, a hidden layer repeats the tiles
 * that matter to it over the rest of their own cells.
 */
function cover(reading: LdtkReading, instance: Instance, plane: Plane, name: string): TileLayer | undefined {
  const { map } = reading;
  const { source } = instance;
  const span = Math.round(instance.grid / map.tileWidth);
  if (span <= 1) return undefined;
  const role = artRoleOf(instance);
  const matters = ({ gid }: FreeTile): boolean => {
    const found = map.resolve(gid);
    return !!found?.tileset.tiles.get(found.id)?.properties.own().next().value;
  };
  const tiles = role === "ground" || role === "collision" ? plane.tiles : plane.tiles.filter(matters);
  if (tiles.length === 0) return undefined;

  const layer = createTileLayer(reading, source, `${name} cover`, { ...placingOf(plane), visible: false });
  for (const { x, y, gid } of tiles) {
    const [col, row] = [(x - plane.offsetX) / map.tileWidth, (y - plane.offsetY) / map.tileHeight];
    const region = intersectRegions({ col, row, width: span, height: span }, map.bounds!);
    source.context.spend("cells", region.width * region.height, source);
    layer.fill(gid, region);
    layer.set(col, row, 0);
  }
  return layer;
}
