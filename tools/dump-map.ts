// Written apart from the package's own comparison, so that a field which that forgets is still noticed here.

import { createHash } from "node:crypto";
import type { Layer, MapImage, MapObject, Properties, Property, TileMap, Tileset } from "tilewright";

const pick = (from: object, keys: string): Record<string, unknown> =>
  Object.fromEntries(keys.split(" ").map((key) => [key, Reflect.get(from, key)]));

/** Everything in a map as plain data, with its paths resolved: two maps are the same model if these are equal. */
export function dumpMap(map: TileMap): unknown {
  const dump = {
    ...pick(
      map,
      "orientation tileWidth tileHeight width height infinite renderOrder staggerAxis staggerIndex hexSideLength",
    ),
    ...pick(map, "skewX skewY className backgroundColor parallaxOriginX parallaxOriginY x y z scale"),
    properties: dumpProperties(map.properties),
    types: map.customTypes.map((type) =>
      type.type === "class" ? { ...type, members: dumpProperties(type.members) } : type,
    ),
    tilesets: map.tilesets.map(({ tileset, firstgid }) => ({ firstgid, ...dumpTileset(tileset) })),
    layers: map.layers.map(dumpLayer),
  };
  return JSON.parse(JSON.stringify(dump));
}

function dumpLayer(layer: Layer): unknown {
  const cells: number[][] = [];
  if (layer.type === "tile") layer.forEach((gid, col, row) => cells.push([row, col, gid]));
  return {
    ...pick(
      layer,
      "type id name className visible locked opacity tint offsetX offsetY parallaxX parallaxY blendMode",
    ),
    ...pick(layer, "flash flashColor marks drawOrder color repeatX repeatY"),
    properties: dumpProperties(layer.properties),
    ...(layer.type === "group" && { layers: layer.layers.map(dumpLayer) }),
    ...(layer.type === "object" && { objects: layer.objects.map(dumpObject) }),
    ...(layer.type === "image" && { image: dumpImage(layer.image) }),
    ...(layer.type === "tile" && {
      link: layer.link && pick(layer.link, "location layer"),
      cells: cells.toSorted((a, b) => a[0]! - b[0]! || a[1]! - b[1]!).join(" "),
      data: layer.allData().toSorted((a, b) => a.row - b.row || a.col - b.col),
    }),
  };
}

function dumpObject(object: MapObject): unknown {
  const { text } = object;
  return {
    ...pick(object, "id name className shape x y width height rotation opacity visible gid points"),
    template: object.template?.location,
    properties: dumpProperties(object.properties),
    text: text && [
      [
        text.text,
        text.fontFamily ?? "sans-serif",
        text.fontSize ?? 16,
        text.color ?? "#000000",
        text.align ?? "left",
      ],
      [
        text.verticalAlign ?? "top",
        text.kerning ?? true,
        !text.wrap,
        !text.bold,
        !text.italic,
        !text.underline,
        !text.strikeout,
      ],
    ],
  };
}

function dumpTileset(tileset: Tileset): object {
  const tiles = [...tileset.tiles.values()]
    .toSorted((a, b) => a.id - b.id)
    .map((tile) => ({
      ...pick(tile, "id className probability animation imageRect"),
      image: dumpImage(tile.image),
      shapes: tile.shapes.map(dumpObject),
      properties: dumpProperties(tile.properties),
      plain:
        tileset.image &&
        !tile.className &&
        tile.probability === 1 &&
        !tile.animation &&
        tile.shapes.length + [...tile.properties].length === 0,
    }));
  return {
    ...pick(
      tileset,
      "location name className tileWidth tileHeight margin spacing columns tileCount offsetX offsetY",
    ),
    ...pick(tileset, "objectAlignment renderSize fillMode grid transformations"),
    image: dumpImage(tileset.image),
    properties: dumpProperties(tileset.properties),
    tiles: tiles.filter(({ plain }) => !plain),
    wangSets: tileset.wangSets.map((set) => ({
      ...set,
      tiles: [...set.tiles].toSorted(([a], [b]) => a - b),
      colors: set.colors.map((color) => ({ ...color, properties: dumpProperties(color.properties) })),
      properties: dumpProperties(set.properties),
    })),
  };
}

function dumpImage(image: MapImage | undefined): unknown {
  const bytes = image?.embedded && createHash("sha1").update(image.embedded).digest("hex");
  return image && { ...pick(image, "width height transparentColor"), file: bytes ?? image.location };
}

function dumpProperties(properties: Properties): unknown[] {
  const own = new Set(Array.from(properties.own(), ([name]) => name));
  return Array.from(
    properties,
    ([name, property]) => [name, own.has(name), dumpProperty(property)] as const,
  ).toSorted(([a], [b]) => (a < b ? -1 : 1));
}

function dumpProperty(property: Property): unknown {
  const { type, customType } = property;
  if (type === "class") return { type, customType, value: dumpProperties(property.value) };
  if (type === "list") return { type, customType, value: property.value.map(dumpProperty) };
  return {
    type,
    customType,
    value: type === "file" ? (property.location ?? property.value) : property.value,
  };
}
