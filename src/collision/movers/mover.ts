import { checkFinite } from "../../core/errors.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import { Cast } from "../cast.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { type Box, TOUCH } from "../convex.ts";
import { checkPositive } from "../options.ts";
import { SOLID } from "../part.ts";
import { type MapPlace, Piece } from "../piece.ts";

/** Something that a mover ran into. */
export interface Contact extends MapPlace {
  /** The unit vector out of its surface. */
  readonly normal: Readonly<Point>;
  /** Whether it blocks from some sides only. */
  readonly oneWay: boolean;
}

/** A contact as a mover keeps it. It is reused in the next move. */
export class Touch {
  readonly piece = new Piece();
  normalX = 0;
  normalY = 0;
}

/** Where a mover starts, and its size, in ground pixels. */
export interface MoverOptions extends Point {
  width: number;
  height: number;
}

/** A move ends after this many turns, such as in a spiral. It then falls short, and never passes through. */
export const MOST_TURNS = 64;

/**
 * What the movers share: a box that is swept along its path, and so can't pass through anything at any speed. A mover
 * that finds itself in a solid, as when a tile is put on it, leaves by the shortest way. Its position and size can be
 * assigned at any time.
 */
export abstract class Mover {
  /** Its position on the ground. Assign to put it somewhere else. */
  x: number;
  /** Its position on the ground. */
  y: number;
  /** The width of its box. */
  width: number;
  /** The height of its box. */
  height: number;
  /** @internal The first `touchCount` of these are its contacts. A move that nobody asks about so makes no list. */
  readonly touches: Touch[] = [];
  /** @internal */
  touchCount = 0;
  /** @internal The box, on the map's own ground, during a move. */
  readonly cast: Cast;
  /** @internal Says whether to leave a piece that it starts in. Without this it leaves every solid. */
  leaves: ((piece: Piece) => boolean) | undefined = undefined;
  /** @internal While this is set, a move leaves the contacts of the last one as they are. */
  protected keepsContacts = false;
  /** @internal */
  protected readonly collision: Collision;
  /** The share of its height by which the centre of its box is above x, y. */
  readonly #lift: number;
  #contacts: Contact[] | undefined;

  /** @internal */
  constructor(collision: Collision, { x, y, width, height }: MoverOptions, lift: number) {
    this.#lift = lift;
    this.collision = checkCollision(collision);
    this.cast = new Cast(collision.solids);
    this.x = checkFinite("A mover's x", x);
    this.y = checkFinite("A mover's y", y);
    this.width = checkPositive("A mover's width", width);
    this.height = checkPositive("A mover's height", height);
  }

