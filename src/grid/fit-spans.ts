// How a picture is laid in a box. Every mode treats the two axes alike, so this works along one.

/** LDtk's ways to show a tile in a box, other than stretching it. */
export const FIT_MODES = [
  "Cover",
  "FitInside",
  "FullSizeCropped",
  "FullSizeUncropped",
  "NineSlice",
  "Repeat",
] as const;

/** How a picture is laid in a box. */
export interface Fit {
  readonly mode: (typeof FIT_MODES)[number];
  /** The point of the box and of the picture that meet, from 0 to 1. */
  readonly pivot: readonly [x: number, y: number];
  /** The borders of a `NineSlice`: top, right, bottom and left. */
  readonly borders: readonly number[];
}

/** Along one axis: `count` whole pixels of the picture, starting with `from`, are shown over `length` at `at` in the box. */
export interface Span {
  readonly from: number;
  readonly count: number;
  readonly at: number;
  readonly length: number;
}

interface Sides {
  readonly width: number;
  readonly height: number;
}

/**
 * The columns and rows into which a picture is cut. Where repeating would take more than `most` pieces, what should
 * repeat is stretched, which takes at most nine.
 */
export function spansOf(fit: Fit, picture: Sides, box: Sides, most: number): [columns: Span[], rows: Span[]] {
  const { mode, pivot } = fit;
  if (mode === "Repeat" || mode === "NineSlice") {
    const [top = 0, right = 0, bottom = 0, left = 0] = mode === "Repeat" ? [] : fit.borders;
    const across = slice(picture.width, box.width, left, right);
    const down = slice(picture.height, box.height, top, bottom);
    const repeats = Math.max(1, across.pieces) * Math.max(1, down.pieces) <= most;
    return [across.spans(repeats), down.spans(repeats)];
  }
  const ratios = [box.width / picture.width, box.height / picture.height];
  const scale = mode === "Cover" ? Math.max(...ratios) : mode === "FitInside" ? Math.min(...ratios) : 1;
  const along = (own: number, room: number, held: number): Span[] => {
    const span = hold(own, room, scale, held);
    return mode === "FullSizeUncropped" ? [span] : crop(span, room);
  };
  return [along(picture.width, box.width, pivot[0]), along(picture.height, box.height, pivot[1])];
}

/** Where a box of some size starts, from the pivot by which it is held. LDtk keeps that whole. */
export function startOf(size: number, pivot: number): number {
  return Math.round(-size * pivot);
}

function hold(own: number, room: number, scale: number, pivot: number): Span {
  const length = tidy(own * scale);
  const at = Number.isInteger(length)
    ? startOf(length, pivot) - startOf(room, pivot)
    : (room - length) * pivot;
  return { from: 0, count: own, at, length };
}

/** Cuts a span off at the box. A pixel that the edge goes through is a span of its own, so that no source has a fraction. */
function crop({ count, at, length }: Span, room: number): Span[] {
  const scale = length / count;
  const first = Math.max(0, tidy(-at / scale));
  const last = Math.min(count, tidy((room - at) / scale));
  const cuts = [first, Math.min(last, Math.ceil(first)), Math.max(first, Math.floor(last)), last];
  const edges = [...new Set(cuts)].toSorted((a, b) => a - b);
  return edges.slice(1).map((end, index) => {
    const start = edges[index]!;
    const from = Math.floor(start);
    return {
      from,
      count: Math.ceil(end) - from,
      at: tidy(at + start * scale),
      length: tidy((end - start) * scale),
    };
  });
}

/** Two borders as they are, and between them the middle, repeated from its start. In a small box the borders overlap. */
function slice(
  own: number,
  room: number,
  startBorder: number,
  endBorder: number,
): { pieces: number; spans(repeats: boolean): Span[] } {
  const before = Math.min(own, startBorder);
  const after = Math.min(own, endBorder);
  const period = own - before - after;
  const gap = room - before - after;
  const copies = period > 0 && gap > 0 ? Math.ceil(gap / period) : 0;
  const copy = (_: unknown, index: number): Span => {
    const length = Math.min(period, gap - index * period);
    return { from: before, count: Math.ceil(length), at: before + index * period, length };
  };
  return {
    pieces: copies + Math.sign(before) + Math.sign(after),
    spans: (repeats) =>
      [
        { from: 0, count: before, at: 0, length: before },
        ...(repeats || copies < 2
          ? Array.from({ length: copies }, copy)
          : [{ from: before, count: period, at: before, length: gap }]),
        { from: own - after, count: after, at: room - after, length: after },
      ].filter(({ count }) => count > 0),
  };
}

/** Takes the error of floating point out of a number that is meant to be whole. */
function tidy(value: number): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) < 1e-7 ? whole + 0 : value;
}
