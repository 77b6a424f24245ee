import { type Box, meet, overlap, without } from "./convex.ts";
import { outsidePart } from "./map-solids.ts";
import type { Part } from "./part.ts";
import { EVERYWHERE } from "./solids.ts";

/** The ground that none of a world's maps covers, as solid parts. It is mended where a map comes or goes. */
export class WorldOutside {
  parts: readonly Part[] = [outsidePart(EVERYWHERE)];
  readonly #areas = new Set<Box>();
  /** How many areas have gone since it was made afresh. Each leaves the parts in more pieces than they need be. */
  #gone = 0;

  add(area: Box): void {
    this.#areas.add(area);
    const parts: Part[] = [];
    for (const part of this.parts) {
      const { left, top, right, bottom } = part.shape;
      if (overlap(part.shape, area))
        parts.push(...without([{ left, top, right, bottom }], area).map(outsidePart));
      else parts.push(part);
    }
    this.parts = parts;
  }

  delete(area: Box): void {
    if (!this.#areas.delete(area)) return;
    const isAfresh = ++this.#gone > this.#areas.size / 8;
    const bared = isAfresh ? EVERYWHERE : area;
    const boxes = [...this.#areas].filter((other) => meet(other, bared)).reduce(without, [bared]);
    this.parts = [...(isAfresh ? [] : this.parts), ...boxes.map(outsidePart)];
    if (isAfresh) this.#gone = 0;
  }
}
