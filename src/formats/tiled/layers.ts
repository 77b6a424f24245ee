import { quote } from "../../core/errors.ts";
import { GroupLayer } from "../../core/group-layer.ts";
import { ImageLayer } from "../../core/image-layer.ts";
import { BLEND_MODES, type Layer, type LayerOptions } from "../../core/layer.ts";
import type { MapLayout } from "../../core/map-layout.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { boolean, count, maybe, number, readElsewhere, text, numberOf } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { LINE, type Source } from "../source.ts";
import { readCells } from "./cells.ts";
import { readColorInto } from "./color.ts";
import { IMAGE, readImage } from "./image.ts";
import { readOwnProperties } from "./properties.ts";
import type { TiledReading } from "./reading.ts";

/** The keys of a layer. A tile layer's size, position and encoding are left out, so that they are retained. */
export const LAYER = schemaOf({
  type: text,
  id: maybe(count),
  name: maybe(text),
  class: maybe(text),
  visible: maybe(boolean),
  locked: maybe(boolean),
  opacity: maybe(number),
  offsetx: maybe(number),
  offsety: maybe(number),
  parallaxx: maybe(number),
  parallaxy: maybe(number),
  repeatx: maybe(boolean),
  repeaty: maybe(boolean),
  ...IMAGE.entries,
  ...readElsewhere(
    "tintcolor",
    "mode",
    "color",
    "draworder",
    "data",
    "chunks",
    "objects",
    "layers",
    "properties",
    "propertytypes",
  ),
});

/** Reads the layers of a map or group. They come back with the ids that the file gives them, and in no map yet. */
export async function readLayers(
  parent: Source,
  layout: MapLayout,
  reading: TiledReading,
  depth = 0,
): Promise<Layer[]> {
  parent.checkDepth(depth, "these groups");
  const sources = parent.at("layers").items();
  parent.context.spend("layers", sources.length, parent);
  // Fetched before any layer is read, so that their complaints come in the order of the file.
  const hasObjects = sources.some((source) => source.get("type") === "objectgroup");
  const objects = hasObjects ? await import("./objects.ts") : undefined;
  return Promise.all(sources.map((source) => readLayer(source, layout, reading, depth, objects)));
}

async function readLayer(
  source: Source,
  layout: MapLayout,
  reading: TiledReading,
  depth: number,
  objects: typeof import("./objects.ts") | undefined,
): Promise<Layer> {
  const fields = source.parse(LAYER);
  const { type, name = "", id = 0 } = fields;
  const options: LayerOptions = {
    className: fields.class,
    visible: fields.visible,
    locked: fields.locked,
    opacity: fields.opacity,
    offsetX: fields.offsetx,
    offsetY: fields.offsety,
    parallaxX: fields.parallaxx,
    parallaxY: fields.parallaxy,
  };
  readColorInto(source.at("tintcolor"), options, "tint");
  await source.root.pending;
  options.blendMode = source.choice("mode", BLEND_MODES);

  const oldOffset = type === "imagelayer" ? oldImageOffset(source) : undefined;
  let layer: Layer;
  if (type === "tilelayer") {
    layer = new TileLayer(name, options);
    await readCells(source, layer, layout);
  } else if (objects && type === "objectgroup") {
    layer = await objects.readObjectLayer(source, name, options, reading);
  } else if (type === "imagelayer") {
    const image = await readImage(source);
    layer = new ImageLayer(name, {
      ...options,
      ...oldOffset,
      image,
      repeatX: fields.repeatx,
      repeatY: fields.repeaty,
    });
  } else if (type === "group") {
    layer = new GroupLayer(name, options);
    for (const child of await readLayers(source, layout, reading, depth + 1)) layer.addLayer(child);
  } else {
    const kinds = "tilelayer, objectgroup, imagelayer or group";
    throw source
      .at("type")
      .error("unsupported", `Layer ${quote(name)} has the unknown type ${quote(type)}. Use ${kinds}.`);
  }

  if (layer.type !== "object") for (const key of ["color", "draworder"]) source.at(key).keep();
  Object.assign(layer, { id, retained: source.unread(LAYER) });
  if (oldOffset) for (const key of ["x", "y"]) delete layer.retained?.[key];
  if (type === "tilelayer")
    layer.retained = { ...layer.retained, encoding: layer.retained?.encoding || "csv" };
  // A size that is the map's is not the layer's own, and must follow the map if that is resized.
  for (const side of ["width", "height"] as const)
    if (type === "tilelayer" && numberOf(layer.retained?.[side]) === layout[side])
      delete layer.retained![side];
  readOwnProperties(source, layer.properties, reading.classes, (additions) =>
    additions.readLayerAdditions(layer, source),
  );
  await source.root.pending;
  return layer;
}

/** Before Tiled 0.15, TMX placed an image layer by x and y. Tiled ignores those in JSON. */
function oldImageOffset(source: Source): LayerOptions | undefined {
  if (!(LINE in (source.value as object)) || source.get("offsetx") !== undefined) return undefined;
  const offsetY = source.at("y").parse(maybe(number)) ?? source.at("offsety").parse(maybe(number));
  return { offsetX: source.at("x").parse(maybe(number)), offsetY };
}
