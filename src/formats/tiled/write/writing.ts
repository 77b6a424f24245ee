import { parseColor } from "../../../core/color.ts";
import { quote } from "../../../core/errors.ts";
import type { MapImage } from "../../../core/image.ts";
import type { Tileset } from "../../../core/tileset.ts";
import { encodeBase64 } from "../../base64.ts";
import type { Fields } from "../../source.ts";
import type { WriteContext } from "../../write-context.ts";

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

  constructor(context: WriteContext, dialect: Dialect, version: number, tileset?: Tileset) {
    this.context = context;
    this.dialect = dialect;
    this.version = version;
    this.tileset = tileset;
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
    let channels: string[];
    try {
      channels = parseColor(css).map((part) =>
        Math.round(part * 255)
          .toString(16)
          .padStart(2, "0"),
      );
    } catch {
      this.context.lose(`the colour ${quote(css)}, which is not of the form "#rrggbb"`);
      return undefined;
    }
    const alpha = channels.pop()!;
    return `#${withAlpha || alpha !== "ff" ? alpha : ""}${channels.join("")}`;
  }

  /** The keys with which a tileset, tile or image layer describes its image. */
  image(image: MapImage | undefined): Fields {
    const stored = image && this.context.image(image);
    if (!stored) return {};
    // Tiled offers to mend a map whose sheet is no longer the size that is stated, so that size stays.
    const { width, height } = (this.dialect !== "binary" && image.stated) || image;
    return {
      image: typeof stored === "string" ? stored : undefined,
      imagedata: typeof stored === "string" ? undefined : encodeBase64(stored),
      transparentcolor: this.color(image.transparentColor),
      imagewidth: width || undefined,
      imageheight: height || undefined,
    };
  }

  /** Adds to a description the keys that were read beside it and that we have no meaning for. */
  carry(
    fields: Fields,
    retained: Fields | undefined,
    known: { readonly entries: object },
    ...handled: string[]
  ): Fields {
    if (!retained) return fields;
    const unknown = Object.entries(retained).filter(([key]) => {
      if (handled.includes(key)) return false;
      if (!Object.hasOwn(known.entries, key) && !Object.hasOwn(fields, key)) return true;
      this.context.lose(`the unknown key ${quote(key)}, which has a meaning of its own there`);
      return false;
    });
    return { ...fields, ...Object.fromEntries(unknown) };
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

/** A version such as "1.10" as a number such as 110. */
export function versionNumber(version: unknown): number {
  const [major = 1, minor = 10] =
    typeof version === "string" || typeof version === "number" ? String(version).split(".").map(Number) : [];
  return major * 100 + minor || 110;
}
