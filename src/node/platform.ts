import { readdir, realpath } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { TilewrightError } from "../core/errors.ts";
import { isUrl } from "../core/location.ts";
import type { Platform } from "../io/platform.ts";
import { isInside } from "./find-file.ts";
import { createNodeReader } from "./reader.ts";
import { shareTileset } from "./share-tileset.ts";
import { findSkia } from "./skia.ts";

/** Loading in Node: from disk, with images decoded by Skia. */
export const nodePlatform: Platform = {
  decodesAtOnce: true,

  absolute(location) {
    if (isUrl(location) && !/^file:/i.test(location)) return new URL(location).href;
    const resolved =
      location === ""
        ? process.cwd() + path.sep
        : path.resolve(isUrl(location) ? fileURLToPath(location) : location);
    return resolved.replaceAll(path.sep, "/");
  },

  createReader: createNodeReader,

  shareTileset,

  async decodeImage(bytes) {
    const skia = await findSkia();
    return skia?.loadImage(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  },

  async paintImage(width, height, paint) {
    const canvas = (await findSkia())?.createCanvas(width, height);
    if (canvas) paint(canvas.getContext("2d") as unknown as CanvasRenderingContext2D);
    return canvas;
  },

  async listBeside(file, root) {
    if (isUrl(file)) return undefined;
    const folder = file.replace(/[^/]*$/, "");
    await confineFolder(folder, root);
    const entries = await readdir(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isFile() || entry.isSymbolicLink()).map(({ name }) => name);
  },

  async findProject(map, root) {
    if (isUrl(map)) return undefined;
    const top = root === undefined ? path.parse(map).root : path.resolve(root);
    for (let folder = path.dirname(map); isInside(top, folder); folder = path.dirname(folder)) {
      const names = await readdir(folder).catch((): string[] => []);
      const name = names.toSorted().find((each) => each.toLowerCase().endsWith(".tiled-project"));
      if (name !== undefined) return nodePlatform.absolute(path.join(folder, name));
      if (folder === path.dirname(folder)) break;
    }
    return undefined;
  },
};

async function confineFolder(folder: string, root: string | undefined): Promise<void> {
  if (root === undefined) return;
  const real = (place: string): Promise<string> => realpath(place).catch(() => path.resolve(place));
  if (!isInside(await real(root), await real(folder)))
    throw new TilewrightError("forbidden", `it lies outside the root, ${path.resolve(root)}.`);
}
