import names from "color-name";
import { quote } from "../../core/errors.ts";
import "../common-code.ts";
import type { Source } from "../source.ts";

/** A colour in any form that Tiled takes from Qt, as a CSS colour: an SVG name, or 1 to 4 hex digits a channel. */
export function anyColor(written: unknown): string | undefined {
  if (typeof written !== "string") return undefined;
  const name = written.toLowerCase().replace(/[ \t]/g, "");
  if (name === "transparent") return "#00000000";
  // CSS gained that name after Qt took the list.
  if (Object.hasOwn(names, name) && name !== "rebeccapurple") return hexOf(names[name as keyof typeof names]);
  if (/^#[\da-f]{8}$/i.test(written)) return `#${name.slice(3)}${name.slice(1, 3).replace("ff", "")}`;
  if (!/^#(?:[\da-f]{3}){1,4}$/i.test(written)) return undefined;
  const digits = (written.length - 1) / 3;
  const channel = (index: number): number => parseInt(written.slice(1 + index * digits).slice(0, digits), 16);
  return hexOf([0, 1, 2].map((index) => Math.round((channel(index) * 255) / (16 ** digits - 1))));
}

/** Reads a colour in any form. A value that is no colour gives a warning. */
export function readAnyColor(source: Source): string | undefined {
  const color = anyColor(source.value);
  if (source.value && !color)
    source.warn(
      "invalid",
      `${quote(source.value)} is not a colour, so it is ignored. Write it as "#RRGGBB" or "#AARRGGBB".`,
    );
  return color;
}

/** Channels from 0 to 255 as a hex colour, in the order given. */
export function hexOf(channels: readonly number[]): string {
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
