import type { MapImage } from "../../core/image.ts";
import { concatenate } from "../concatenate.ts";
import { ascii, imageTypeOf } from "./type.ts";

/** What can be told of an image file without decoding it. */
export interface ImageFile {
  width: number;
  height: number;
  /** The file without its colour profile, gamma and camera rotation, all of which Tiled ignores. */
  plain: Uint8Array;
}

/** What can be told of a file that no platform decodes, and how to draw it. */
export interface DrawnImage extends Pick<MapImage, "width" | "height" | "drawnFrom" | "failure"> {
  paint: (context: CanvasRenderingContext2D) => void;
}

const PNG_COLOR_CHUNKS = new Set(["gAMA", "cHRM", "iCCP", "sRGB", "cICP", "eXIf"]);

/** Reads the header of a PNG, JPEG, GIF, WebP or BMP file. Returns undefined for others, and throws if it is cut short. */
export function inspectImage(bytes: Uint8Array): ImageFile | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const type = imageTypeOf(bytes);
  const sized = (width: number, height: number): ImageFile => ({ width, height, plain: bytes });
  try {
    if (type === "png") return inspectPng(bytes, view);
    if (type === "jpeg") return inspectJpeg(bytes, view);
    if (type === "gif") return sized(view.getUint16(6, true), view.getUint16(8, true));
    if (type === "bmp") {
      if (view.getUint32(14, true) === 12) return sized(view.getUint16(18, true), view.getUint16(20, true));
      return sized(view.getInt32(18, true), Math.abs(view.getInt32(22, true)));
    }
    const webpChunk = type && ascii(bytes, 12, 4);
    if (webpChunk === "VP8 ")
      return sized(view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff);
    if (webpChunk === "VP8X")
      return sized((view.getUint32(24, true) & 0xffffff) + 1, (view.getUint32(26, true) >>> 8) + 1);
    if (webpChunk === "VP8L") {
      const bits = view.getUint32(21, true);
      return sized((bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1);
    }
  } catch {
    throw new Error("the file is cut short or damaged");
  }
  return undefined;
}

function inspectPng(bytes: Uint8Array, view: DataView): ImageFile {
  const kept = [bytes.subarray(0, 8)];
  let changed = false;
  for (let at = 8, type = ""; type !== "IEND" && at !== bytes.length;) {
    const end = at + 12 + view.getUint32(at);
    if (end > bytes.length) throw new RangeError();
    type = ascii(bytes, at + 4, 4);
    if (PNG_COLOR_CHUNKS.has(type)) changed = true;
    else kept.push(bytes.subarray(at, end));
    at = end;
  }
  return {
    width: view.getUint32(16),
    height: view.getUint32(20),
    plain: changed ? concatenate(kept) : bytes,
  };
}

function inspectJpeg(bytes: Uint8Array, view: DataView): ImageFile {
  const kept = [bytes.subarray(0, 2)];
  for (let at = 2; ;) {
    while (bytes[at + 1] === 0xff) at++;
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >= 0xc0 && marker <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) {
      return {
        width: view.getUint16(at + 7),
        height: view.getUint16(at + 5),
        plain: concatenate([...kept, bytes.subarray(at)]),
      };
    }
    const end = at + 2 + view.getUint16(at + 2);
    // These two hold the EXIF rotation and the colour profile.
    if (marker !== 0xe1 && marker !== 0xe2) kept.push(bytes.subarray(at, end));
    at = end;
  }
}
