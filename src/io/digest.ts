import type { Digest } from "../core/retained.ts";

/** The digest of a file's bytes or text; undefined on a page that is not secure, which has no hashing. */
export async function digestOf(content: Uint8Array | string): Digest {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const hash = await crypto.subtle?.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return hash && new Uint32Array(hash).join();
}

/** The digest of parsed JSON, whatever its layout was; undefined if it is nested too deep to be written out. */
export async function digestOfJson(value: unknown): Digest {
  try {
    return await digestOf(JSON.stringify(value));
  } catch {
    return undefined;
  }
}
