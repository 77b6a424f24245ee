import { isImageName, type Listing } from "./workspace.ts";

/** What a file is, by its name or, where that leaves it open, by how it starts. */
export async function kindOf(
  path: string,
  get: () => Promise<File | undefined>,
): Promise<keyof Listing | undefined> {
  if (isImageName(path)) return "image";
  if (/\.(?:tmx|tmj|twmap|ldtk|world)$/i.test(path)) return "map";
  if (/\.tiled-project$/i.test(path)) return "project";
  const head = /\.(?:jsonc?|js|xml|tsx|tsj)$/i.test(path)
    ? ((await (await get())?.slice(0, 16_384).text()) ?? "")
    : "";
  if (/\.js$/i.test(path)) return /^\(function\(name,data\)\{/m.test(head) ? "map" : undefined;
  if (/<map\s|"(?:layers|tilesetSrc|jsonVersion)"\s*:/.test(head)) return "map";
  return /<tileset\s|"(?:tilewidth|imagewidth)"\s*:/.test(head) ? "tileset" : undefined;
}
