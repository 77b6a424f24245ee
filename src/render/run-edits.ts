import { EditLog } from "../core/edit-log.ts";
import type { Region } from "../core/geometry.ts";
import type { Run } from "./painter.ts";
import { tintsOf } from "./tints/tints-of.ts";

/** Tells one picture of a run which cells have been edited or tinted, so that it can redraw just those. */
export class RunEdits {
  #marks: [cells: number, tints: number][] | undefined;

  /** For each layer, the regions edited since this was last asked; undefined if that is not known, as at first. */
  take(run: Run): Region[][] | undefined {
    const edits = this.#marks?.map(([cells, tints], index) => {
      const { layer } = run[index]!;
      const tinted = tintsOf(layer) ? tintsOf(layer)!.log.since(tints) : [];
      return tinted && layer.chunks.log!.since(cells)?.concat(tinted);
    });
    this.#marks = run.map(({ layer }) => [
      (layer.chunks.log ??= new EditLog()).mark(),
      tintsOf(layer)?.log.mark() ?? 0,
    ]);
    return edits?.every((regions) => regions !== undefined) ? edits : undefined;
  }
}
