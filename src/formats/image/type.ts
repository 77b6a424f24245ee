/** How each kind of image starts that every platform decodes, by the name that its media type gives it. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8/, gif: /^GIF8/, bmp: /^BM/, webp: /^[^]{8}WEBP/ };

/** A kind of image that every platform decodes. */
export type ImageType = keyof typeof SIGNATURES;

/** The kind of an image file, by its first 12 bytes. Undefined for any other file. */
export function imageTypeOf(bytes: Uint8Array): ImageType | undefined {
  return (Object.keys(SIGNATURES) as ImageType[]).find((type) => SIGNATURES[type].test(ascii(bytes, 0, 12)));
}

/** Some bytes of a file as text. */
export function ascii(bytes: Uint8Array, at: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}
