import { quote } from "../../../core/errors.ts";
import { ID_MASK } from "../../../core/gid.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import type { Tileset } from "../../../core/tileset.ts";
import { RecutIds } from "../recut-ids.ts";
import { revisionsRead } from "../read.ts";
import type { Additions } from "./properties.ts";
import { numberIn, type Writing } from "./writing.ts";

/** What a file says of how a sheet is cut. */
export interface SheetCut {
  readonly tilecount?: number | undefined;
  readonly columns?: number | undefined;
  readonly imagewidth: number | undefined;
  readonly imageheight: number | undefined;
  readonly additions?: Additions;
}

/** The columns into which Tiled cuts an image of some width. */
function columnsIn({ margin, spacing, tileWidth }: Tileset, width: number): number {
  return Math.max(0, Math.floor((width - margin + spacing) / (tileWidth + spacing)));
}

/** The numbers that a map's tiles have in its file, if a sheet that it holds has fewer columns than fit its image. */
export function recutIdsOf(map: TileMap, { context, dialect }: Writing): RecutIds | undefined {
  // The digest of a linked layer is of its ids, and other maps refer by id to a tileset that has its own file.
  const isLinked = !context.unlink && map.allLayers().some((layer) => layer.type === "tile" && layer.link);
  if (dialect === "binary" || isLinked) return undefined;
  const columns = new Map<Tileset, number>();
  for (const { tileset } of map.tilesets) {
    const fit = columnsIn(tileset, tileset.image?.width ?? 0);
    const hasFile = (): boolean => tileset.location !== undefined && context.hasFile(tileset);
    if (tileset.columns > 0 && fit > tileset.columns && !hasFile()) columns.set(tileset, fit);
  }
  const recutIds = columns.size > 0 ? new RecutIds(map.tilesets, columns) : undefined;
  return recutIds && recutIds.end <= ID_MASK ? recutIds : undefined;
}

/**
 * Describes how a sheet is cut. Tiled cuts the image as it is, and offers to adjust the map's tiles if the stated width
 * has other columns. Other readers go by what is stated.
 */
export function describeSheet(tileset: Tileset, writing: Writing): SheetCut {
  const { name, columns, tileCount, retained } = tileset;
  const { width, height, stated } = tileset.image!;
  const size = { imagewidth: width || undefined, imageheight: height || undefined };
  const fit = columnsIn(tileset, width);
  const recut = columns > 0 && columns !== fit;
  if (writing.dialect === "binary") return { ...size, additions: { columns: recut ? columns : undefined } };
  if (writing.recutIds?.columns.has(tileset))
    return {
      ...size,
      columns: fit,
      tilecount: (tileCount / columns) * fit,
      additions: { ownColumns: columns },
    };

  if (recut) {
    writing.context.warn(
      `Tileset ${quote(name)} has ${columns} columns, but ${fit} fit its image. Accept Tiled's offer to adjust the tiles.`,
    );
    const imagewidth = widthOf(tileset, columns);
    return { ...size, imagewidth, columns, tilecount: tileCount, additions: { keepColumns: true } };
  }

  const [statedCount, statedColumns] = ["tilecount", "columns"].map(
    (key) => stated && numberIn(retained, key),
  );
  const asStated = {
    tilecount: statedCount ?? tileCount,
    columns: statedColumns ?? columns,
    imagewidth: stated?.width || size.imagewidth,
    imageheight: stated?.height || size.imageheight,
  };
  if (width === 0 || height === 0) return { ...asStated, ...sizeOfMissing(tileset, asStated) };

  const before = statedColumns || columnsIn(tileset, stated?.width ?? 0) || columns;
  if (before !== columns) {
    // Tiled's offer puts every tile back, unless some were picked from the sheet as it is now.
    if (!writing.map || !hasNewTiles(writing.map, tileset)) return asStated;
    writing.context.warn(
      `Tileset ${quote(name)} had ${before} columns. The map has been edited with ${columns}, so Tiled will not offer to adjust its tiles.`,
    );
  }
  // Tiled counts the tiles that have data beyond the image too.
  const resized = asStated.imagewidth !== width || asStated.imageheight !== height || before !== columns;
  return { ...size, columns, tilecount: resized ? tileCount : Math.max(tileCount, asStated.tilecount) };
}

/** The size that an image which could not be read must have, for the tiles that its file states. */
function sizeOfMissing(tileset: Tileset, cut: SheetCut): Partial<SheetCut> | undefined {
  const { columns = 0, tilecount = 0 } = cut;
  if (columns < 1 || tilecount < 1) return undefined;
  const { margin, spacing, tileHeight } = tileset;
  return {
    imagewidth: cut.imagewidth ?? widthOf(tileset, columns),
    imageheight:
      cut.imageheight ?? Math.ceil(tilecount / columns) * (tileHeight + spacing) - spacing + 2 * margin,
  };
}

/** A width that has some number of columns: the stated one, or else with the margin on both sides if it can be. */
function widthOf(tileset: Tileset, columns: number): number {
  const { image, margin, spacing, tileWidth } = tileset;
  const least = margin + columns * (tileWidth + spacing) - spacing;
  return (
    [image!.stated?.width ?? 0, least + margin].find((width) => columnsIn(tileset, width) === columns) ??
    least
  );
}

/** Whether a layer or object that shows a tileset's tiles has been edited since its map was read. */
function hasNewTiles(map: TileMap, tileset: Tileset): boolean {
  const read = revisionsRead.get(map) ?? Infinity;
  const isOfIt = (gid: number): boolean => map.resolve(gid)?.tileset === tileset;
  return map.allLayers().some((layer) => {
    if (layer.type === "object")
      return layer.objects.some(({ revision, gid }) => revision > read && isOfIt(gid));
    if (layer.type !== "tile" || layer.marks) return false;
    let found = false;
    if (layer.chunks.revision > Math.max(read, layer.link?.revision ?? 0))
      layer.forEach((gid) => (found ||= isOfIt(gid)));
    return found;
  });
}
