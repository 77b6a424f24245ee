import path from "node:path";
import { renderPng } from "tilewright/node";
import { loadSubject } from "./content.ts";
import type { BackEndName, OpenBackEnds } from "./picture-source.ts";

/** Starts some back ends. */
export async function openBackEnds(names: readonly BackEndName[], folder: string): Promise<OpenBackEnds> {
  const inBrowser = names.filter((name) => name !== "skia");
  // Every large picture sets off a full garbage collection, which Playwright and Vite would make far slower.
  const opened: OpenBackEnds =
    inBrowser.length > 0
      ? await (await import("./in-browser.ts")).openInBrowser(inBrowser, folder)
      : { sources: [], close: () => Promise.resolve() };
  if (names.includes("skia"))
    opened.sources.unshift({
      name: "skia",
      description: "Skia",
      draw: async (map, subject) => renderPng(await loadSubject(path.join(folder, map), subject)),
    });
  return opened;
}
