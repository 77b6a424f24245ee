import { badArgument, quote } from "../core/errors.ts";
import type { Region } from "../core/geometry.ts";
import { LayerBase } from "../core/layer.ts";
import { completeLayout, type MapLayout } from "../core/map-layout.ts";
import { MapObject } from "../core/map-object.ts";
import { TileLayer } from "../core/tile-layer.ts";
import { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import { toBytes } from "./files.ts";
import { loadMapOn } from "./load.ts";
import type { LoadOptions } from "./options.ts";
import type { Platform } from "./platform.ts";

/** What a generator is asked to make. Its `col`, `row`, `width` and `height` are the cells of the world that it covers. */
export interface Piece extends Readonly<Region> {
  /** Its column and row among the pieces, such as `3,-2`. That is the name of its entry. */
  readonly name: string;
  /** An empty map in the piece's place, with the world's tilesets and `layers`. Its own cells count from (0, 0). */
  readonly map: TileMap;
  /** Aborts when the piece is no longer wanted. */
  readonly signal: AbortSignal;
}

/**
 * What a generator may give in place of filling `piece.map`: the gids of tile layers by name, row by row; a new map of the
 * piece's size; or the bytes of one, from `encodeMap`.
 */
export type PieceContent = Readonly<Record<string, ArrayLike<number>>> | TileMap | Uint8Array | ArrayBuffer;

/** The maps that have been pieces. */
const used = new WeakSet<TileMap>();

/** What a world asks of its pieces. */
interface PieceRules extends Pick<LoadOptions, "limits"> {
  readonly layout: MapLayout;
  /** The world's tilesets. */
  readonly shared: readonly Tileset[];
  /** Whether the world names its pieces' layers. */
  readonly listsLayers: boolean;
}

/** The options of `generateWorld` that are not named as a map's fields are. */
const OPTION_NAMES: Readonly<Record<string, string>> = { width: "pieceWidth", height: "pieceHeight" };

/** Makes a piece's map from what its generator gave. */
export async function completePiece(
  platform: Platform,
  { map: blank, signal, name }: Piece,
  content: unknown,
  { layout, shared, limits, listsLayers }: PieceRules,
): Promise<TileMap> {
  const bytes =
    content instanceof Uint8Array || content instanceof ArrayBuffer ? toBytes(content) : undefined;
  let map = blank;
  if (bytes) {
    map = await loadMapOn(platform, bytes, {
      location: `(piece ${name})`,
      signal,
      limits: limits ?? {},
      decodeImages: false,
      project: false,
      links: false,
      // The world's tilesets take the place of these, so their images are not missed.
      onWarning: () => undefined,
      read() {
        throw new Error("a piece's bytes must hold all of it, as those from encodeMap do");
      },
    });
    map.location = map.origin = undefined;
  } else if (content instanceof TileMap) map = content;
  else if (content instanceof MapObject || content instanceof LayerBase) {
    if ((content instanceof MapObject ? content.layer : content)?.map !== blank)
      throw badArgument("generate gave a layer or object that is not in the piece. Add it to piece.map.");
  } else if (content !== undefined) writeLayers(map, content, listsLayers);

  if (used.has(map))
    throw badArgument("generate gave a map that has been a piece before. Each needs a new map.");
  for (const [field, value] of Object.entries(completeLayout(map))) {
    const wanted = layout[field as keyof MapLayout];
    if (value === wanted) continue;
    const cure =
      field === "infinite"
        ? "Give the map a width and height"
        : `If the map is right, pass ${OPTION_NAMES[field] ?? field}: ${quote(value)} to generateWorld`;
    throw badArgument(
      `generate gave a map whose ${field} is ${quote(value)}, and a piece's is ${quote(wanted)}. ${cure}.`,
    );
  }
  used.add(map);
  if (map !== blank) shareTilesets(map, shared, bytes !== undefined);
  return map;
}

function writeLayers(map: TileMap, layers: unknown, listsLayers: boolean): void {
  if (Object.prototype.toString.call(layers) !== "[object Object]")
    throw badArgument(`generate may give a map, its bytes, gids by layer or nothing, not ${quote(layers)}.`);
  for (const [name, gids] of Object.entries(layers as Record<string, ArrayLike<number>>)) {
    if (typeof gids !== "object" || gids?.length !== map.width * map.height)
      throw badArgument(
        `generate must give layer ${quote(name)} a list of ${map.width * map.height} gids, not ${quote(gids?.length ?? gids)}.`,
      );
    const names = map.allLayers().map((layer) => layer.name);
    const isMisspelt = listsLayers || names.some((each) => each.toLowerCase() === name.toLowerCase());
    if (isMisspelt && !map.findLayer(name))
      throw badArgument(
        `generate gave gids for a layer ${quote(name)}, but the piece's layers are ${names.map((each) => quote(each)).join(", ")}.`,
      );
    const layer = map.findLayer(name) ? map.tileLayer(name) : map.addLayer(new TileLayer(name));
    layer.write(map.bounds!, gids);
  }
}

/** Gives a map the world's tilesets in place of its copies of them: those from the same file, or in bytes of the same name. */
function shareTilesets(map: TileMap, shared: readonly Tileset[], byName: boolean): void {
  const left = [...shared];
  const list = map.tilesets.map((entry) => {
    const { name, location, columns } = entry.tileset;
    const at = left.findIndex(
      (each) =>
        each.columns === columns &&
        (byName ? each.name === name : location !== undefined && each.location === location),
    );
    if (at >= 0) return { ...entry, tileset: left.splice(at, 1)[0]! };
    if (!byName) return entry;
    throw badArgument(
      `The piece has a tileset ${quote(name)} of ${columns} columns, which the world has not.`,
    );
  });
  map.ranges.replace(list);
  map.ranges.separate();
}
