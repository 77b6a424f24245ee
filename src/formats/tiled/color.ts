import { quote } from "../../core/errors.ts";
import type { Source } from "../source.ts";

/** Reads one of Tiled's colours, which put alpha first, as a CSS colour. Only a colour key may be `bare` of its `#`. */
export function readColor(source: Source, bare = false): string | undefined {
  if (!source.value) return undefined;
  const match =
    typeof source.value === "string" &&
    /^#([\da-f]{2})?([\da-f]{6})$|^#([\da-f]{3})$/.exec(
      source.value.toLowerCase().replace(/^(?!#)/, bare ? "#" : ""),
    );
  if (match) {
    const [, alpha = "ff", rgb, short] = match;
    return `#${rgb ?? short!.replace(/./g, "$&$&")}${alpha === "ff" ? "" : alpha}`;
  }
  source.warn(
    "invalid",
    `${quote(source.value)} is not a colour, so it is ignored. Write it as "#RRGGBB" or "#AARRGGBB".`,
  );
  return undefined;
}
