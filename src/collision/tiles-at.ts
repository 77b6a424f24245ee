import type { Cell } from "../core/geometry.ts";
import { totalOffset } from "../core/layer-lineage.ts";
import type { PropertyValues } from "../core/properties.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { gridOf } from "../grid/grid-of.ts";
import { linearPart } from "../grid/object-shape.ts";
import type { ByClass, TileClasses } from "../objects/classes.ts";
import type { Finder } from "./finder.ts";

/** A tile at a point. With the types of a project, a test of its `className` types its properties. */
export type TileAt = ByClass<AnyTileAt, TileClasses>;

/** A tile of any class. */
export interface AnyTileAt {
  readonly layer: TileLayer;
  readonly cell: Cell;
  /** With its flips. */
  readonly gid: number;
  /** The tile's class. */
  readonly className: string;
  /** The tile's properties, over its tileset's, over its layer's. */
  readonly properties: PropertyValues;
}

/** The tiles whose cells hold a finder's point, at its height, front to back. */
export function tilesAtPoint({ solids: { map: ground, layers }, left, top, low, high }: Finder): TileAt[] {
  return layers.toReversed().flatMap(({ layer, z, topZ }) => {
    if (layer.type !== "tile" || topZ <= low || z > high) return [];
    const map = layer.map!;
    const offset = totalOffset(layer);
    const shift = transformPoint(invert(linearPart(map)), offset.x, offset.y);
    const { col, row } = gridOf(map).cellAt(
      left - (map.x - ground.x) - shift.x,
      top - (map.y - ground.y) - shift.y,
    );
    return layer.get(col, row) === 0 ? [] : [tileIn(layer, col, row)];
  });
}

/** The tile in a cell of a layer. */
export function tileIn(layer: TileLayer, col: number, row: number): TileAt {
  const gid = layer.get(col, row);
  const found = layer.marks ? undefined : layer.map!.resolve(gid);
  const tile = found?.tileset.tiles.get(found.id);
  const properties = {
    ...layer.properties.toJSON(),
    ...found?.tileset.properties.toJSON(),
    ...tile?.properties.toJSON(),
  };
  return { layer, cell: { col: col + 0, row: row + 0 }, gid, className: tile?.className ?? "", properties };
}
