import { type Convex, TOUCH } from "../convex.ts";
import type { Piece } from "../piece.ts";

/** An opaque shape, measured from the eye. */
export interface Blocker {
  readonly shape: Convex;
  readonly x: number;
  readonly y: number;
  /** No part of it is nearer than this. */
  readonly distance: number;
  readonly holdsEye: boolean;
}

// How a line of sight meets a shape, as bits. To be touched on both sides is to be cut.
const ON_LEFT = 1;
const ON_RIGHT = 2;
const CUT = 3;

/** The opaque shapes round an eye, filed by the directions in which they lie. */
export class Blockers {
  /** Nearest first. */
  readonly all: readonly Blocker[];
  readonly #sectors: Blocker[][];
  readonly #cell: Convex;

  /** The eye is at the centre of a cell of the shape `cell`. */
  constructor(pieces: readonly Piece[], eyeX: number, eyeY: number, cell: Convex) {
    this.#cell = cell;
    this.all = pieces
      .map(({ part: { shape }, x: pieceX, y: pieceY }) => {
        const [x, y] = [pieceX - eyeX, pieceY - eyeY];
        const across = Math.max(0, x + shape.left, -x - shape.right);
        const down = Math.max(0, y + shape.top, -y - shape.bottom);
        const distance = Math.sqrt(across * across + down * down);
        return { shape, x, y, distance, holdsEye: distance <= TOUCH && holds(shape, -x, -y) };
      })
      .toSorted((a, b) => a.distance - b.distance);
    const count = 8 * Math.ceil(Math.sqrt(pieces.length + 1));
    this.#sectors = Array.from({ length: count }, () => []);
    for (const blocker of this.all) this.#file(blocker);
  }

  /** Whether the line from the eye to a point is clear. It may graze shapes, but only on one of its sides. */
  isClear(x: number, y: number): boolean {
    const sectors = this.#sectors;
    const length = Math.sqrt(x * x + y * y);
    if (length <= TOUCH) return true;
    let met = 0;
    for (const blocker of sectors[Math.floor(turnOf(x, y) * sectors.length) % sectors.length]!) {
      if (blocker.distance >= length) break;
      met |= this.#meet(blocker, x / length, y / length, length);
      if (met === CUT) return false;
    }
    return true;
  }

  #file(blocker: Blocker): void {
    const { shape, x, y, holdsEye } = blocker;
    const count = this.#sectors.length;
    const base = turnOf(x + shape.points[0]!.x, y + shape.points[0]!.y);
    let [low, high] = [0, 0];
    for (const point of shape.points) {
      const turn = turnOf(x + point.x, y + point.y) - base;
      low = Math.min(low, turn - Math.round(turn));
      high = Math.max(high, turn - Math.round(turn));
    }
    const first = holdsEye ? 0 : Math.floor((base + low - 1e-6) * count);
    const last = holdsEye ? count - 1 : Math.floor((base + high + 1e-6) * count);
    for (let sector = first; sector <= last; sector++) this.#sectors[(sector + count) % count]!.push(blocker);
  }

  #meet({ shape, x, y, holdsEye }: Blocker, dx: number, dy: number, length: number): number {
    // One who stands in a curtain sees out of it: it counts only from the edge of the cell.
    const start = holdsEye ? exitOf(this.#cell, this.#cell.right / 2, this.#cell.bottom / 2, dx, dy) : 0;
    let sides = 0;
    // Where the line, drawn without end, enters and leaves the shape.
    let enter = Infinity;
    let leave = -Infinity;
    const { points } = shape;
    const end = points[points.length - 1]!;
    let lastAside = dx * (y + end.y) - dy * (x + end.x);
    let lastAlong = dx * (x + end.x) + dy * (y + end.y);
    for (const point of points) {
      const aside = dx * (y + point.y) - dy * (x + point.x);
      const along = dx * (x + point.x) + dy * (y + point.y);
      const isOn = Math.abs(aside) <= TOUCH;
      if (!isOn) sides |= aside < 0 ? ON_LEFT : ON_RIGHT;
      if (isOn || (aside * lastAside < 0 && Math.abs(lastAside) > TOUCH)) {
        const at = isOn ? along : along + ((lastAlong - along) * aside) / (aside - lastAside);
        enter = Math.min(enter, at);
        leave = Math.max(leave, at);
      }
      lastAside = aside;
      lastAlong = along;
    }
    return Math.max(enter, start) < length - TOUCH && leave > start + TOUCH ? sides : 0;
  }
}

/** Whether a point is in a shape or on its edge. */
export function holds({ sides }: Convex, x: number, y: number): boolean {
  for (const { nx, ny, reach } of sides) if (nx * x + ny * y - reach > TOUCH) return false;
  return true;
}

/** After how many steps of `dx, dy` a point in a shape leaves it. */
export function exitOf({ sides }: Convex, x: number, y: number, dx: number, dy: number): number {
  let steps = Infinity;
  for (const { nx, ny, reach } of sides) {
    const closing = nx * dx + ny * dy;
    if (closing > 1e-9) steps = Math.min(steps, (reach - nx * x - ny * y) / closing);
  }
  return Math.max(0, steps);
}

/** A number from 0 to 1 that rises with a direction's angle, and by a half for its opposite. It is quicker than `atan2`. */
function turnOf(x: number, y: number): number {
  const share = x / (Math.abs(x) + Math.abs(y));
  return (y >= 0 ? 1 - share : 3 + share) / 4;
}
