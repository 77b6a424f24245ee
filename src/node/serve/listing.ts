import { open, readdir } from "node:fs/promises";
import path from "node:path";
import { type Content, contentOf, contentsByName, isAmbiguous } from "./content.ts";
import { mayBeDamagedMap } from "./damaged-map.ts";

/** The files of a folder that an editor offers, as paths from it with forward slashes. */
export type Listing = Record<Exclude<Content, "template">, string[]>;

/** Hears of a file that is not listed, and yet may be a map that is damaged. */
export type DoubtListener = (name: string) => void;

/** So that a slip, such as the home folder, still gives a page. */
const MOST_ENTRIES = 20_000;
/** Of a file whose name does not tell its kind, this much of each end is looked at. */
const PEEK_BYTES = 16_384;

/** Lists a folder and those in it, nearest first. Hidden folders, `node_modules` and symbolic links are left out. */
export async function listFolder(
  folder: string,
  mostEntries = MOST_ENTRIES,
  onDoubt?: DoubtListener,
): Promise<Listing> {
  const listing: Listing = { map: [], tileset: [], image: [], project: [] };
  const folders = [""];
  let seen = 0;
  for (const prefix of folders) {
    const entries = await readdir(path.join(folder, prefix), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      const name = prefix + entry.name;
      if (seen++ === mostEntries) return listing;
      if (entry.name.startsWith(".") || entry.name === "node_modules" || /\.ldtkl$/i.test(name)) continue;
      if (entry.isDirectory()) folders.push(`${name}/`);
      if (!entry.isFile()) continue;
      const kind = /\.tiled-project$/i.test(name)
        ? "project"
        : isAmbiguous(name)
          ? await peek(folder, name, onDoubt).catch(() => undefined)
          : contentsByName(name)[0];
      if (kind && kind !== "template") listing[kind].push(name);
    }
  }
  return listing;
}

async function peek(
  folder: string,
  name: string,
  onDoubt: DoubtListener | undefined,
): Promise<Content | undefined> {
  const handle = await open(path.join(folder, name));
  try {
    const { size } = await handle.stat();
    const bytes = new Uint8Array(Math.min(size, 2 * PEEK_BYTES));
    const head = Math.min(size, PEEK_BYTES);
    await handle.read(bytes, 0, head, 0);
    await handle.read(bytes, head, bytes.length - head, size - (bytes.length - head));
    const kind = contentOf(bytes);
    if (!kind && onDoubt && /\.(?:jsonc?|xml)$/i.test(name) && mayBeDamagedMap(bytes)) onDoubt(name);
    return kind && contentsByName(name).includes(kind) ? kind : undefined;
  } finally {
    await handle.close();
  }
}
