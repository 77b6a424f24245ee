import type { Rect } from "../../core/geometry.ts";
import type { MapObject } from "../../core/map-object.ts";
import { ObjectLayer } from "../../core/object-layer.ts";
import { infer } from "../../core/properties.ts";
import { type Fit, FIT_MODES, spansOf, startOf } from "../../grid/fit-spans.ts";
import { BORDERS, MODE } from "../../grid/fitted-pieces.ts";
import { maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { foreign } from "../tiled/foreign-types.ts";
import { atlasOf } from "./atlas.ts";
import { definitionOf } from "./definitions.ts";
import { readTileRect, tileProperty } from "./fields.ts";
import { drawFittedObjects } from "./fitted-objects.ts";
import type { Instance } from "./instance.ts";
import type { Cut } from "./palette.ts";
import type { LdtkReading } from "./reading.ts";
import { fraction, length, position, readFour, readPair } from "./scalars.ts";

const ENTITY = schemaOf({
  __identifier: text,
  iid: maybe(text),
  width: maybe(length),
  height: maybe(length),
});

const DEFINITION = schemaOf({
  width: maybe(length),
  height: maybe(length),
  pivotX: maybe(position),
  pivotY: maybe(position),
  tileRenderMode: maybe(text),
  tileOpacity: maybe(fraction),
});

/** An entity whose fields are still to be read, since they may refer to one of a later layer. */
export interface Entity {
  readonly source: Source;
  readonly instance: Instance;
  readonly iid: string | undefined;
  readonly object: MapObject;
}

/** The picture that an object is to show. */
interface Picture {
  readonly object: MapObject;
  readonly cut: Cut;
  readonly fillMode: "stretch" | "preserve-aspect-fit";
}

/** Reads a layer of entities. Each is an object with its box, whose x and y are the top-left corner. */
export async function readEntities(
  { project, palette }: LdtkReading,
  instance: Instance,
): Promise<{ layer: ObjectLayer; entities: Entity[] }> {
  project.context.spend("layers", 1, instance.source);
  const layer = new ObjectLayer(instance.name, { ...instance.look, drawOrder: "index" });
  const entities: Entity[] = [];
  const pictures: Picture[] = [];

  for (const source of instance.source.at("entityInstances").items()) {
    const entity = source.parse(ENTITY);
    const defined = definitionOf(project, "entities", source.at("defUid"));
    const definition = defined.parse(DEFINITION);
    const {
      __identifier: name,
      iid,
      width = definition.width ?? 0,
      height = definition.height ?? 0,
    } = entity;
    const [x, y] = readPair(source.at("px"));
    const pivot = source.at("__pivot").absent
      ? ([definition.pivotX ?? 0, definition.pivotY ?? 0] as const)
      : readPair(source.at("__pivot"));
    const box = { x: x + startOf(width, pivot[0]), y: y + startOf(height, pivot[1]), width, height };
    const object = layer.addObject({ name, className: name, ...box });
    entities.push({ source, instance, iid, object });

    const { properties } = object;
    const tags = source.at("__tags").items();
    if (iid !== undefined) properties.set("ldtk:iid", iid);
    properties.setTyped("ldtk:pivotX", { type: "float", value: pivot[0] });
    properties.setTyped("ldtk:pivotY", { type: "float", value: pivot[1] });
    if (tags.length > 0) properties.setTyped("ldtk:tags", foreign(infer(tags.map((tag) => tag.parse(text)))));
    if (source.at("__tile").absent) continue;

    const tile = readTileRect(project, source.at("__tile"));
    properties.setTyped("ldtk:tile", tileProperty(tile));
    const atlas = tile.tileset && atlasOf(project, tile.tileset);
    const image = await atlas?.image();
    if (!atlas || !image || width * height * tile.width * tile.height === 0) continue;
    const mode = FIT_MODES.find((each) => each === definition.tileRenderMode);
    const borders = mode === "NineSlice" ? bordersOf(defined) : [];
    const { rect, fillMode } = lay(object, tile, mode && { mode, pivot, borders });
    pictures.push({ object, fillMode, cut: { ...rect, from: atlas.uid, image } });
    object.opacity = definition.tileOpacity ?? 1;
  }

  for (const fillMode of ["stretch", "preserve-aspect-fit"] as const) {
    const chosen = pictures.filter((picture) => picture.fillMode === fillMode);
    const name = `${instance.name} ${fillMode === "stretch" ? "pictures" : "fitted pictures"}`;
    const cuts = chosen.map(({ cut }) => cut);
    const gids = await palette.cut(cuts, instance.source, { name, fillMode, objectAlignment: "topleft" });
    chosen.forEach(({ object }, index) => Object.assign(object, { shape: "tile", gid: gids[index] }));
  }
  return { layer, entities };
}

/** LDtk gives a definition that lacks its borders 2 pixels each way. */
function bordersOf(definition: Source): number[] {
  const listed = definition.at("nineSliceBorders");
  return listed.items().length === 4 ? readFour(listed, length) : [2, 2, 2, 2];
}

/**
 * Chooses the tile that an object shows. Where a part of the picture fills the box, that part is an ordinary tile. Any
 * other object has the whole picture, with properties that say how to lay it, and the fill mode that is nearest in Tiled.
 */
function lay(
  object: MapObject,
  tile: Rect,
  fit: Fit | undefined,
): { rect: Rect; fillMode: Picture["fillMode"] } {
  const { x, y, width, height } = tile;
  const rect = { x, y, width, height };
  if (!fit) return { rect, fillMode: "stretch" };
  const repeats = fit.mode === "Repeat" || fit.mode === "NineSlice";
  if (!repeats) {
    const [[column], [row]] = spansOf(fit, tile, object, 1);
    if (column?.at === 0 && row?.at === 0 && column.length === object.width && row.length === object.height) {
      const part = { x: x + column.from, y: y + row.from, width: column.count, height: row.count };
      return { rect: part, fillMode: "stretch" };
    }
  }
  object.properties.set(MODE, fit.mode);
  if (fit.mode === "NineSlice") object.properties.set(BORDERS, fit.borders.join(","));
  drawFittedObjects();
  return { rect, fillMode: repeats || fit.mode === "Cover" ? "stretch" : "preserve-aspect-fit" };
}
