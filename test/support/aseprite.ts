import { zlibSync } from "fflate";

/** Little-endian numbers of some bytes each. */
const numbers = (size, ...values) =>
  values.flatMap((value) => Array.from({ length: size }, (_, byte) => (value >> (8 * byte)) & 255));
const zeros = (count) => Array.from({ length: count }, () => 0);
const sized = (body) => [...numbers(4, body.length + 4), ...body];
const chunk = (type, ...parts) => sized([...numbers(2, type), ...parts.flat()]);
const packed = (bytes) => [...zlibSync(Uint8Array.from(bytes))];

/** The bytes of a pixel: "#rrggbb" or "#rrggbbaa", a list such as [gray, alpha], or an index. */
const pixel = (value) =>
  typeof value === "string"
    ? value
        .padEnd(9, "f")
        .match(/\w\w/g)
        .map((hex) => parseInt(hex, 16))
    : value;

/** An Aseprite file. Each frame is a list of chunks. */
export function aseprite(width, height, frames, { bits = 32, transparent = 0, flags = 1 } = {}) {
  const header = [
    ...numbers(2, 0xa5e0, frames.length, width, height, bits),
    ...numbers(4, flags),
    ...zeros(10),
    transparent,
  ];
  const body = frames.flatMap((chunks) =>
    sized([...numbers(2, 0xf1fa, chunks.length, 100, 0), ...numbers(4, chunks.length), ...chunks.flat()]),
  );
  return Uint8Array.from(sized([...header, ...zeros(124 - header.length), ...body]));
}

export function layer({ flags = 1, type = 0, depth = 0, mode = 0, opacity = 255 } = {}) {
  return chunk(
    0x2004,
    numbers(2, flags, type, depth, 0, 0, mode),
    opacity,
    zeros(5),
    type === 2 ? zeros(4) : [],
  );
}

/** A cel of rows of pixels or tiles, or one that is linked to a frame. */
export function cel(index, rows, { x = 0, y = 0, opacity = 255, z = 0, raw, link, tiles, size } = {}) {
  const head = (type) => [...numbers(2, index, x, y), opacity, ...numbers(2, type, z), ...zeros(5)];
  if (link !== undefined) return chunk(0x2005, head(1), numbers(2, link));
  const sides = numbers(2, ...(size ?? [rows[0].length, rows.length]));
  if (tiles) {
    const masks = numbers(4, 0x1fffffff, 1 << 31, 1 << 30, 1 << 29);
    return chunk(
      0x2005,
      head(3),
      sides,
      numbers(2, 32),
      masks,
      zeros(10),
      packed(numbers(4, ...rows.flat())),
    );
  }
  const bytes = rows.flat().flatMap(pixel);
  return chunk(0x2005, head(raw ? 0 : 2), sides, raw ? bytes : packed(bytes));
}

export function palette(...colors) {
  const entries = colors.flatMap((color) => [0, 0, ...pixel(color)]);
  return chunk(0x2019, numbers(4, colors.length, 0, colors.length - 1, 0, 0), entries);
}

export function oldPalette(...colors) {
  return chunk(
    4,
    [1, 0, 0, colors.length],
    colors.flatMap((color) => pixel(color).slice(0, 3)),
  );
}

/** A tileset of some tiles, each given as rows of pixels. */
export function tileset(...tiles) {
  const data = packed(tiles.flat(2).flatMap(pixel));
  const sides = numbers(2, tiles[0][0].length, tiles[0].length);
  return chunk(0x2023, numbers(4, 0, 6, tiles.length), sides, zeros(18), numbers(4, data.length), data);
}

/** A file of one layer, with a frame of one colour for each that is given. */
export function solidFrames(side, ...colors) {
  const fill = (color) =>
    cel(
      0,
      zeros(side).map(() => zeros(side).map(() => color)),
    );
  return aseprite(
    side,
    side,
    colors.map((color, index) => (index ? [fill(color)] : [layer(), fill(color)])),
  );
}
