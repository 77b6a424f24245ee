import { quote } from "../../core/errors.ts";
import { type SheetFrame, SpriteSheet } from "../../core/sprite-sheet.ts";
import { text } from "../scalars.ts";
import { where } from "../schema.ts";
import type { Source } from "../source.ts";
import { animationsByName, readAnimations, readTags } from "./animations.ts";
import { applySlicePivots, type NamedFrame, readFrames } from "./frames.ts";

/** Reads the JSON that Aseprite or TexturePacker exports, with the images and the other packs that it names. */
export async function readSpriteSheet(source: Source): Promise<SpriteSheet> {
  const meta = source.at("meta");
  // Each pack lists all the others, so the first one's list is enough.
  const others = await Promise.all(
    meta.at("related_multi_packs").map((pack) => source.context.document(pathIn(pack), pack.place, "pack")),
  );
  const packs = [source, ...new Set(others.filter(({ file }) => file !== source.file))];
  const named = (await Promise.all(packs.map(readPack))).flat();
  if (named.length === 0) throw source.error("invalid", "The sprite sheet has no frames.");
  applySlicePivots(meta.at("slices"), named);

  const frames = new Map<string, SheetFrame>();
  for (const { name, frame } of named) if (!frames.has(name)) frames.set(name, frame);
  const listed = new Map([
    ...readTags(meta.at("frameTags"), named),
    ...packs.flatMap((pack) => readAnimations(pack.at("animations"), frames)),
  ]);
  // Tags go by position, so only they can do with frames that share a name.
  const hidden = named.find(({ name, frame }) => frames.get(name) !== frame);
  if (hidden && meta.at("frameTags").items().length === 0)
    hidden.at.warn("invalid", `An earlier frame is named ${quote(hidden.name)} too, so show() gives that.`);
  return new SpriteSheet(source.file, frames, listed.size > 0 ? listed : animationsByName(named));
}

async function readPack(pack: Source): Promise<NamedFrame[]> {
  if (!pack.at("frames").absent) return readPage(pack.at("frames"), pack.at("meta").at("image"));
  if (pack.at("textures").absent) {
    throw pack.error(
      "unknown-format",
      'This has no "frames" or "textures", so it is not a sprite sheet from Aseprite or TexturePacker.',
    );
  }
  const pages = pack.at("textures").map((page) => readPage(page.at("frames"), page.at("image")));
  return (await Promise.all(pages)).flat();
}

async function readPage(frames: Source, image: Source): Promise<NamedFrame[]> {
  if (frames.absent) throw frames.mismatch("a list");
  return readFrames(frames, await image.context.image({ source: pathIn(image) }, image.place));
}

function pathIn(source: Source): string {
  return source.parse(where(text, "a path", (path) => path !== ""));
}
