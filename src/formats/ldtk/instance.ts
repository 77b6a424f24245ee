// oxlint-disable no-underscore-dangle -- LDtk names its keys so.
import { GroupLayer } from "../../core/group-layer.ts";
import type { LayerOptions, LayerRole } from "../../core/layer.ts";
import { boolean, maybe, text } from "../scalars.ts";
import { Mismatch, schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { definitionOf } from "./definitions.ts";
import { fraction, length, position, size } from "./scalars.ts";

const TYPES = ["IntGrid", "Entities", "Tiles", "AutoLayer"] as const;

const INSTANCE = schemaOf({
  __identifier: text,
  __type: (value) => TYPES.find((type) => type === value) ?? new Mismatch(`one of ${TYPES.join(", ")}`),
  __cWid: length,
  __cHei: length,
  __gridSize: size,
  __opacity: maybe(fraction),
  __pxTotalOffsetX: maybe(position),
  __pxTotalOffsetY: maybe(position),
  pxOffsetX: maybe(position),
  pxOffsetY: maybe(position),
  visible: maybe(boolean),
});

const DEFINITION = schemaOf({
  parallaxFactorX: maybe(position),
  parallaxFactorY: maybe(position),
  tilePivotX: maybe(fraction),
  tilePivotY: maybe(fraction),
});

/** One layer of one level, without its content. */
export interface Instance {
  readonly source: Source;
  /** Its entry in `defs.layers`. */
  readonly definition: Source;
  readonly name: string;
  readonly type: (typeof TYPES)[number];
  /** The side of its own cells, which may be larger than the map's. */
  readonly grid: number;
  readonly columns: number;
  readonly rows: number;
  /** How far resizing the level has moved its grid. */
  readonly shift: readonly [number, number];
  /** The point of a cell at which a tile of another size is held. */
  readonly tilePivot: readonly [number, number];
  /** How it is shown. */
  readonly look: Required<
    Pick<LayerOptions, "visible" | "opacity" | "offsetX" | "offsetY" | "parallaxX" | "parallaxY">
  >;
}

/** Reads an entry of `layerInstances`. */
export function readInstance(project: Source, source: Source): Instance {
  const layer = source.parse(INSTANCE);
  const definition = definitionOf(project, "layers", source.at("layerDefUid"));
  const {
    parallaxFactorX = 0,
    parallaxFactorY = 0,
    tilePivotX = 0,
    tilePivotY = 0,
  } = definition.parse(DEFINITION);
  return {
    source,
    definition,
    name: layer.__identifier,
    type: layer.__type,
    grid: layer.__gridSize,
    columns: layer.__cWid,
    rows: layer.__cHei,
    shift: [layer.pxOffsetX ?? 0, layer.pxOffsetY ?? 0],
    tilePivot: [tilePivotX, tilePivotY],
    look: {
      visible: layer.visible ?? true,
      opacity: layer.__opacity ?? 1,
      offsetX: layer.__pxTotalOffsetX ?? 0,
      offsetY: layer.__pxTotalOffsetY ?? 0,
      parallaxX: 1 - parallaxFactorX,
      parallaxY: 1 - parallaxFactorY,
    },
  };
}

/** The role that a layer's name gives it. */
export function roleOf({ name }: Instance): LayerRole | undefined {
  return new GroupLayer(name).role;
}
