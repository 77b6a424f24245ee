import { quote } from "../../core/errors.ts";
import type { Point } from "../../core/geometry.ts";
import { withFlips } from "../../core/gid.ts";
import type { MapImage } from "../../core/image.ts";
import { Tileset } from "../../core/tileset.ts";
import { cornerInCell } from "../../grid/stacks/corner.ts";
import { cropTiles, isInside } from "../../grid/stacks/crop.ts";
import { count, maybe } from "../scalars.ts";
import { schemaOf, where } from "../schema.ts";
import { isFields, type Source } from "../source.ts";
import { type Atlas, atlasOf } from "./atlas.ts";
import { definitionOf } from "./definitions.ts";
import type { Instance } from "./instance.ts";
import type { FreeTile } from "./planes.ts";
import type { LdtkReading } from "./reading.ts";
import { fraction, REACH, readPair } from "./scalars.ts";

const TILE = schemaOf({ f: maybe(where(count, "0, 1, 2 or 3", (flips) => flips <= 3)), a: maybe(fraction) });

/** A tile as the file lists it. */
interface Listed {
  readonly px: readonly [number, number];
  readonly src: readonly [number, number];
  readonly f?: number | undefined;
  readonly a?: number | undefined;
}

/** The tiles of a layer, back to front. */
export interface LayerTiles {
  readonly tiles: readonly FreeTile[];
  /** The side of each, in pixels. */
  readonly size: number;
  /** Whether any tile of their tileset has properties. */
  readonly hasNotes: boolean;
}

/** Reads the tiles of a layer, and puts their tilesets in the map. */
export async function readTiles(reading: LdtkReading, instance: Instance): Promise<LayerTiles> {
  const { source, type, name, grid, tilePivot, look } = instance;
  const listed = [...source.at("gridTiles").items(), ...source.at("autoLayerTiles").items()].map(readTile);
  const reference = source.at("__tilesetDefUid");
  if (reference.absent) {
    if (listed.length > 0)
      reference.warn("invalid", `Layer ${quote(name)} has tiles but no tileset, so they are left out.`);
    return { tiles: [], size: grid, hasNotes: false };
  }

  const atlas = atlasOf(reading.project, definitionOf(reading.project, "tilesets", reference));
  const corners = listed.map(({ src: [x, y] }) => ({ x: Math.round(x), y: Math.round(y) }));
  if (listed.length > 0 && !(await atlas.image())) {
    source.warn(
      "unsupported",
      `Layer ${quote(name)} is not drawn, because tileset ${quote(atlas.name)} has no image file. LDtk's built-in icons are not saved with a project.`,
    );
  }
  const gids = await gidsOf(reading, atlas, corners, source, `${atlas.name} parts`);
  // LDtk holds a painted tile by its corner. In a Tiles layer it takes the pivot's x for both axes of the cell.
  const [pivotX, pivotY] = tilePivot;
  const across = [pivotX, type === "Tiles" ? pivotX : 0] as const;
  const down = type === "Tiles" ? tilePivot : ([pivotY, 0] as const);
  const tiles = listed.map(({ px, f = 0, a = 1 }, index) => ({
    x: Math.round(px[0]) + cornerInCell(grid, atlas.size, across, (f & 1) !== 0),
    y: Math.round(px[1]) + cornerInCell(grid, atlas.size, down, (f & 2) !== 0),
    gid: withFlips(gids[index]!, { horizontal: (f & 1) !== 0, vertical: (f & 2) !== 0 }),
    alpha: a,
  }));
  // LDtk shows nothing beyond the level.
  const { width, height } = reading.levelSize;
  const clip = { x: -Math.round(look.offsetX), y: -Math.round(look.offsetY), width, height };
  const shown = tiles.filter((tile) => isInside(tile, atlas.size, clip));
  cropTiles(reading.map, shown, atlas.size, clip).forEach((gid, index) => (shown[index]!.gid = gid));
  return { tiles: shown, size: atlas.size, hasNotes: atlas.notes.size > 0 };
}

/** A level may have a million tiles, so the schemas see only those that fail a quick check. */
function readTile(source: Source): Listed {
  const { value } = source;
  if (isFields(value) && isPair(value.px) && isPair(value.src)) {
    const { f, a = 1 } = value;
    if ((f === 0 || f === 1 || f === 2 || f === 3) && typeof a === "number" && a >= 0 && a <= 1)
      return { px: value.px, src: value.src, f, a };
  }
  return { ...source.parse(TILE), px: readPair(source.at("px")), src: readPair(source.at("src")) };
}

function isPair(value: unknown): value is [number, number] {
  return (
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((each) => typeof each === "number" && Math.abs(each) <= REACH)
  );
}

/** The gids of the tiles with these corners in the image. Those that are no whole tile of the sheet are cut out. */
export async function gidsOf(
  { map, palette }: LdtkReading,
  atlas: Atlas,
  corners: readonly Point[],
  source: Source,
  parts: string,
): Promise<number[]> {
  const { uid, size } = atlas;
  const image = await atlas.image();
  // A tile stands on its cell's bottom edge, and LDtk hangs it from the top one.
  const offsetY = size - map.tileHeight;
  const sheet =
    image &&
    (await palette.add(["sheet", uid, offsetY], atlas.source, () => createSheet(atlas, image, offsetY)));
  const ids = corners.map((corner) => sheet && idAt(sheet.tileset, corner));
  const cuts = corners
    .filter((_, index) => ids[index] === undefined)
    .map(({ x, y }) => {
      const properties = atlas.notes.get(`${x},${y}`)?.properties;
      return { from: uid, image, x, y, width: size, height: size, properties };
    });
  const cutGids = await palette.cut(cuts, source, { name: parts, offsetY });
  let next = 0;
  return ids.map((id) => (id === undefined ? cutGids[next++]! : sheet!.firstgid + id));
}

/** The sheet is cut as Tiled cuts it, so its ids differ from LDtk's where the image ends in a part of a tile. */
function createSheet(atlas: Atlas, image: MapImage, offsetY: number): Tileset {
  const { name, size: tileWidth, spacing, padding: margin } = atlas;
  const tileset = new Tileset({ name, image, tileWidth, spacing, margin, offsetY });
  for (const notes of atlas.notes.values()) {
    const id = idAt(tileset, notes);
    if (id !== undefined)
      for (const [key, value] of notes.properties) tileset.tile(id).properties.set(key, value);
  }
  return tileset;
}

function idAt(sheet: Tileset, { x, y }: Point): number | undefined {
  const step = sheet.tileWidth + sheet.spacing;
  const [col, row] = [(x - sheet.margin) / step, (y - sheet.margin) / step];
  const id = row * sheet.columns + col;
  return Number.isInteger(col) && Number.isInteger(row) && col >= 0 && col < sheet.columns && sheet.has(id)
    ? id
    : undefined;
}
