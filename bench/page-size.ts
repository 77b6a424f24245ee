import { measureDownload } from "../tools/page-size/measure.ts";
import type { Suite } from "./suite.ts";

/** What a page downloads of ours to load Tiled JSON and draw it with WebGL2. */
export const pageSize: Suite = async () => {
  const { bytes, files } = await measureDownload();
  return {
    rows: [{ bytes, files }],
    table: [
      ["Scripts", "Bytes, gzipped"],
      [String(files), String(bytes)],
    ],
    faults: [],
    scores: [{ measure: "Kilobytes that a page downloads", value: bytes / 1000, atMost: 55 }],
  };
};
