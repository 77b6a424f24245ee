import { badArgument, checkKeys, quote, TilewrightError } from "../core/errors.ts";
import type { SpriteSheet } from "../core/sprite-sheet.ts";
import { parseDocument } from "../formats/document.ts";
import { Source } from "../formats/source.ts";
import { readSpriteSheet } from "../formats/sprite-sheet/read.ts";
import { isLocation, Loading } from "./loading.ts";
import { IMAGE_OPTIONS } from "./option-names.ts";
import type { LoadImageOptions, LoadOptions } from "./options.ts";
import type { Platform } from "./platform.ts";

const OWN_OPTIONS = ["location", "images", "decodeImages", "onProgress", "onWarning"] as const;

/** How to load a sprite sheet. Each option means what it does for a map. */
export type LoadSpriteSheetOptions = LoadImageOptions & Pick<LoadOptions, (typeof OWN_OPTIONS)[number]>;

/** `loadSpriteSheet`, on a given platform. */
export async function loadSpriteSheetOn(
  platform: Platform,
  source: string | URL | object,
  options: LoadSpriteSheetOptions,
): Promise<SpriteSheet> {
  checkKeys("loadSpriteSheet", options, [...IMAGE_OPTIONS, ...OWN_OPTIONS]);
  const location = isLocation(source) ? source : undefined;
  if (!location && Object.prototype.toString.call(source) !== "[object Object]")
    throw badArgument(`loadSpriteSheet takes a URL, a path or parsed JSON, not ${quote(source)}.`);
  const { files, base, file, context } = new Loading(
    platform,
    location ?? options.location ?? "(sprite sheet)",
    options,
  );
  if (location && /\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(String(location).split(/[?#]/)[0]!))
    throw new TilewrightError(
      "unknown-format",
      "This is a picture. Give loadSpriteSheet the sheet's JSON file, which names its picture. For a picture alone, use loadImage.",
      { file },
    );
  return files.run(async () =>
    readSpriteSheet(
      location
        ? await parseDocument((await files.named(base, "sprite sheet")).bytes, file, context)
        : new Source(source, file, context),
    ),
  );
}
