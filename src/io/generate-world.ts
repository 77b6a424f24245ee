import { badArgument, checkKeys, checkWhole, quote, warnInConsole } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import { completeLayout, type MapLayout } from "../core/map-layout.ts";
import type { MapObject } from "../core/map-object.ts";
import { Properties, type PropertyValues } from "../core/properties.ts";
import { TileLayer } from "../core/tile-layer.ts";
import { TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { PieceLedger } from "../edit/world/piece-ledger.ts";
import { makeDrawable } from "../render/world/world-traversal.ts";
import { Lattice } from "../world/lattice.ts";
import { WorldMember } from "../world/member.ts";
import { Pacer } from "../world/pacer.ts";
import { gridLike } from "../world/placing.ts";
import { Stock } from "../world/stock.ts";
import { World } from "../world/world.ts";
import { completePiece, type Piece, type PieceContent } from "./piece.ts";
import type { Platform } from "./platform.ts";
import type { LoadWorldOptions } from "./world-options.ts";

/**
 * How to make an endless world. Its grid is described as for a `TileMap`, and its tile size defaults to that of the
 * first tileset with a picture, a sheet before a collection. The default orientation is orthogonal. `margin`, `onWarning` and `limits` are as for `loadWorld`, and the
 * limits apply to a piece that comes as bytes.
 *
 * A dropped piece comes back as a new map with every edit, including those made in `load` and `unload` listeners, but
 * without tints or undo history. `world.unload("3,-2")` forgets a piece's edits. A piece stays in memory whole if a
 * patch can't hold its edits: cell data that is not JSON, a new image or tileset, or an edited template.
 * `world.entries` lists only the pieces that are loaded, on their way or kept whole.
 *
 * A view with its margin may reach 16,384 pieces, beyond which `update` throws. Whatever needs the world's bounds
 * throws too: `renderPng`, `drawMap`, a camera's `boundsOf`, `fit` and `centerOn`, and Phaser's `getBounds`.
 */
export interface GenerateWorldOptions
  extends
    Partial<Omit<MapLayout, "width" | "height" | "infinite">>,
    Pick<LoadWorldOptions, "margin" | "onWarning" | "limits"> {
  /**
   * Fills `piece.map`, or gives the piece, at once or later. It must make the same piece each time that it is asked.
   * A returned layer or object of `piece.map` counts as nothing, so a short arrow function may end by adding one.
   *
   * Each `update` starts one piece, and more only until a millisecond is spent. If the function throws, the world fires
   * one `error` event and tries again later. The tilesets of a piece that comes as bytes are matched by name.
   */
  generate: (
    piece: Piece,
  ) => PieceContent | Layer | MapObject | void | Promise<PieceContent | Layer | MapObject | void>;
  /** The tilesets that all pieces share. The first starts at gid 1, and each follows on from the one before. */
  tilesets?: readonly Tileset[] | undefined;
  /**
   * The names of the tile layers that each piece starts with, back to front. Default: none. If there are any, gids that
   * `generate` returns must be for layers that the piece has.
   */
  layers?: readonly string[] | undefined;
  /** The columns of a piece. Default: 32. A piece's size must be even along a stagger axis. */
  pieceWidth?: number | undefined;
  /** The rows of a piece. Default: `pieceWidth`. */
  pieceHeight?: number | undefined;
  /** The world's name. */
  name?: string | undefined;
  /** The world's custom properties. */
  properties?: PropertyValues | undefined;
}

const OPTIONS: readonly (keyof GenerateWorldOptions)[] = [
  "generate",
  "tilesets",
  "layers",
  "pieceWidth",
  "pieceHeight",
  "name",
  "properties",
  "margin",
  "onWarning",
  "limits",
  "orientation",
  "tileWidth",
  "tileHeight",
  "renderOrder",
  "staggerAxis",
  "staggerIndex",
  "hexSideLength",
  "skewX",
  "skewY",
];

/** `generateWorld`, on a given platform. */
export function generateWorldOn(platform: Platform, options: GenerateWorldOptions): World {
  checkKeys("generateWorld", options, OPTIONS);
  const { generate, layers = [], pieceWidth = 32, pieceHeight = pieceWidth, limits } = options;
  const { tilesets: given = [], onWarning: warn = warnInConsole } = options;
  if (typeof generate !== "function")
    throw badArgument(`generate must be a function, not ${quote(generate)}.`);
  if (!Array.isArray(given) || !given.every((each) => each instanceof Tileset))
    throw badArgument(`tilesets must be a list of tilesets, such as loadTileset gives, not ${quote(given)}.`);
  if (!Array.isArray(layers) || !layers.every((each) => typeof each === "string"))
    throw badArgument(`layers must be a list of names, such as ["Ground"], not ${quote(layers)}.`);
  const tilesets: readonly Tileset[] = [...given];
  const first = options.tileWidth === undefined ? modelTileset(tilesets) : undefined;
  const { tileWidth = first?.tileWidth, tileHeight = first?.tileHeight } = options;
  const layout = completeLayout({
    ...options,
    tileWidth,
    tileHeight,
    width: checkWhole("pieceWidth", pieceWidth, 1),
    height: checkWhole("pieceHeight", pieceHeight, 1),
  });
  const lattice = new Lattice(layout);
  const pacer = new Pacer();
  // It has read no image, so it can't ask for one again.
  const stock = new Stock(() => Promise.resolve([]));
  const edits = new PieceLedger(stock.shares, warn);
  edits.pieceSize = [layout.width, layout.height];

  const make = async (index: number, name: string, signal: AbortSignal): Promise<TileMap> => {
    const place = lattice.placeOf(index);
    const origin = lattice.originOf(place);
    const { width, height } = layout;
    const map = new TileMap({ ...layout, ...origin, tilesets });
    map.customTypes = tilesets[0]?.customTypes ?? [];
    for (const layer of layers) map.addLayer(new TileLayer(layer));
    const piece = { name, col: place.x * width, row: place.y * height, width, height, map, signal };
    const content = await generate(piece);
    signal.throwIfAborted();
    const made = await completePiece(platform, piece, content, {
      layout,
      shared: tilesets,
      limits,
      listsLayers: layers.length > 0,
    });
    // Its ids follow from the order in which the generator adds things, which another version may change.
    made.layerIds.lasting = made.objectIds.lasting = false;
    return Object.assign(made, origin, { ownPosition: { x: 0, y: 0 } });
  };
  const create = (index: number): WorldMember => {
    const entry = lattice.entryOf(index);
    const read = (signal: AbortSignal | undefined): Promise<TileMap> =>
      pacer.run(() => make(index, entry.name, signal!), signal!);
    return new WorldMember(entry, read, stock, edits, { placed: false });
  };

  const world = new World({
    name: options.name ?? "",
    location: undefined,
    format: "generated",
    properties: new Properties(undefined, options.properties),
    members: { lattice, create, nextFrame: () => pacer.nextFrame() },
    stock,
    edits,
    grid: gridLike(new TileMap(layout)),
    margin: options.margin,
    warn,
  });
  tilesets.forEach((tileset, index) => {
    const isFirst = tilesets.findIndex(({ name }) => name === tileset.name) === index;
    stock.share(tileset);
    edits.openTileset(tileset, isFirst ? tileset.name : `${tileset.name}@${index}`);
  });
  return makeDrawable(world);
}

/** The tileset whose tile size a world takes. One with no picture, as for an IntGrid's values, says nothing of that. */
function modelTileset(tilesets: readonly Tileset[]): Tileset | undefined {
  return (
    tilesets.find(({ image }) => image) ??
    tilesets.find(({ tiles }) => [...tiles.values()].some(({ image }) => image)) ??
    tilesets[0]
  );
}
