import type { Rect } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { BlendMode } from "../../core/layer.ts";
import { boxAround, boxThrough, cornersOf, grown } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import type { SceneEntry } from "../scene.ts";
import type { Context2D } from "../surface.ts";
import { hasTints } from "../tints/tints-of.ts";
import { type StandingTile, tilesTouching } from "../visible-tiles.ts";
import type { Stamper } from "./stamper.ts";

type Blend = (mode: BlendMode, opacity: number, box: Rect, paint: (context: Context2D) => void) => void;

/**
 * Draws a layer whose blend mode is `add`, if it has faded cells in view, and says whether it did. A sum is capped before
 * it is faded, which no picture of the whole layer can show. So the tiles of each opacity are added in a turn of their own.
 */
export function addFadedTiles(
  { scene, visible, toCanvas, time, smoothing }: DrawState,
  entry: SceneEntry<TileLayer>,
  stamper: Stamper,
  blend: Blend,
): boolean {
  if (entry.blendMode !== "add" || !hasTints(entry)) return false;
  const { layer, opacity, coloring } = entry;
  const turns = new Map<number, StandingTile[]>();
  for (const tile of tilesTouching(scene, layer, visible)) {
    const level = Math.round((tile.shade?.opacity ?? 1) * 255);
    if (!turns.get(level)?.push(tile)) turns.set(level, [tile]);
  }
  if (turns.size === 1 && turns.has(255)) return false;
  const sampling = smoothing ? "tiled-smooth" : "exact";
  for (const [level, tiles] of turns) {
    const area = boxAround(
      tiles.flatMap(({ art: { box }, x, y }) => cornersOf({ ...box, x: box.x + x, y: box.y + y })),
    );
    blend("add", (opacity * level) / 255, grown(boxThrough(toCanvas, area), 1), (context) =>
      stamper.stampTiles(context, tiles, toCanvas, time, coloring, sampling, false),
    );
  }
  return true;
}
