// The tool that puts saved stamps down.

import { Stamp as StampIcon } from "lucide-preact";
import type { Cell, Region } from "tilewright";
import { LayerSpace } from "../stage/layer-space.ts";
import { placeLike } from "../stage/props.ts";
import { Placer } from "../stamps/place.ts";
import { type CellsPart, isPlain } from "../stamps/saved-stamp.ts";
import { refusalOf } from "../state/layers.ts";
import { tell } from "../state/messages.ts";
import { whyOutside } from "./ink.ts";
import { brush } from "./paint.ts";
import type { Pointer, Tool } from "./tool.ts";

/** The cells that a stamp covers when it is held by its middle. */
function footprint(space: LayerSpace, pointer: Pointer, { size: { width, height } }: Placer): Region {
  const { col, row } = space.cellAt(pointer);
  return { col: col - (width >> 1), row: row - (height >> 1), width, height };
}

/** The stamp in hand, or words that say why there is none to use. */
function placerOf({ session }: LayerSpace): Placer | string {
  const { saved, savedMoves } = session.brush;
  return saved.peek()
    ? Placer.for(session, saved.peek()!, savedMoves.peek())
    : "Pick a stamp on the right first. To make one, select some cells and choose Save as a stamp.";
}

const takesTiles = ({ layer }: LayerSpace): boolean => layer?.type === "tile" && !layer.marks;

export const stampTool: Tool = {
  name: "Stamps",
  key: "M",
  icon: StampIcon,
  hint: "Pick a stamp on the right, and click to put it down on all its layers.",
  on: "map",
  start(space, pointer, transaction) {
    const placer = placerOf(space);
    if (typeof placer === "string") return placer;
    if (isPlain(placer.stamp)) {
      if (!takesTiles(space)) return "Select a tile layer for this stamp.";
      // It is not the brush yet if its tileset was added after it was picked.
      space.session.brush.stamp.value ??= placer.brushOf(placer.stamp.parts[0] as CellsPart);
      return refusalOf(space.layer!) ?? brush.start(space, pointer, transaction);
    }
    const refusal = placer.refusal() ?? whyOutside(space, pointer);
    if (refusal) return refusal;
    let [last, news]: [Cell | undefined, string[]] = [undefined, []];
    const move = (at: Pointer): void => {
      const next = footprint(space, at, placer);
      if (next.col === last?.col && next.row === last.row) return;
      transaction.reset();
      news = placer.place((last = next));
    };
    move(pointer);
    return {
      move,
      finish() {
        if (news.length > 0) tell(news.join(" "), "warning");
      },
    };
  },
  preview(ghost, space, pointer) {
    const { session } = space;
    const placer = placerOf(space);
    if (typeof placer === "string") return;
    if (isPlain(placer.stamp)) return takesTiles(space) ? brush.preview!(ghost, space, pointer) : undefined;
    const targets = placer.targets();
    const layers = placer.stamp.parts.map((part, index) => {
      const layer = ghost.map!.addLayer(Object.assign(placer.newLayer(part), { opacity: ghost.opacity }));
      return targets[index] ? placeLike(layer, new LayerSpace(session, targets[index])) : layer;
    });
    placer.draw(layers, footprint(space, pointer, placer), session.selection.peek());
  },
  hover(pen, space, pointer) {
    const placer = placerOf(space);
    if (typeof placer === "string") return "not-allowed";
    if (!isPlain(placer.stamp)) return pen.outline(space.outlineOf(footprint(space, pointer, placer)));
    return takesTiles(space) ? brush.hover!(pen, space, pointer) : "not-allowed";
  },
};
