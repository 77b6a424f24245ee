// A map as an image. Where a file is no image, Tiled reads it as a map and draws that.

import { type Place, quote, TilewrightError } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import { overLimit } from "../core/limits.ts";
import { imagesOf } from "../core/map-images.ts";
import type { TileMap } from "../core/tile-map.ts";
import { isTwmap } from "../formats/binary/signature.ts";
import type { DrawnImage } from "../formats/image/header.ts";
import { Source } from "../formats/source.ts";
import { mapFrame } from "../grid/map-frame.ts";
import { Renderer2D } from "../render/canvas/renderer.ts";
import type { File } from "./files.ts";
import type { Loading } from "./loading.ts";
import { showLocation } from "../core/location.ts";
import type { readMap } from "./read-map.ts";
import "../formats/common-code.ts";

/** What it needs of the loader. Imports would make a bundler split that code, at a cost to every page. */
interface PictureLoader {
  readonly read: typeof readMap;
  /** Checks a picture's size, and draws it if images are decoded. */
  readonly draw: (image: DrawnImage) => Promise<MapImage>;
}

/** Where a load stands among the maps that are drawn for one another. */
interface Nesting {
  /** The locations of the maps that wait for it, the outermost first. */
  readonly chain: readonly string[];
  /** What all of them have in common: each map is drawn once, and their pixels count together. */
  readonly all: { readonly pictures: Map<string, Promise<MapImage | undefined>>; pixels: number };
  /** A load draws its maps one by one. So all that are under way are in the chain, and no two can wait for each other. */
  turn: Promise<unknown>;
}

const nestings = new WeakMap<Loading, Nesting>();

/** The picture of the map in a file, or undefined if the file is no map. Errors name the place in the file that is at fault. */
export async function pictureOfMap(
  file: File,
  from: Place,
  loading: Loading,
  loader: PictureLoader,
): Promise<MapImage | undefined> {
  const { bytes, location } = file;
  if (!mayBeMap(bytes)) return undefined;
  const nesting: Nesting = nestings.get(loading) ?? {
    chain: [],
    all: { pictures: new Map(), pixels: 0 },
    turn: Promise.resolve(),
  };
  nestings.set(loading, nesting);
  const { chain, all } = nesting;
  const { limits } = loading.files;
  const attempt = `Can't draw the map ${quote(showLocation(location))}`;
  if (chain.includes(location))
    throw new TilewrightError("cycle", `${attempt}: it is an image within itself.`, from);
  if (chain.length >= limits.depth)
    throw new TilewrightError(
      "limit",
      `${attempt}: its depth in other maps is ${overLimit(limits, "depth")}`,
      from,
    );

  const draw = async (): Promise<MapImage | undefined> => {
    const inner = loading.within(location);
    nestings.set(inner, { chain: [...chain, location], all, turn: Promise.resolve() });
    // As a layer, so that maps with none count too.
    inner.context.spend("layers", 1, new Source(undefined, inner.file, inner.context));
    const map = await loader.read(bytes, inner.file, inner, {}).catch((error: unknown) => {
      if (error instanceof TilewrightError && error.code === "unknown-format") return undefined;
      throw error;
    });
    if (!map) return undefined;
    const image = toDrawnImage(map);
    const pixels = image.width * image.height;
    if (pixels === 0) throw new TilewrightError("bad-image", `${attempt}: its picture is empty.`, from);
    // A side that is too long has a message of its own.
    if (
      Math.max(image.width, image.height) <= limits.imageSide &&
      (all.pixels += pixels) > limits.picturePixels
    ) {
      const reason = `the pixel count of the maps that serve as images is ${overLimit(limits, "picturePixels")}`;
      throw new TilewrightError("limit", `${attempt}: ${reason}`, from);
    }
    return loader.draw(image);
  };
  const picture = nesting.turn.then(() => {
    if (!all.pictures.has(location)) all.pictures.set(location, draw());
    return all.pictures.get(location);
  });
  nesting.turn = picture.catch(() => undefined);
  return picture;
}

function mayBeMap(bytes: Uint8Array): boolean {
  // Only ASCII is kept, which drops a byte-order mark and the zeros of UTF-16.
  const start = String.fromCharCode(...bytes.subarray(0, 4096).filter((byte) => byte > 0 && byte < 128));
  return isTwmap(bytes) || /^\s*[{/(]|<map\s/.test(start);
}

function toDrawnImage(map: TileMap): DrawnImage {
  const frame = mapFrame(map);
  const [width, height] = [Math.ceil(frame.width), Math.ceil(frame.height)];
  return {
    width,
    height,
    drawnFrom: "map",
    failure: imagesOf(map).find(({ failure }) => failure)?.failure,
    paint(context) {
      // Tiled shows an animated tile here as itself, and not as its first frame.
      for (const { tileset } of map.tilesets)
        for (const tile of tileset.tiles.values()) Object.assign(tile, { animation: undefined });
      context.fillStyle = map.backgroundColor ?? "transparent";
      context.fillRect(0, 0, width, height);
      const renderer = new Renderer2D(context, {}, true);
      renderer.drawMap(map, { time: 0 });
      renderer.destroy();
    },
  };
}
