/** Whether a file starts as one of Aseprite's does. */
export function isAseprite(bytes: Uint8Array): boolean {
  return bytes[4] === 0xe0 && bytes[5] === 0xa5;
}
