import type { Point, TileMap } from "tilewright";
import { type Collision, SideMover, TopDownMover } from "tilewright/collision";

/** What the player is asking for. `toward` is a direction on the ground, and `x` and `y` are the arrows as pressed. */
export interface Controls extends Point {
  readonly toward: Point;
  readonly jump: boolean;
}

/** A way of moving through a map. */
export interface Character {
  readonly place: Point & { readonly z?: number };
  update(seconds: number, controls: Controls): void;
}

/** Sizes and speeds are in cells, so that any map feels the same. */
function cellOf({ cellWidth, cellHeight, scale }: TileMap): number {
  return Math.min(cellWidth, cellHeight) * scale;
}

export function topDown(collision: Collision, map: TileMap, start: Point & { z?: number }): Character {
  const cell = cellOf(map);
  const mover = new TopDownMover(collision, {
    ...start,
    width: cell * 0.55,
    height: cell * 0.45,
    ledges: "drop",
  });
  return {
    place: mover,
    update: (seconds, { toward }) => mover.move(toward.x * 5 * cell * seconds, toward.y * 5 * cell * seconds),
  };
}

export function platformer(collision: Collision, map: TileMap, start: Point, floor: number): Character {
  const cell = cellOf(map);
  const { x, y } = start;
  const mover = new SideMover(collision, { x, y, width: cell * 0.6, height: cell * 0.85 });
  let fall = 0;
  /** Seconds since it last stood, since a jump just off a ledge should still count. */
  let aloft = 0;
  return {
    place: mover,
    update(seconds, controls) {
      const swimming = collision.liquidAt(mover.x, mover.y - cell / 2) !== undefined;
      aloft = mover.onGround || mover.climbing ? 0 : aloft + seconds;
      const wantsUp = controls.jump || (controls.y < 0 && !mover.atLadder);
      const jump = wantsUp && (aloft < 0.08 || swimming) && fall >= 0;
      const climb = !jump && fall >= -4 * cell && mover.atLadder && (mover.climbing || controls.y !== 0);
      const gravity = (swimming ? 12 : wantsUp || fall > 0 ? 50 : 110) * cell;
      if (jump) fall = (swimming ? -9 : -18.5) * cell;
      else
        fall = climb ? controls.y * 4 * cell : Math.min(fall + gravity * seconds, (swimming ? 3 : 30) * cell);
      mover.move(controls.x * (swimming ? 3.5 : 6.5) * cell * seconds, fall * seconds, {
        climb,
        dropThrough: controls.y > 0,
      });
      if (mover.onGround || mover.onCeiling) fall = 0;
      if (mover.y < floor + 4 * cell) return;
      Object.assign(mover, { x, y });
      fall = 0;
    },
  };
}
