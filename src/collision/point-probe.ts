import { checkFinite } from "../core/errors.ts";
import { FOOTING } from "../grid/footing.ts";
import { Finder } from "./finder.ts";
import { checkAmount } from "./options.ts";
import { LADDER, LIQUID, SOLID, TOP } from "./part.ts";

/** What can be asked of a point. `place` only aims the finder at it. */
export type PointQuestion = "place" | "solid" | "ladder" | "liquid" | "floor" | "floor-below";

/** A query, for an overlay to show: a point, a line or a box, by two corners. */
export interface Trace {
  readonly kind: "point" | "line" | "box";
  readonly from: { readonly x: number; readonly y: number; readonly z?: number | undefined };
  readonly to: Trace["from"];
  readonly hit: boolean;
}

/** How far a search for a floor that finds none is shown to go. */
const LONGEST_TRACE = 1e4;

/**
 * Answers questions about a ground point. A fraction that is passed to a function, or returned, is boxed unless the call
 * is inlined. So `aim` is small enough that a caller's code takes it in, and `ask`, which is too large for that, works
 * through fields alone.
 */
export class PointProbe extends Finder {
  /** The point. With no height, `z` is NaN. */
  x = 0;
  y = 0;
  z = 0;
  /** How far down to look for a floor. */
  distance = 0;
  /** The answer, on the ground: a floor's y or z, or a liquid's surface. */
  answer = 0;
  /** Where a liquid ends. */
  end = 0;
  /** Hears of each question while an overlay wants them. */
  onTrace: ((trace: Trace) => void) | undefined = undefined;

  aim(x: number, y: number, z: number | undefined): this {
    if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z ?? 0))) refuse(x, y, z);
    this.x = x;
    this.y = y;
    this.z = z ?? NaN;
    return this;
  }

  /** Returns whether there is such a thing. */
  ask(question: PointQuestion): boolean {
    this.solids.update();
    const { place: map } = this.solids;
    const { scale } = map;
    const top = (this.y - map.y) / scale;
    const level = (this.z - map.z) / scale;
    this.left = this.right = (this.x - map.x) / scale;
    this.top = this.bottom = top;
    this.low = Number.isNaN(level) ? -Infinity : level;
    this.high = Number.isNaN(level) ? Infinity : level;
    let found = true;

    if (question === "solid") {
      found = this.isSolid();
    } else if (question === "ladder") {
      found = this.atPoint(LADDER) !== undefined;
    } else if (question === "liquid") {
      found = this.atPoint(LIQUID) !== undefined;
      if (found) {
        this.endOfRun(LIQUID, -1);
        this.answer = map.y + this.result * scale;
        this.top = top;
        this.endOfRun(LIQUID, 1);
        this.end = map.y + this.result * scale;
      }
    } else if (question === "floor") {
      this.low = -Infinity;
      this.high += FOOTING;
      found = this.floorAtPoint();
      this.answer = map.z + this.result * scale;
    } else if (question === "floor-below") {
      if (!(this.distance >= 0)) checkAmount("maxDistance", this.distance);
      this.result = top + this.distance / scale;
      found = this.firstBelow(SOLID | TOP);
      this.answer = map.y + this.result * scale;
    }
    if (this.onTrace && question !== "place") this.onTrace(this.#traceOf(question, found));
    return found;
  }

  #traceOf(question: PointQuestion, hit: boolean): Trace {
    const from = { x: this.x, y: this.y, z: Number.isNaN(this.z) ? undefined : this.z };
    if (question === "floor" && hit) return { kind: "line", from, to: { ...from, z: this.answer }, hit };
    if (question !== "floor-below") return { kind: "point", from, to: from, hit };
    return {
      kind: "line",
      from,
      to: { ...from, y: hit ? this.answer : this.y + Math.min(this.distance, LONGEST_TRACE) },
      hit,
    };
  }
}

function refuse(x: number, y: number, z: number | undefined): void {
  checkFinite("x", x);
  checkFinite("y", y);
  checkFinite("z", z);
}
