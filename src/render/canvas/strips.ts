import type { TileSource } from "../../core/tileset.ts";

/** Far fewer than a canvas may have, so that little is copied that is out of view. */
const STRIP_PIXELS = 2 ** 21;

const known = new WeakMap<TileSource, readonly TileSource[]>();

/** A picture as strips of whole rows, from the top. One picture always gives the same objects. */
export function stripsOf(source: TileSource): readonly TileSource[] {
  let strips = known.get(source);
  if (!strips) {
    const rows = Math.ceil(STRIP_PIXELS / source.width);
    strips = Array.from({ length: Math.ceil(source.height / rows) }, (_, index) => ({
      ...source,
      y: source.y + index * rows,
      height: Math.min(rows, source.height - index * rows),
    }));
    known.set(source, strips);
  }
  return strips;
}
