import { count, maybe } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { type Fields, Source } from "../source.ts";
import { atlasOf } from "./atlas.ts";
import { definitionOf } from "./definitions.ts";
import { length, position, readPair, size } from "./scalars.ts";
import { upgradeEntity } from "./upgrade-entity.ts";

const LAYER = schemaOf({
  __cWid: length,
  __gridSize: size,
  pxOffsetX: maybe(position),
  pxOffsetY: maybe(position),
});
const CELL = schemaOf({ coordId: count, tileId: maybe(count), v: maybe(count), flips: maybe(count) });
const STAMP_PART = schemaOf({ tileId: count, __x: position, __y: position });

/**
 * The layers of a level, with the keys that LDtk writes today. Older versions leave out what can be worked out from the
 * definitions. Each form is told by its keys, since a project's version is not always that of its content.
 */
export function upgradeLayers(project: Source, list: Source): Source[] {
  return list.items().map((layer, index) => {
    // It came with LDtk 0.6, the last to change a layer's tiles or entities.
    if (layer.get("__tilesetDefUid") !== undefined) return layer;
    const definition = definitionOf(project, "layers", layer.at("layerDefUid"));
    const tileset = [
      layer.at("overrideTilesetUid"),
      definition.at(layer.get("__type") === "Tiles" ? "tilesetDefUid" : "autoTilesetDefUid"),
      definition.at("tilesetDefUid"),
    ].find(({ absent }) => !absent);
    const upgraded = {
      __opacity: definition.get("displayOpacity"),
      ...(layer.value as Fields),
      __tilesetDefUid: tileset?.value,
      ...(layer.at("__pxTotalOffsetX").absent && withoutOffsets(project, layer, tileset)),
    };
    return new Source(upgraded, layer.file, layer.context, list, index);
  });
}

/** Before 0.5 a layer has one offset. In 0.4 its tiles' places include that, and before then tiles are listed by id. */
function withoutOffsets(project: Source, layer: Source, tileset: Source | undefined): Fields {
  const { __cWid: columns, __gridSize: grid, pxOffsetX = 0, pxOffsetY = 0 } = layer.parse(LAYER);
  // With no tileset the reader leaves the tiles out, wherever they are cut from.
  const cornerOf = (id: number): [number, number] =>
    tileset ? atlasOf(project, definitionOf(project, "tilesets", tileset)).cornerOf(id) : [0, 0];

  const tilesOf = (item: Source): Fields[] => {
    if (!item.at("px").absent) {
      const [x, y] = readPair(item.at("px"));
      return [{ ...(item.value as Fields), px: [x - pxOffsetX, y - pxOffsetY] }];
    }
    const { coordId, v: oldId, tileId = oldId, flips: f } = item.parse(CELL);
    if (tileId !== undefined)
      return [
        { px: [(coordId % columns) * grid, Math.floor(coordId / columns) * grid], src: cornerOf(tileId), f },
      ];
    if (item.at("tiles").absent) throw item.at("tileId").mismatch("a whole number");
    return item
      .at("tiles")
      .items()
      .map((part) => {
        const { tileId: id, __x: x, __y: y } = part.parse(STAMP_PART);
        return { px: [x, y], src: cornerOf(id), f };
      });
  };
  // The first rule is drawn on top.
  const byRule = layer
    .at("autoTiles")
    .items()
    .toReversed()
    .flatMap((rule) => rule.at(rule.at("results").absent ? "tiles" : "results").items());
  return {
    __pxTotalOffsetX: pxOffsetX,
    __pxTotalOffsetY: pxOffsetY,
    gridTiles: layer.at("gridTiles").items().flatMap(tilesOf),
    autoLayerTiles: [...byRule, ...layer.at("autoLayerTiles").items()].flatMap(tilesOf),
    entityInstances: layer
      .at("entityInstances")
      .items()
      .map((entity) => (entity.at("px").absent ? upgradeEntity(project, entity) : entity.value)),
  };
}
