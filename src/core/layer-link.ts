import { CHUNK_CELLS } from "./chunk-pool.ts";
import { ID_MASK } from "./gid.ts";
import type { TileLayer } from "./tile-layer.ts";
import { ownerOf } from "./tileset-list.ts";

/**
 * Where a linked layer gets its cells.
 *
 * To link by hand in Tiled, give the layer a file property `tilewright:link`, and optionally `tilewright:linkLayer`. In
 * layered JSON, give it the keys `link` and `linkLayer`; it then needs no `data`, and saving adds `linkHash`.
 *
 * Links that lead back to the same layer are an error, but two maps may each take a different layer from the other.
 * Saving a map to its own file also saves the source of an edited link, unless the source has changed since it was
 * read. Saving it elsewhere needs `unlink`. `tilewright convert town.tmx town.tmx` refreshes a file's copy.
 */
export interface LayerLink {
  /** The path or URL of the map that holds the source. */
  readonly location: string;
  /** The source layer's name. Without one: the map's only tile layer, or else the one named as this one is. */
  readonly layer?: string | undefined;
  /** @internal The path as the file writes it. */
  readonly source?: string | undefined;
  /** @internal The {@link hashCells} of the copy when it last agreed with the source. */
  readonly hash?: string | undefined;
  /** @internal The {@link hashCells} of the source then, if it has been read. */
  readonly sourceHash?: string | undefined;
  /** @internal The revision of the cells when the layer was loaded or saved. A later one is an edit for the source. */
  readonly revision?: number | undefined;
}

/** A short digest of a layer's cells. It goes by tileset names and local ids, since Tiled renumbers gids as it saves. */
export function hashCells(layer: TileLayer): string {
  const tilesets = layer.marks ? [] : (layer.map?.tilesets ?? []);
  const names = new Map(
    tilesets.map((entry) => [
      entry,
      Array.from(entry.tileset.name).reduce((hash, char) => mix(hash, char.codePointAt(0)!), 1),
    ]),
  );
  let sum = 0;
  for (const { x, y, cells, offset } of layer.chunks.all()) {
    let hash = mix(mix(1, x), y);
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const gid = cells[offset + index]!;
      const owner = gid & ID_MASK ? ownerOf(tilesets, gid) : undefined;
      hash = owner ? mix(mix(hash, names.get(owner)!), gid - owner.firstgid + 1) : mix(hash, gid);
    }
    // A sum, since chunks come in no set order.
    sum = (sum + hash) >>> 0;
  }
  return sum.toString(16).padStart(8, "0");
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) + 1;
}
