// A change of blend mode costs a GPU a draw call. Only `Sprite` imports this, so a page with no sprites lacks it.

import { BLEND_MODES } from "../core/layer.ts";
import type { Figure } from "./depth/figure.ts";
import type { DrawState } from "./draw-state.ts";

/** The view is cut into this many squares each way. Figures that share none do not overlap. */
const SQUARES = 64;

// These are reused, to make no garbage.
const reached = new Uint32Array(SQUARES * SQUARES);
let batches = new Uint32Array(0);
let regrouped = new Uint32Array(0);
let starts = new Uint32Array(0);

/**
 * Changes an order of drawing so that figures of one blend mode come together, since each change of mode costs a GPU a
 * draw call. Any two that overlap keep their order, so the picture is the same. The next call may reuse the list.
 *
 * Batches take the modes in rotation, and a figure joins the first of its mode that is no earlier than all that it covers.
 */
export function groupByBlendMode(
  figures: readonly Figure[],
  order: ArrayLike<number>,
  { visible, scale }: DrawState,
): ArrayLike<number> {
  if (!figures.some(blends)) return order;
  const count = figures.length;
  if (count > batches.length) [batches, regrouped] = [new Uint32Array(2 * count), new Uint32Array(2 * count)];
  const modes = BLEND_MODES.length;
  const across = SQUARES / visible.width;
  const down = SQUARES / visible.height;
  // Edges are rounded to the canvas's pixels.
  const margin = 1 / scale;
  let earliest = 0;
  let latest = 0;
  reached.fill(0);

  for (let turn = 0; turn < count; turn++) {
    const figure = figures[order[turn]!]!;
    const left = squareAt((figure.left - margin - visible.x) * across);
    const right = squareAt((figure.right + margin - visible.x) * across);
    const top = squareAt((figure.top - margin - visible.y) * down) * SQUARES;
    const bottom = squareAt((figure.bottom + margin - visible.y) * down) * SQUARES;
    // A guest may draw outside its box, so nothing passes it.
    let batch = figure.pose ? earliest : latest;
    for (let row = top; row <= bottom; row += SQUARES)
      for (let at = row + left; at <= row + right; at++) batch = Math.max(batch, reached[at]!);
    batch += (BLEND_MODES.indexOf(figure.style.blendMode) + modes - (batch % modes)) % modes;
    for (let row = top; row <= bottom; row += SQUARES)
      for (let at = row + left; at <= row + right; at++) reached[at] = batch;
    if (!figure.pose) earliest = batch;
    latest = Math.max(latest, batch);
    batches[turn] = batch;
  }

  if (latest + 2 > starts.length) starts = new Uint32Array(2 * latest + 2);
  starts.fill(0, 0, latest + 2);
  for (let turn = 0; turn < count; turn++) starts[batches[turn]! + 1]!++;
  for (let batch = 1; batch <= latest; batch++) starts[batch]! += starts[batch - 1]!;
  for (let turn = 0; turn < count; turn++) regrouped[starts[batches[turn]!]!++] = order[turn]!;
  return regrouped;
}

function blends({ style }: Figure): boolean {
  return style.blendMode !== "normal";
}

function squareAt(position: number): number {
  return Math.max(0, Math.min(SQUARES - 1, position)) | 0;
}
