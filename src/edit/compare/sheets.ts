// A tile of a sheet is its column and row. Its id changes with the width of the sheet.

import type { Tileset } from "../../core/tileset.ts";

/** How a sheet is cut into tiles. */
export interface Sheet {
  readonly columns: number;
  readonly rows: number;
  /** In pixels. It may hold more columns than are used. */
  readonly imageWidth: number;
}

/**
 * How a sheet was cut when its ids were written; the image on disk may belong to another version. Undefined for a
 * collection, or if neither the file nor the image tells.
 */
export function sheetOf(tileset: Tileset): Sheet | undefined {
  const { image, margin, spacing, tileWidth, tileHeight, retained } = tileset;
  if (!image) return undefined;
  const fit = (side: number, tile: number): number =>
    Math.max(0, Math.floor((side - margin + spacing) / (tile + spacing)));
  const imageWidth = image.stated?.width || image.width;
  const written = Number(retained?.columns);
  const keepsColumns = !image.stated || tileset.columns !== fit(image.width, tileWidth);
  const stated = Number.isInteger(written) && written > 0 ? written : fit(imageWidth, tileWidth);
  const columns = keepsColumns ? tileset.columns : stated;
  const rows = fit(image.stated?.height || image.height, tileHeight);
  return columns > 0 && rows > 0 ? { columns, rows, imageWidth } : undefined;
}

/** All that decides which picture an id of a sheet stands for, as a key. Undefined where `sheetOf` is. */
export function cutOf(tileset: Tileset): string | undefined {
  const sheet = sheetOf(tileset);
  const { tileWidth, tileHeight, margin, spacing } = tileset;
  return sheet && [sheet.columns, tileWidth, tileHeight, margin, spacing].join();
}

/** Whether a column and row mean the same in two tilesets: the sheet may be larger or scaled, but is not cut anew. */
export function isCutAlike(a: Tileset, b: Tileset): boolean {
  if (a.ownFile?.state === "missing" || b.ownFile?.state === "missing") return true;
  const [first, second] = [sheetOf(a), sheetOf(b)];
  if (!first || !second) return !a.image === !b.image;
  return (
    first.columns === second.columns ||
    (["tileWidth", "tileHeight", "margin", "spacing"] as const).every((field) => a[field] === b[field])
  );
}

/** Gives the id that a tile has in another tileset, or undefined if that has no such column. */
export type IdMove = (id: number) => number | undefined;

/** How ids change from one version of a tileset to another. Undefined if none does. */
export function idMove(from: Tileset, to: Tileset): IdMove | undefined {
  const [first, second] = [sheetOf(from), sheetOf(to)];
  return first && second && first.columns !== second.columns && isCutAlike(from, to)
    ? betweenWidths(first.columns, second.columns)
    : undefined;
}

/** How ids change between sheets of two widths. */
export function betweenWidths(from: number, to: number): IdMove {
  return (id) => (id % from < to ? Math.floor(id / from) * to + (id % from) : undefined);
}
