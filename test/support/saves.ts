import { readFileSync } from "node:fs";
import { loadMap, saveMap } from "tilewright";

export const QUIET = { onWarning() {} };

/** Saves a map in each format in turn, each time from the one before. Gives the last one's map and text. */
export async function saveThrough(map, at, ...formats) {
  let file;
  for (const [step, format] of formats.entries()) {
    file = at(`step${step}.${format}`);
    await saveMap(map, file, QUIET);
    map = await loadMap(file, QUIET);
  }
  return { map, file, text: readFileSync(file, "utf8") };
}
