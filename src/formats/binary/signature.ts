/** The first bytes of every `.twmap`. The first is not text, so that tools take the file for binary. */
export const MAGIC = [0x89, 0x54, 0x57, 0x4d] as const;

/** Whether a file starts as a `.twmap` does, as far as it goes. */
export function isTwmap(bytes: Uint8Array): boolean {
  return bytes.length > 0 && bytes.subarray(0, MAGIC.length).every((byte, at) => byte === MAGIC[at]);
}