  /**
   * What the last move ran into or ended on, each once. Of two tiles that make one face, it lists the one nearer to the
   * box's middle.
   */
  get contacts(): readonly Contact[] {
    return (this.#contacts ??= this.touches.slice(0, this.touchCount).map(({ piece, normalX, normalY }) => ({
      ...piece.place,
      normal: { x: normalX, y: normalY },
      oneWay: (piece.part.flags & SOLID) === 0,
    })));
  }

  /** Its box by the top-left corner, as `findObjects` and `overlaps` take one. */
  get bounds(): Rect {
    const { x, y, width, height } = this;
    return { x: x - width / 2, y: y - (this.#lift + 0.5) * height, width, height };
  }

  /** @internal Whether a piece is one that its box may not overlap. */
  protected abstract stops(piece: Piece): boolean;

  /** @internal Starts a move. */
  protected begin(dx: number, dy: number): void {
    const { cast } = this;
    const { map } = cast.solids;
    checkFinite("dx", dx);
    checkFinite("dy", dy);
    cast.solids.update();
    cast.halfWidth = Math.max(4 * TOUCH, checkPositive("A mover's width", this.width) / map.scale / 2);
    cast.halfHeight = Math.max(4 * TOUCH, checkPositive("A mover's height", this.height) / map.scale / 2);
    cast.x = (checkFinite("A mover's x", this.x) - map.x) / map.scale;
    cast.y = (checkFinite("A mover's y", this.y) - this.#lift * this.height - map.y) / map.scale;
    if (this.keepsContacts) return;
    this.#contacts = undefined;
    this.touchCount = 0;
  }

  /** @internal */
  protected end(z?: number): void {
    const { cast, width, height } = this;
    const { map } = cast.solids;
    this.x = map.x + cast.x * map.scale;
    this.y = map.y + cast.y * map.scale + this.#lift * height;
    const { onTrace } = this.collision.probe;
    if (!onTrace) return;
    const { x, y } = this.bounds;
    onTrace({
      kind: "box",
      from: { x, y, z },
      to: { x: x + width, y: y + height, z },
      hit: this.touchCount > 0,
    });
  }

  /** @internal Moves the box until it meets something, and returns whether it did. */
  protected sweep(dx: number, dy: number, flags: number, accept: (piece: Piece) => boolean): boolean {
    const { cast } = this;
    const met = cast.run(dx, dy, flags, accept);
    cast.x += dx * cast.time;
    cast.y += dy * cast.time;
    return met;
  }

  /** @internal Notes what the cast last met. */
  protected touch(): void {
    if (this.keepsContacts) return;
    const { hit, normalX, normalY } = this.cast;
    for (let index = Math.max(0, this.touchCount - 8); index < this.touchCount; index++) {
      const old = this.touches[index]!;
      const { layer, object, col, row } = old.piece;
      const isThere = layer?.type === "tile" ? col === hit.col && row === hit.row : object === hit.object;
      if (layer === hit.layer && isThere && old.normalX === normalX && old.normalY === normalY) return;
    }
    const touch = (this.touches[this.touchCount++] ??= new Touch());
    touch.piece.copy(hit);
    touch.normalX = normalX;
    touch.normalY = normalY;
  }

  /** @internal The box, if its centre were at a point. */
  protected boxAt(x: number, y: number): Box {
    const { halfWidth, halfHeight } = this.cast;
    return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
  }

  /** @internal The solid pieces that the box would be in at a point. */
  protected piecesAt(x: number, y: number): Piece[] {
    const box = this.boxAt(x, y);
    return this.cast
      .within(box)
      .list(SOLID)
      .filter((piece) => this.stops(piece) && piece.overlaps(box) && (this.leaves?.(piece) ?? true));
  }

  /**
   * @internal Takes the box out of a solid that it was put in, or that was put on it, by the shortest straight way. A way
   * whose end `suits` refuses is taken only if there is no other.
   */
  protected escape(suits?: (x: number, y: number) => boolean): void {
    const { cast } = this;
    cast.left = cast.x - cast.halfWidth;
    cast.top = cast.y - cast.halfHeight;
    cast.right = cast.x + cast.halfWidth;
    cast.bottom = cast.y + cast.halfHeight;
    // Most moves start in the open, which this finds with no garbage.
    if (cast.overlapping(SOLID) && this.piecesAt(cast.x, cast.y).length > 0) this.#findWayOut(suits);
  }

  #findWayOut(suits?: (x: number, y: number) => boolean): void {
    const { cast } = this;
    const ways = WAYS.map(([x, y]) => ({ x, y, distance: 0 }));
    let end: Point | undefined;
    // Each turn pushes on the way that is shortest so far, so the first to come free is the best.
    for (let turn = 0; turn < 4096; turn++) {
      const way = ways.reduce((a, b) => (b.distance < a.distance ? b : a));
      if (way.distance === Infinity) break;
      const [x, y] = [cast.x + way.x * way.distance, cast.y + way.y * way.distance];
      const pieces = this.piecesAt(x, y);
      if (pieces.length === 0) {
        if (suits?.(x, y) ?? true) return void Object.assign(cast, { x, y });
        end ??= { x, y };
        way.distance = Infinity;
      } else if (way.distance > 2 ** 32) break;
      else way.distance += Math.max(...pieces.map((piece) => wayOut(piece, this.boxAt(x, y), way)));
    }
    Object.assign(cast, end);
  }
}

const WAYS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
].map(([x, y]) => [x! / Math.hypot(x!, y!), y! / Math.hypot(x!, y!)] as const);

/** How far a box must go in a direction to be clear of a piece. */
function wayOut(piece: Piece, box: Box, { x, y }: Point): number {
  const own = piece.box;
  let nearest = Math.min(
    x === 0 ? Infinity : (x > 0 ? own.right - box.left : own.left - box.right) / x,
    y === 0 ? Infinity : (y > 0 ? own.bottom - box.top : own.top - box.bottom) / y,
  );
  for (const { nx, ny, reach } of piece.part.shape.sides) {
    const depth =
      reach -
      nx * ((nx > 0 ? box.left : box.right) - piece.x) -
      ny * ((ny > 0 ? box.top : box.bottom) - piece.y);
    if (nx * x + ny * y > 0) nearest = Math.min(nearest, depth / (nx * x + ny * y));
  }
  return nearest;
}
