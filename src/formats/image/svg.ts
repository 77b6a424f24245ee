import type { ImageFile } from "./header.ts";

/** Measures an SVG file, or returns undefined for any other. One with only a `viewBox` is given that size, as decoders need one. */
export function inspectSvg(bytes: Uint8Array): ImageFile | undefined {
  if (!/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) return undefined;
  const text = new TextDecoder().decode(bytes);
  const tag = /<svg[\s>][^>]*/.exec(text);
  if (!tag || /<html/i.test(text.slice(0, tag.index))) return undefined;

  const attribute = (name: string): string => new RegExp(`\\s${name}=["']([^"']*)`).exec(tag[0])?.[1] ?? "";
  const [width = 0, height = 0] = ["width", "height"]
    .map(attribute)
    .map((side) => (side.endsWith("%") ? 0 : parseFloat(side) || 0));
  if (width > 0 && height > 0) return { width, height, plain: bytes };

  const [, , boxWidth = 0, boxHeight = 0] = attribute("viewBox")
    .trim()
    .split(/[\s,]+/)
    .map((side) => Math.ceil(Number(side)));
  if (!(boxWidth > 0 && boxHeight > 0))
    throw new Error("the SVG has neither a width and height nor a viewBox");
  const sized = `<svg width="${boxWidth}" height="${boxHeight}"${tag[0].slice(4).replace(/\s(?:width|height)=(["']).*?\1/g, "")}`;
  const plain = new TextEncoder().encode(
    text.slice(0, tag.index) + sized + text.slice(tag.index + tag[0].length),
  );
  return { width: boxWidth, height: boxHeight, plain };
}
