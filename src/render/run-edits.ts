import { EditLog } from "../core/edit-log.ts";
import type { Region } from "../core/geometry.ts";
import type { Run } from "./painter.ts";

/** Tells one picture of a run which cells have been edited, so that it can redraw just those. */
export class RunEdits {
  #marks: number[] | undefined;

  /** For each layer, the regions edited since this was last asked; undefined if that is not known, as at first. */
  take(run: Run): Region[][] | undefined {
    const logs = run.map(({ layer }) => (layer.chunks.log ??= new EditLog()));
    const edits = this.#marks?.map((mark, index) => logs[index]!.since(mark));
    this.#marks = logs.map((log) => log.mark());
    return edits?.every((regions) => regions !== undefined) ? edits : undefined;
  }
}
