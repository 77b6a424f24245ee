import { open, readdir } from "node:fs/promises";
import path from "node:path";
import type { FileKind } from "../../formats/kind/by-name.ts";
import { END_BYTES, kindInFolder } from "../../formats/kind/identify-file.ts";

/** The files of a folder that an editor offers, as paths from it with forward slashes. */
export type FolderListing = Record<FileKind, string[]>;

/** Hears of a file that is not listed, and yet may be a map that is damaged. */
export type DoubtListener = (name: string) => void;

/** So that a slip, such as the home folder, still gives a page. */
const MOST_ENTRIES = 20_000;

/** Lists a folder and those in it, nearest first. Hidden folders, `node_modules` and symbolic links are left out. */
export async function listFolder(
  folder: string,
  mostEntries = MOST_ENTRIES,
  onDoubt?: DoubtListener,
): Promise<FolderListing> {
  const listing: FolderListing = { map: [], tileset: [], template: [], image: [], project: [] };
  const folders = [""];
  let seen = 0;
  for (const prefix of folders) {
    const entries = await readdir(path.join(folder, prefix), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      const name = prefix + entry.name;
      if (seen++ === mostEntries) return listing;
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(`${name}/`);
      if (!entry.isFile()) continue;
      const kind = await kindInFolder(name, () => readEnds(path.join(folder, name))).catch(() => undefined);
      if (kind === "doubtful-map") onDoubt?.(name);
      else if (kind) listing[kind].push(name);
    }
  }
  return listing;
}

async function readEnds(file: string): Promise<Uint8Array> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const bytes = new Uint8Array(Math.min(size, 2 * END_BYTES));
    const head = Math.min(size, END_BYTES);
    await handle.read(bytes, 0, head, 0);
    await handle.read(bytes, head, bytes.length - head, size - (bytes.length - head));
    return bytes;
  } finally {
    await handle.close();
  }
}
