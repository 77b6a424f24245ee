// Giving tilesets the images that their files mean. That is no edit: renderers and collision see it, but nothing reports,
// undoes or saves it.

import type { MapImage } from "../core/image.ts";
import { latestRevision } from "../core/revision.ts";
import type { Tile } from "../core/tile.ts";
import type { Tileset } from "../core/tileset.ts";
import { unreported } from "../core/unreported.ts";

/** The image to put in place of a sheet or a tile's image, or undefined to leave that. */
export type ImageSwap = (image: MapImage, tile?: Tile) => MapImage | undefined;

/** Swaps some of a tileset's images. With `recut`, a sheet of another width gets the columns that fit it. */
export function swapImages(tileset: Tileset, swap: ImageSwap, recut: boolean): void {
  const { image, ownFile } = tileset;
  const tiles = [...tileset.tiles.values()];
  const sheet = image && swap(image);
  const swapped = tiles.flatMap((tile) => {
    const own = tile.image && swap(tile.image, tile);
    return own ? [{ tile, own }] : [];
  });
  if (!sheet && swapped.length === 0) return;

  const isSaved = (revision: number): boolean => revision <= (ownFile?.revision ?? -1);
  const saved =
    isSaved(tileset.dataRevision) &&
    tiles.every(({ shapes }) => shapes.every(({ revision }) => isSaved(revision)));
  unreported.images++;
  withoutAny(tileset.observers, () => {
    if (sheet) tileset.cutSheet(sheet, recut && sheet.width !== image.width ? 0 : tileset.columns);
    for (const { tile, own } of swapped) {
      // A collection learns the size of its largest tile from addTile, which stores a copy of the image.
      if (!image) tileset.addTile(own, { id: tile.id, rect: tile.imageRect });
      Object.assign(tile, { image: own });
    }
  });
  if (saved) tileset.ownFile = { ...ownFile!, revision: latestRevision() };
}

function withoutAny<T>(listeners: Set<T>, act: () => void): void {
  const all = [...listeners];
  listeners.clear();
  try {
    act();
  } finally {
    for (const listener of all) listeners.add(listener);
  }
}
