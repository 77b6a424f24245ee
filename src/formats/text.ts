import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer/sniffer";

/** Decodes a file that is not plain UTF-8: by its byte-order mark, else its XML declaration, else as UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  // The library knows UTF-16 with no mark only in XML.
  const defaultEncoding = ["utf-16be", "utf-16le"][bytes.subarray(0, 2).indexOf(0)] ?? "windows-1252";
  // An editor that saves in a code page leaves the declaration of UTF-8 as it was.
  return legacyHookDecode(bytes, getEncoding(bytes, { defaultEncoding }).replace("UTF-8", "windows-1252"));
}
