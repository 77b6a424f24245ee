import { createCanvas, type Image, ImageData } from "@napi-rs/canvas";
import { loadImage } from "tilewright";

/** How far a channel may be from Tiled's, where half-transparent pixels blend. */
export const LEVELS = 2;

/** How two pictures differ. */
export interface Difference {
  /** The largest difference in any premultiplied channel. */
  worst: number;
  /** The share of pixels that differ by more than `LEVELS`. */
  share: number;
  /** The reference in grey, with pixels in yellow that differ by up to 8 levels, and in red those beyond. */
  picture(): Promise<Uint8Array>;
}

/** Compares a PNG file with a reference. Throws if their sizes differ. */
export async function comparePictures(actual: Uint8Array, reference: Uint8Array): Promise<Difference> {
  return differenceOf(await decode(actual), await decode(reference));
}

/** Compares PNG files with one reference. Back ends mostly give the very same file, which is then decoded only once. */
export function comparerFor(reference: ImageData): (actual: Uint8Array) => Promise<Difference> {
  const seen: { file: Uint8Array; difference: Difference }[] = [];
  return async (actual) => {
    const same = seen.find(({ file }) => Buffer.compare(file, actual) === 0);
    if (same) return same.difference;
    const difference = differenceOf(await decode(actual), reference);
    seen.push({ file: actual, difference });
    return difference;
  };
}

function differenceOf(ours: ImageData, theirs: ImageData): Difference {
  const { width, height } = theirs;
  if (ours.width !== width || ours.height !== height)
    throw new Error(`the picture is ${ours.width}x${ours.height}, not ${width}x${height}`);
  const [a, b] = [ours.data, theirs.data];

  const differences = new Uint8Array(width * height);
  const [wordsA, wordsB] = [a, b].map(
    (bytes) => new Uint32Array(bytes.buffer, bytes.byteOffset, width * height),
  ) as [Uint32Array, Uint32Array];
  let worst = 0;
  let beyond = 0;
  for (let pixel = 0; pixel < differences.length; pixel++) {
    if (wordsA[pixel] === wordsB[pixel]) continue;
    const at = pixel * 4;
    let difference = Math.abs(a[at + 3]! - b[at + 3]!);
    for (let i = at; i < at + 3; i++) {
      difference = Math.max(
        difference,
        Math.abs(Math.round((a[i]! * a[at + 3]!) / 255) - Math.round((b[i]! * b[at + 3]!) / 255)),
      );
    }
    differences[pixel] = difference;
    worst = Math.max(worst, difference);
    if (difference > LEVELS) beyond++;
  }

  const picture = (): Promise<Uint8Array> => {
    const marked = new Uint8ClampedArray(b.length);
    differences.forEach((difference, pixel) => {
      const grey = 32 + (b[pixel * 4 + 1]! * b[pixel * 4 + 3]!) / 765;
      marked.set(
        difference > 8
          ? [255, 0, 0, 255]
          : difference > LEVELS
            ? [255, 220, 0, 255]
            : [grey, grey, grey, 255],
        pixel * 4,
      );
    });
    const canvas = createCanvas(width, height);
    canvas.getContext("2d").putImageData(new ImageData(marked, width, height), 0, 0);
    return canvas.encode("png");
  };
  return { worst, share: beyond / differences.length, picture };
}

/** The pixels of a PNG file. */
export async function decode(png: Uint8Array): Promise<ImageData> {
  const { width, height, pixels } = await loadImage("picture", { read: () => Promise.resolve(png) });
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(pixels as Image, 0, 0);
  return context.getImageData(0, 0, width, height);
}
