import { realpath } from "node:fs/promises";
import { InvalidArgumentError } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { imagesOf } from "../core/map-images.ts";
import type { TileMap } from "../core/tile-map.ts";
import { isUrl } from "../core/location.ts";
import { writeAtomically } from "../node/atomic-write.ts";
import { findOnDisk } from "../node/find-file.ts";
import { showProgress } from "./terminal.ts";

/** Checks the name of a picture, which also keeps a slip of the hand from overwriting a map. */
export function pngName(file: string): string {
  if (/\.png$/i.test(file)) return file;
  throw new InvalidArgumentError("The picture is a PNG file, so its name must end in .png.");
}

/** Draws a picture of some maps, and writes it to a file. */
export async function writePicture(
  file: string,
  maps: readonly TileMap[],
  draw: () => Promise<Uint8Array>,
): Promise<void> {
  await checkNotAnInput(file, maps);
  showProgress("Drawing…");
  const png = await draw();
  showProgress(undefined);
  await writeAtomically(file, png);
}

/** A sheet often shares its map's name, and so is easily given as the output. */
async function checkNotAnInput(output: string, maps: readonly TileMap[]): Promise<void> {
  const target = await realpath(output).catch(() => undefined);
  if (target === undefined) return;
  for (const location of new Set(maps.flatMap(imagesOf).map((image) => image.location))) {
    const file = location && !isUrl(location) ? await findOnDisk(location) : undefined;
    if (file && (await realpath(file)) === target)
      throw new TilewrightError(
        "forbidden",
        "This is one of the map's own images. Give the picture another name.",
        { file: output },
      );
  }
}
