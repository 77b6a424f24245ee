import path from "node:path";
import { tilesetFiles } from "../core/tileset-file.ts";
import { isFields, type Source } from "../formats/source.ts";
import { isUrl, resolveReference } from "../core/location.ts";
import type { Shared } from "../io/shared.ts";
import { resolveOnDisk } from "./find-file.ts";

/** Makes the tileset in a file once, by whatever paths that file is reached. */
export async function shareTileset<T extends object>(
  file: Source,
  make: () => Promise<T>,
  shared: Shared,
): Promise<T> {
  const location = file.file;
  const identity = isUrl(location) ? location : await identify(file);
  const tileset = await shared.get(`tileset\n${identity}`, make);
  if (!tilesetFiles.has(tileset)) tilesetFiles.set(tileset, { identity, spellings: new Set() });
  tilesetFiles.get(tileset)!.spellings.add(location);
  return tileset;
}

/** The paths in a file start from where it was reached, so a link in another folder may give it other pictures. */
async function identify(file: Source): Promise<string> {
  const real = await resolve(file.file);
  const image = firstImageOf(file);
  if (real === file.file || image === undefined || isUrl(image) || /^[/\\]/.test(image)) return real;
  const [here, there] = await Promise.all(
    [file.file, real].map((base) => resolve(resolveReference(image, base)[0]!)),
  );
  return here === there ? real : `${real}\n${here}`;
}

function firstImageOf(tileset: Source): string | undefined {
  const tiles = tileset.get("tiles");
  const holders: unknown[] = [tileset.value, ...(tiles instanceof Object ? Object.values(tiles) : [])];
  return holders.map((holder) => isFields(holder) && holder.image).find((image) => typeof image === "string");
}

async function resolve(location: string): Promise<string> {
  return (await resolveOnDisk(location).catch(() => location)).replaceAll(path.sep, "/");
}
