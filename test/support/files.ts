import { loadMap } from "tilewright";
import { blocks, pngOf, WHITE } from "./canvas.ts";

/** A white PNG file. */
export const png = (width, height) => pngOf(blocks([[WHITE]], width, height));

/** A reader over files in memory: bytes, text, or values to give as JSON. */
export function readerOf(files) {
  return async (location) => {
    if (!Object.hasOwn(files, location)) throw Object.assign(new Error("no such file"), { code: "ENOENT" });
    const file = files[location];
    return file instanceof Uint8Array
      ? file
      : new TextEncoder().encode(typeof file === "string" ? file : JSON.stringify(file));
  };
}

/** Loads the first of some files, beside a 4x4 sheet named tiles.png. */
export async function load(files, options = {}) {
  const warnings = [];
  const read = readerOf({ "tiles.png": png(64, 64), ...files });
  const map = await loadMap(Object.keys(files)[0], {
    read,
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  return { map, warnings };
}

/** The error with which loading some files fails. */
export function failure(files, options) {
  return load(files, options).then(
    () => Promise.reject(new Error("The map loaded.")),
    (error) => error,
  );
}

export const TILESET =
  '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>';

/** A TMX file. Its body starts on line 3. */
export function tmx(body, attributes = {}) {
  const all = {
    orientation: "orthogonal",
    width: 2,
    height: 2,
    tilewidth: 16,
    tileheight: 16,
    ...attributes,
  };
  const text = Object.entries(all)
    .map(([name, value]) => `${name}="${value}"`)
    .join(" ");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${text}>\n${body}\n</map>\n`;
}

export const csvLayer = (cells, attributes = "") =>
  `<layer name="Ground" ${attributes}><data encoding="csv">${cells}</data></layer>`;

/** A Tiled JSON map. */
export function tmj(fields = {}) {
  const tilesets = [{ firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, image: "tiles.png" }];
  return {
    type: "map",
    orientation: "orthogonal",
    width: 2,
    height: 2,
    tilewidth: 16,
    tileheight: 16,
    tilesets,
    layers: [],
    ...fields,
  };
}

export const jsonLayer = (data, fields = {}) => ({
  type: "tilelayer",
  name: "Ground",
  width: 2,
  height: 2,
  data,
  ...fields,
});
