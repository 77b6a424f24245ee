import { Finder } from "../collision/finder.ts";
import { OPAQUE } from "../collision/part.ts";
import type { Piece } from "../collision/piece.ts";
import type { Solids } from "../collision/solids.ts";
import type { Point } from "../core/geometry.ts";
import { FOOTING } from "../grid/footing.ts";
import type { Beam } from "./beam.ts";

const MOST_RAYS = 2048;

/** A stand-in for an angle that needs no trigonometry: from 0 to 8, clockwise round a square from its top-right corner. */
export function turnOf(dx: number, dy: number): number {
  if (Math.abs(dx) >= Math.abs(dy)) return dx > 0 ? 1 + dy / dx : dx < 0 ? 5 + dy / dx : 0;
  return (dy > 0 ? 3 : 7) - dx / dy;
}

/**
 * How far a light gets along each of many rays, measured along whichever axis a ray mostly runs. It is cast from the exact
 * shapes of what is opaque, so it is the same on every orientation, and moves smoothly with the light.
 */
export class Shadows {
  /** Ray `i` is at index `i + 1`. The last is repeated before the first, and the first two after the last. */
  readonly depths = new Float32Array(MOST_RAYS + 3);
  rays = 0;
  readonly #finder: Finder;
  readonly #unit: Readonly<Point>;
  /** The light, on the map's own ground. */
  readonly #source = { left: 0.5, top: 0.5, right: 0, bottom: 0 };
  readonly #across = new Float64Array(MOST_RAYS);
  readonly #down = new Float64Array(MOST_RAYS);

  constructor(solids: Solids, unit: Readonly<Point>) {
    this.#finder = new Finder(solids);
    this.#unit = unit;
  }

  /** Casts a light's shadows with at least so many rays, and returns whether there are any. */
  cast(beam: Beam, rays: number): boolean {
    const count = this.#findNear(
      beam,
      beam.x - beam.radius,
      beam.y - beam.radius,
      2 * beam.radius,
      2 * beam.radius,
    );
    if (count === 0) return false;
    this.#spreadRays(Math.min(MOST_RAYS, Math.ceil(rays / 8) * 8));
    const { depths } = this;
    depths.fill(Infinity, 0, this.rays + 3);
    for (let index = 0; index < count; index++) {
      const piece = this.#finder.pieces[index]!;
      // A torch that is painted on a wall shines out of it.
      if (!piece.holdsCorner(this.#source)) this.#block(piece);
    }
    depths[0] = depths[this.rays]!;
    depths[this.rays + 1] = depths[1]!;
    depths[this.rays + 2] = depths[2]!;
    return true;
  }

  /** Whether a light reaches a point, or the near face of the wall that it is in. */
  reaches(beam: Beam, x: number, y: number): boolean {
    const unit = this.#unit;
    const from = this.#source;
    const count = this.#findNear(
      beam,
      Math.min(x, beam.x),
      Math.min(y, beam.y),
      Math.abs(x - beam.x),
      Math.abs(y - beam.y),
    );
    const to = { left: x * unit.x, top: y * unit.y, right: 0, bottom: 0 };
    return this.#finder.pieces.slice(0, count).every((piece) => {
      if (piece.holdsCorner(from) || piece.holdsCorner(to)) return true;
      let [enter, leave] = [0, 1];
      for (const { nx, ny, reach } of piece.part.shape.sides) {
        const outside = nx * (from.left - piece.x) + ny * (from.top - piece.y) - reach;
        const speed = nx * (to.left - from.left) + ny * (to.top - from.top);
        if (speed < 0) enter = Math.max(enter, -outside / speed);
        else if (speed > 0) leave = Math.min(leave, -outside / speed);
        else if (outside > 0) return true;
      }
      // To touch counts, or light would pass between two walls that meet at a corner.
      return enter > leave + 1e-9;
    });
  }

  #findNear(beam: Beam, x: number, y: number, width: number, height: number): number {
    const finder = this.#finder;
    const unit = this.#unit;
    this.#source.left = beam.x * unit.x;
    this.#source.top = beam.y * unit.y;
    finder.left = x * unit.x;
    finder.top = y * unit.y;
    finder.right = (x + width) * unit.x;
    finder.bottom = (y + height) * unit.y;
    finder.low = finder.high = beam.z + FOOTING;
    return beam.shadows ? finder.find(OPAQUE) : 0;
  }

  #spreadRays(rays: number): void {
    if (rays === this.rays) return;
    this.rays = rays;
    for (let ray = 0; ray < rays; ray++) {
      const turn = ((ray + 0.5) * 8) / rays;
      const side = Math.floor(turn / 2);
      const along = turn - 2 * side - 1;
      this.#across[ray] = side === 0 ? 1 : side === 1 ? -along : side === 2 ? -1 : along;
      this.#down[ray] = side === 0 ? along : side === 1 ? 1 : side === 2 ? -along : -1;
    }
  }

  /** Cuts short each ray that meets a side of a piece which faces the light. */
  #block(piece: Piece): void {
    const { depths, rays } = this;
    const { points } = piece.part.shape;
    const across = this.#across;
    const down = this.#down;
    const scaleX = 1 / this.#unit.x;
    const scaleY = 1 / this.#unit.y;
    const left = piece.x - this.#source.left;
    const top = piece.y - this.#source.top;
    let toX = (points[points.length - 1]!.x + left) * scaleX;
    let toY = (points[points.length - 1]!.y + top) * scaleY;
    for (let index = 0; index < points.length; index++) {
      const fromX = (points[index]!.x + left) * scaleX;
      const fromY = (points[index]!.y + top) * scaleY;
      const area = fromX * toY - fromY * toX;
      if (area > 0 || (area === 0 && fromX * toX + fromY * toY < 0)) {
        const first = Math.ceil((turnOf(fromX, fromY) * rays) / 8 - 0.5);
        const end = Math.ceil((turnOf(toX, toY) * rays) / 8 - 0.5);
        for (let next = first; next < (end >= first ? end : end + rays); next++) {
          const ray = next >= rays ? next - rays : next;
          const depth = area / (across[ray]! * (toY - fromY) - down[ray]! * (toX - fromX));
          if (depth < depths[ray + 1]!) depths[ray + 1] = depth;
        }
      }
      toX = fromX;
      toY = fromY;
    }
  }
}
