import { GRADIENTS } from "./gradients.ts";

/** LDtk's noise repeats after this many of its own squares. */
const PERIOD = 50;

/** A whole number below `end`, the same for a seed and a cell. LDtk's products are doubles that lose bits, so no `Math.imul`. */
export function randomAt(seed: number, col: number, row: number, end: number): number {
  const place = seed + col * 374761393 + row * 668265263;
  const mixed = (place ^ (place >> 13)) * 1274126177;
  return (mixed ^ (mixed >> 16)) % end;
}

/** Perlin noise with the sign of LDtk's, carried on to the negative places that LDtk never has. */
export function noiseAt(seed: number, x: number, y: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2)
    sum += octaveAt(seed + octave, x * scale, y * scale) / scale;
  return sum;
}

function octaveAt(seed: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const slope = (col: number, row: number): number => {
    const hash = seed * 1013 + wrap(col) * 1619 + wrap(row) * 31337;
    const at = 2 * ((hash ^ (hash >>> 8)) & 255);
    return GRADIENTS[at]! * (x - col) + GRADIENTS[at + 1]! * (y - row);
  };
  const along = (row: number): number => blend(slope(left, row), slope(left + 1, row), x - left);
  return blend(along(top), along(top + 1), y - top);
}

function wrap(value: number): number {
  return ((value % PERIOD) + PERIOD) % PERIOD;
}

function blend(from: number, to: number, share: number): number {
  const eased = share ** 3 * (share * (6 * share - 15) + 10);
  return from * (1 - eased) + to * eased;
}
