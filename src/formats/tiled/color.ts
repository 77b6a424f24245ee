import { quote } from "../../core/errors.ts";
import type { Source } from "../source.ts";

/** Reads one of Tiled's colours, which put alpha first and may lack the `#`, as a CSS colour. */
export function readColor(source: Source): string | undefined {
  if (!source.value) return undefined;
  const match =
    typeof source.value === "string" &&
    /^#?([\da-f]{2})?([\da-f]{6})$|^#([\da-f]{3})$/.exec(source.value.toLowerCase());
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
