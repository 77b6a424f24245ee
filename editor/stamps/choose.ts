import { batch } from "@preact/signals";
import type { FlipOrTurn } from "../state/float.ts";
import { tell } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { stampTool } from "../tools/stamp.ts";
import { settings } from "../tools/tool.ts";
import { chooseTool } from "../tools/toolbox.ts";
import { Placer } from "./place.ts";
import { type CellsPart, isPlain, type SavedStamp } from "./saved-stamp.ts";

/** Takes a stamp in hand, or says why it can't be used in this map. One of a single layer's tiles also becomes the brush. */
export function chooseStamp(session: Session, stamp: SavedStamp): void {
  const placer = Placer.for(session, stamp);
  batch(() => {
    chooseTool(stampTool);
    session.selectCells(undefined);
    if (typeof placer === "string") tell(placer, "warning");
    if (isPlain(stamp)) {
      session.brush.paste(
        typeof placer === "string" ? undefined : placer.brushOf(stamp.parts[0] as CellsPart),
      );
      settings.random.value = false;
    }
    session.brush.saved.value = stamp;
    session.brush.savedMoves.value = [];
  });
}

/** Flips or turns the stamp of several layers that is in hand, where its objects can follow its tiles. */
export function turnStamp({ map, brush }: Session, move: FlipOrTurn): void {
  if (map.orientation !== "orthogonal")
    tell("A stamp of several layers can be flipped or turned only on an orthogonal map.", "warning");
  else if (typeof move === "number" && map.tileWidth !== map.tileHeight)
    tell("A stamp of several layers can be turned only where cells are square.", "warning");
  else brush.savedMoves.value = [...brush.savedMoves.peek(), move];
}
