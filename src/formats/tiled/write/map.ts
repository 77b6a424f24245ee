import { traitsOf } from "../../../core/map-formats.ts";
import { retainedOf } from "../../../core/retained.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import { tileUse } from "../../../core/tile-use.ts";
import type { Tileset } from "../../../core/tileset.ts";
import { type MapTileset, ownerOf } from "../../../core/tileset-list.ts";
import type { Fields } from "../../source.ts";
import { MAP_ADDITIONS } from "../additions.ts";
import { MAP } from "../read.ts";
import { editorSettingsOf, HEADER_KEYS, versionsOf } from "./header.ts";
import { describeLayer } from "./layers.ts";
import { describeProperties } from "./properties.ts";
import { Rounding } from "./rounding.ts";
import { recutIdsOf } from "./sheet.ts";
import { describeTileset } from "./tileset.ts";
import { pathOfTileset } from "./tileset-path.ts";
import { numberIn, unless, type Writing } from "./writing.ts";

/** Describes a map in the shape of Tiled's JSON. */
export function describeMap(map: TileMap, outer: Writing): Fields {
  const writing = outer.within({ map, recutIds: recutIdsOf(map, outer) });
  const { retained, orientation } = map;
  const rounding = new Rounding(writing);
  const { skewX, skewY } = rounding.whole({ skewX: map.skewX, skewY: map.skewY });
  const staggered = orientation === "staggered" || orientation === "hexagonal";
  const onStaggered = <T>(value: T, fallback: T): T | undefined =>
    staggered ? writing.inText(value, fallback) : unless(value, fallback);
  const hasOrigin = map.parallaxOriginX !== 0 || map.parallaxOriginY !== 0;
  const additions = Object.entries(MAP_ADDITIONS).map(
    ([field, fallback]) =>
      [field, unless<number>(map.ownPosition?.[field as "x"] ?? map[field as "x"], fallback)] as const,
  );
  const layers = map.layers.map((layer) => describeLayer(layer, map, writing));

  const fields: Fields = {
    type: writing.inJson("map", "map"),
    ...versionsOf(retained, writing),
    class: map.className || undefined,
    orientation: writing.inText(orientation, "orthogonal"),
    renderorder: writing.inText(map.renderOrder, "right-down"),
    compressionlevel:
      numberIn(retained, "compressionlevel") ?? (writing.version >= 103 ? writing.inJson(-1, -1) : undefined),
    width: map.width,
    height: map.height,
    tilewidth: map.tileWidth,
    tileheight: map.tileHeight,
    infinite: writing.inText(map.infinite, false),
    hexsidelength: orientation === "hexagonal" ? map.hexSideLength : unless(map.hexSideLength, 0),
    staggeraxis: onStaggered(map.staggerAxis, "y"),
    staggerindex: onStaggered(map.staggerIndex, "odd"),
    skewx: unless(skewX, 0),
    skewy: unless(skewY, 0),
    parallaxoriginx: hasOrigin ? map.parallaxOriginX : undefined,
    parallaxoriginy: hasOrigin ? map.parallaxOriginY : undefined,
    backgroundcolor: writing.color(map.backgroundColor),
    nextlayerid: map.layerIds.next,
    nextobjectid: map.objectIds.next,
    editorsettings: editorSettingsOf(retained, writing),
    properties: describeProperties(map.properties, writing, {
      ...Object.fromEntries(additions),
      exact: rounding.exact,
    }),
    tilesets: tilesetsToList(map, layers, writing).map((entry) => describeUse(entry, writing)),
    layers,
  };
  if (traitsOf(map).syntax !== "xml" && writing.dialect !== "json" && fields.compressionlevel === -1)
    fields.compressionlevel = undefined;
  return writing.carry(fields, retained, MAP, ...HEADER_KEYS, "compressionlevel");
}

/** A tileset that came with a template is left out, as Tiled leaves it out, unless the file has a gid of it. */
function tilesetsToList(map: TileMap, layers: readonly Fields[], writing: Writing): readonly MapTileset[] {
  const isForTemplates = (entry: MapTileset): boolean =>
    retainedOf(entry)?.fortemplates === true &&
    entry.tileset.location === entry.tileset.ownFile?.location &&
    writing.context.hasFile(entry.tileset);
  if (writing.dialect === "binary" || !map.tilesets.some(isForTemplates)) return map.tilesets;
  const tileLayers = map.allLayers().filter((layer) => layer.type === "tile");
  const used = new Set<Tileset | undefined>(
    Array.from(tileUse(map, tileLayers).keys(), ({ tileset }) => tileset),
  );
  const inFile = map.tilesets.map((entry) => ({ ...entry, firstgid: firstgidOf(entry, writing) }));
  const note = ({ gid, layers: inner = [], objects = [] }: Fields): void => {
    if (typeof gid === "number") used.add(ownerOf(inFile, gid)?.tileset);
    for (const list of [inner, objects]) if (Array.isArray(list)) list.forEach(note);
  };
  layers.forEach(note);
  return map.tilesets.filter((entry) => used.has(entry.tileset) || !isForTemplates(entry));
}

function firstgidOf(entry: MapTileset, { recutIds }: Writing): number {
  return recutIds?.firstgid(entry) ?? entry.firstgid;
}

function describeUse(entry: MapTileset, writing: Writing): Fields {
  const { tileset } = entry;
  const firstgid = firstgidOf(entry, writing);
  if (tileset.location === undefined || !writing.context.hasFile(tileset))
    return describeTileset(tileset, writing, firstgid);
  const retained = retainedOf(entry);
  const written = typeof retained?.source === "string" ? retained.source : undefined;
  return writing.carry(
    { firstgid, source: pathOfTileset(tileset, written, writing) },
    retained,
    { entries: {} },
    "source",
    ...(writing.dialect === "binary" ? [] : ["fortemplates"]),
  );
}
