import { parseColor } from "../../../core/color.ts";
import { quote } from "../../../core/errors.ts";
import type { MapImage } from "../../../core/image.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import type { Tileset } from "../../../core/tileset.ts";
import { encodeBase64 } from "../../../core/base64.ts";
import { AS_READ, type Fields, isFields } from "../../source.ts";
import type { WriteContext } from "../../write-context.ts";
import { hexOf } from "../any-color.ts";
import { asRead } from "./as-read.ts";
import type { RecutIds } from "../recut-ids.ts";

/** What a description in the shape of Tiled's JSON is made for. They differ in which defaults they spell out. */
export type Dialect = "xml" | "json" | "binary";

/** What the parts of one file share while it is described. Keys are made in the order of Tiled's XML attributes. */
export class Writing {
  readonly context: WriteContext;
  readonly dialect: Dialect;
  /** The version of Tiled's format, times 100: 1.10 is 110. */
  readonly version: number;
  /** The tileset being described, against whose file the paths in its properties count. */
  readonly tileset: Tileset | undefined;
  /** The map being described, unless this is a tileset's or a template's own file. */
  readonly map: TileMap | undefined;
  /** The numbers that the map's tiles have in the file, if they are not its own. */
  readonly recutIds: RecutIds | undefined;

  constructor(context: WriteContext, dialect: Dialect, version: number) {
    this.context = context;
    this.dialect = dialect;
    this.version = version;
  }

  /** The same, for a part of the file. */
  within(part: Partial<Pick<Writing, "tileset" | "map" | "recutIds">>): Writing {
    return Object.assign(new Writing(this.context, this.dialect, this.version), this, part);
  }

  /** A number that a file can hold. */
  finite(value: number, what: string): number {
    if (Number.isFinite(value)) return value;
    this.context.lose(`the ${what} ${value}`);
    return 0;
  }

  /** A value that only JSON spells out when it is the default. */
  inJson<T>(value: T, fallback: T): T | undefined {
    return this.dialect === "json" ? value : unless(value, fallback);
  }

  /** A value that XML and JSON always spell out. */
  inText<T>(value: T, fallback: T): T | undefined {
    return this.dialect === "binary" ? unless(value, fallback) : value;
  }

  /** The class of an object or tile. Tiled 1.9 alone calls it `class`. */
  className(name: string | undefined): Fields {
    return { [this.version === 109 ? "class" : "type"]: name };
  }

  /** A CSS colour as Tiled writes it, with alpha first. */
  color(css: string | undefined, withAlpha = false): string | undefined {
    if (!css) return undefined;
    let channels: number[];
    try {
      channels = parseColor(css).map((part) => Math.round(part * 255));
    } catch {
      this.context.lose(`the colour ${quote(css)}, which is not of the form "#rrggbb"`);
      return undefined;
    }
    const alpha = channels.pop()!;
    return hexOf(withAlpha || alpha !== 255 ? [alpha, ...channels] : channels);
  }

  /** The keys with which a tileset, tile or image layer describes its image. */
  image(image: MapImage | undefined): Fields {
    const stored = image && this.context.image(image);
    if (!stored) return {};
    const stated = this.dialect === "binary" ? undefined : image.stated;
    // Other readers need the size of a tile's image. Tiled has not always stated that of an image layer.
    const actual = this.tileset || !stated ? image : undefined;
    return {
      image: typeof stored === "string" ? stored : undefined,
      imagedata: typeof stored === "string" ? undefined : encodeBase64(stored),
      transparentcolor: this.color(image.transparentColor),
      imagewidth: stated?.width || actual?.width || undefined,
      imageheight: stated?.height || actual?.height || undefined,
    };
  }

  /** Adds to a description the keys that were read beside it and that we have no meaning for, and the kept values. */
  carry(
    fields: Fields,
    retained: Fields | undefined,
    known: { readonly entries: object },
    ...handled: string[]
  ): Fields {
    if (!retained) return fields;
    const entries = Object.entries(retained).filter(([key]) => !handled.includes(key));
    const unknown = entries.filter(([key]) => {
      if (key.startsWith(AS_READ)) return false;
      if (!Object.hasOwn(known.entries, key) && !Object.hasOwn(fields, key)) return true;
      this.context.lose(`the unknown key ${quote(key)}, which has a meaning of its own there`);
      return false;
    });
    return { ...fields, ...Object.fromEntries([...asRead(fields, entries, this.dialect), ...unknown]) };
  }
}

/** A value, or undefined if it is the default. */
export function unless<T>(value: T, fallback: T): T | undefined {
  return value === fallback ? undefined : value;
}

/** A list, or undefined if it is empty. */
export function ifAny<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** A retained value as a number, since XML gives every value as text. */
export function numberIn(retained: Fields | undefined, key: string): number | undefined {
  const value = retained?.[key];
  return (typeof value === "number" || typeof value === "string") && Number.isFinite(Number(value))
    ? Number(value)
    : undefined;
}

/** What was retained of a part, such as a tileset's grid. */
export function partIn(retained: Fields | undefined, key: string): Fields | undefined {
  const part = retained?.[key];
  return isFields(part) ? part : undefined;
}

/** A version such as "1.10" as a number such as 110. */
export function versionNumber(version: unknown): number {
  const [major = 1, minor = 10] =
    typeof version === "string" || typeof version === "number" ? String(version).split(".").map(Number) : [];
  return major * 100 + minor || 110;
}
