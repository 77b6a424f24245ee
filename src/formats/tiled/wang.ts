import { findClass } from "../../core/custom-types.ts";
import { Properties } from "../../core/properties.ts";
import { retain } from "../../core/retained.ts";
import type { WangColor, WangSet } from "../../core/wang.ts";
import { count, integer, maybe, number, readElsewhere, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { readColorInto } from "./color.ts";
import type { TiledReading } from "./reading.ts";
import { readOwnProperties } from "./properties.ts";
import "../common-code.ts";

const ENTRY = schemaOf({
  name: maybe(text),
  class: maybe(text),
  tile: maybe(integer),
  probability: maybe(number),
});

/** The keys of a Wang set, and of one of its colours. */
export const WANG = schemaOf({
  ...ENTRY.entries,
  ...readElsewhere(
    "type",
    "color",
    "colors",
    "edgecolors",
    "cornercolors",
    "wangtiles",
    "properties",
    "propertytypes",
  ),
});

/** Reads a tileset's Wang sets. The terrains of files before Tiled 1.5 become one more, as they do in Tiled. */
export function readWangSets(
  tileset: Source,
  tiles: ReadonlyMap<number, Source>,
  reading: TiledReading,
): WangSet[] {
  const sets = tileset
    .at("wangsets")
    .items()
    .map((source) => readWangSet(source, reading));
  const colors = tileset
    .at("terrains")
    .items()
    .map((source) => readWangColor(source, reading));
  if (colors.length === 0) return sets;

  const marks = new Map<number, number[]>();
  for (const [id, tile] of tiles) {
    const corners = numbersOf(tile.at("terrain")).map((terrain) => (colors[terrain] ? terrain + 1 : 0));
    if (corners.length !== 4 || !corners.some(Boolean)) continue;
    const [topLeft = 0, topRight = 0, bottomLeft = 0, bottomRight = 0] = corners;
    marks.set(id, [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft]);
  }
  return [
    {
      name: "Terrains",
      className: "",
      type: "corner",
      tile: -1,
      colors,
      tiles: marks,
      properties: new Properties(),
    },
    ...sets,
  ];
}

function readWangSet(source: Source, reading: TiledReading): WangSet {
  const colorsUnder = (key: string): WangColor[] =>
    source
      .at(key)
      .items()
      .map((color) => readWangColor(color, reading));
  // Before Tiled 1.5, edges and corners had a list of colours each.
  const edges = colorsUnder("edgecolors");
  const corners = colorsUnder("cornercolors");
  const colors = [...edges, ...corners, ...colorsUnder("colors")];
  const oldType =
    edges.length === 0
      ? corners.length === 0
        ? undefined
        : "corner"
      : corners.length === 0
        ? "edge"
        : undefined;

  const tiles = new Map<number, number[]>();
  for (const tile of source.at("wangtiles").items()) {
    const wangId = tile.at("wangid");
    const marks = readMarks(wangId).map((mark, index) =>
      mark > 0 && index % 2 === 1 ? mark + edges.length : mark,
    );
    if (marks.length !== 8 || !marks.every((mark) => mark >= 0 && mark <= colors.length)) {
      throw wangId.mismatch(`8 numbers from 0 to ${colors.length}, the number of colours`);
    }
    tiles.set(tile.at("tileid").parse(count), marks);
  }
  const type = oldType ?? source.choice("type", ["corner", "edge", "mixed"]) ?? "mixed";
  const set = { ...readEntry(source, "wangset", reading), type, colors, tiles };
  // An edit makes a new set or colour, which has the same properties.
  retain(set.properties, source.unread(WANG));
  return set;
}

function readWangColor(source: Source, reading: TiledReading): WangColor {
  const { probability = 1 } = source.parse(ENTRY);
  const color: WangColor = { ...readEntry(source, "wangcolor", reading), color: undefined, probability };
  readColorInto(source.at("color"), color, "color");
  retain(color.properties, source.unread(WANG));
  return color;
}

function readEntry(
  source: Source,
  use: string,
  reading: TiledReading,
): Pick<WangSet, "name" | "className" | "tile" | "properties"> {
  const { name = "", class: className = "", tile = -1 } = source.parse(ENTRY);
  const properties = new Properties({
    propertyDefaults: () => [findClass(reading.customTypes, className, use)?.members],
  });
  readOwnProperties(source, properties, reading.classes);
  return { name, className, tile, properties };
}

function readMarks(source: Source): number[] {
  const { value } = source;
  if (typeof value !== "string" || value.includes(",")) return numbersOf(source);
  // Old XML packs a mark into each hexadecimal digit, last digit first.
  const packed = parseInt(value, 16);
  return Number.isNaN(packed) ? [] : Array.from({ length: 8 }, (_, index) => (packed >>> (index * 4)) & 15);
}

/** A list of numbers, or the same between commas, where a blank means -1. */
function numbersOf(source: Source): number[] {
  if (typeof source.value !== "string") return source.items().map((item) => item.parse(integer));
  return source.value.split(",").map((entry) => (entry.trim() === "" ? -1 : Number(entry)));
}
