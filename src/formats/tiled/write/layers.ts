import type { Layer } from "../../../core/layer.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import { cellDataOf } from "../../cell-data.ts";
import type { Fields } from "../../source.ts";
import { LAYER } from "../layers.ts";
import { CELL_KEYS, describeCells } from "./cells.ts";
import { describeObject } from "./objects.ts";
import { type Additions, describeProperties } from "./properties.ts";
import { numberIn, unless, type Writing } from "./writing.ts";

const TYPES = { tile: "tilelayer", object: "objectgroup", image: "imagelayer", group: "group" };

/** Describes a layer of a map, with all that is in it. */
export function describeLayer(layer: Layer, map: TileMap, writing: Writing): Fields {
  const cells = layer.type === "tile" ? describeCells(layer, map, writing) : undefined;
  // Old files give these to other kinds of layer too.
  const old = (key: string): number | undefined => numberIn(layer.retained, key);
  // In TMX, an image layer's x and y stand in for an offset that is not stated.
  const hasOldPlace = layer.type === "image" && writing.dialect === "xml" && (old("x") || old("y"));
  const moved = layer.offsetX !== 0 || layer.offsetY !== 0 || hasOldPlace;
  const fields: Fields = {
    type: TYPES[layer.type],
    ...(layer.type === "object" && {
      color: writing.color(layer.color),
      draworder: writing.inJson(layer.drawOrder, "topdown"),
    }),
    id: layer.id,
    name: writing.inJson(layer.name, ""),
    class: layer.className || undefined,
    ...(cells?.box ?? {
      x: writing.inJson(old("x") ?? 0, 0),
      y: writing.inJson(old("y") ?? 0, 0),
      width: old("width"),
      height: old("height"),
    }),
    visible: writing.inJson(layer.visible && !hidesMarks(layer, writing), true),
    locked: layer.locked || undefined,
    opacity: writing.inJson(layer.opacity, 1),
    tintcolor: writing.color(layer.tint),
    offsetx: moved ? layer.offsetX : undefined,
    offsety: moved ? layer.offsetY : undefined,
    parallaxx: unless(layer.parallaxX, 1),
    parallaxy: unless(layer.parallaxY, 1),
    mode: unless(layer.blendMode, "normal"),
    properties: describeProperties(layer.properties, writing, additionsOf(layer, writing)),
    ...cells?.data,
    ...contentOf(layer, map, writing),
  };
  return writing.carry(fields, layer.retained, LAYER, ...CELL_KEYS);
}

function contentOf(layer: Layer, map: TileMap, writing: Writing): Fields | undefined {
  if (layer.type === "group")
    return { layers: layer.layers.map((each) => describeLayer(each, map, writing)) };
  if (layer.type === "object")
    return { objects: layer.objects.map((object) => describeObject(object, writing)) };
  if (layer.type !== "image") return undefined;
  return {
    repeatx: layer.repeatX || undefined,
    repeaty: layer.repeatY || undefined,
    image: writing.inJson("", ""),
    ...writing.image(layer.image),
  };
}

/** Tiled would draw marks as tiles. */
function hidesMarks(layer: Layer, { dialect }: Writing): boolean {
  return layer.type === "tile" && layer.marks && dialect !== "binary";
}

function additionsOf(layer: Layer, writing: Writing): Additions {
  const flash = { flash: unless(layer.flash, 0), flashColor: unless(layer.flashColor, "#ffffff") };
  if (layer.type !== "tile") return flash;
  const link = writing.context.unlink ? undefined : layer.link;
  const lines = cellDataOf(layer, writing.context)?.map(([key, data]) => `"${key}": ${JSON.stringify(data)}`);
  return {
    ...flash,
    marks: layer.marks || undefined,
    visible: (layer.visible && hidesMarks(layer, writing)) || undefined,
    cells: lines && `{\n${lines.join(",\n")}\n}`,
    link: link && {
      type: "file",
      value: link.source ?? link.location.split("/").at(-1)!,
      location: link.location,
    },
    linkLayer: link?.layer,
    linkHash: link && writing.context.linkHash(layer),
  };
}
