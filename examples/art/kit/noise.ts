const SEED = 0x7113;

/** A repeatable number in [0, 1) for any list of integers. */
export function hash(...keys: number[]): number {
  let state = SEED;
  for (const key of keys) {
    state = Math.imul(state ^ key, 0x9e3779b1);
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    state ^= state >>> 13;
  }
  return (state >>> 0) / 2 ** 32;
}

/** A repeatable integer in [0, count) for any list of integers. */
export function roll(count: number, ...keys: number[]): number {
  return Math.floor(hash(...keys) * count);
}

/** The value at `t` in [0, 1] on the way from `from` to `to`. */
export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** Smooth noise in [-0.5, 0.5) that repeats every 16 pixels, so that tiles join. */
export function tilingNoise(x: number, y: number, seed: number): number {
  const [column, row] = [Math.floor(x / 4), Math.floor(y / 4)];
  const knot = (dx: number, dy: number): number => hash((column + dx) & 3, (row + dy) & 3, seed);
  const across = (dy: number): number => lerp(knot(0, dy), knot(1, dy), x / 4 - column);
  return lerp(across(0), across(1), y / 4 - row) - 0.5;
}
