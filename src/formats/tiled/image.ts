import type { ImageReference, MapImage } from "../../core/image.ts";
import { decodeBase64 } from "../../core/base64.ts";
import { integer, maybe, readElsewhere, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { readColorInto } from "./color.ts";

/** The keys with which a tileset, tile or image layer describes its image. */
export const IMAGE = schemaOf({
  image: maybe(text),
  imagedata: maybe(text),
  imagewidth: maybe(integer),
  imageheight: maybe(integer),
  ...readElsewhere("transparentcolor"),
});

/** Loads the image of a tileset, tile or image layer, if it has one. */
export async function readImage(owner: Source): Promise<MapImage | undefined> {
  const { image, imagedata, imagewidth: width, imageheight: height } = owner.parse(IMAGE);
  if (!image && !imagedata) return undefined;
  const embedded = image ? undefined : decodeBase64(imagedata!);
  if (!image && !embedded) throw owner.error("invalid", "The embedded image is not valid base64.");
  const reference: ImageReference = { source: image, embedded, width, height };
  const key = owner.at("transparentcolor");
  if (key.value) {
    // TMX leaves out the "#", and Tiled puts it before whatever is there, even a name.
    if (typeof key.value === "string" && (key.root.style?.xml || /^[\da-f]+$/i.test(key.value)))
      Object.assign(key, { value: key.value.replace(/^#?/, "#") });
    readColorInto(key, reference, "transparentColor");
    await key.root.pending;
  }
  return owner.context.image(reference, owner.at("image").place);
}
