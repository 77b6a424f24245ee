import type { Region } from "../core/geometry.ts";
import type { FileStyle } from "../core/retained.ts";
import type { MapFormat, TileMap } from "../core/tile-map.ts";
import { writeTwmap } from "./binary/write.ts";
import { writeLayeredMap } from "./layered/write.ts";
import { writeTiledMap } from "./tiled/write/index.ts";
import type { WriteContext } from "./write-context.ts";

/** How a file is to be laid out, and how much of the map it is to hold. A format heeds what applies to it. */
interface PrintOptions {
  readonly style: FileStyle;
  readonly region: Region | undefined;
}

type MapPrinter = (
  map: TileMap,
  context: WriteContext,
  options: PrintOptions,
) => string | Uint8Array | undefined;

const printTiled: MapPrinter = (map, context, { style }) => {
  const [before = "", after = ""] = style.wrapper ?? [];
  return before + writeTiledMap(map, style, context) + after;
};

/** What makes a file of each format. They are apart from `MAP_FORMATS`, which code that never saves reads too. */
export const MAP_PRINTERS: Readonly<Record<MapFormat, MapPrinter>> = {
  tmx: printTiled,
  tmj: printTiled,
  layered: writeLayeredMap,
  twmap: (map, context, { region }) => writeTwmap(map, context, region),
};
