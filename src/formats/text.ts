import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer/sniffer";

/** Decodes a file that is not plain UTF-8: by its byte-order mark, else its XML declaration, else as Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  // An editor that saves in a code page leaves the declaration of UTF-8 as it was.
  return legacyHookDecode(bytes, getEncoding(bytes).replace("UTF-8", "windows-1252"));
}
