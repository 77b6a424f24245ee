import { type ErrorCode, quote, TilewrightError } from "../core/errors.ts";
import { hashCells } from "../core/layer-link.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { tileUse } from "../core/tile-use.ts";
import "../formats/common-code.ts";
import { countOutside } from "../edit/copy-cells.ts";
import { findSource, takeFromSource } from "../edit/shared-layers.ts";
import type { Loading } from "./loading.ts";
import { showLocation } from "../core/location.ts";
import type { Excerpt } from "./options.ts";
import { unreadLinks } from "./unread-links.ts";

/** Reads a map from its bytes, with its links not followed. */
type MapDecoder = (
  bytes: Uint8Array,
  file: string,
  loading: Loading,
  excerpt: Excerpt,
) => Promise<{ map: TileMap }>;

/** A later try at the links of a map that is in use. */
interface Retry {
  /** Whether a layer of the map still waits for its source. */
  readonly waits: (layer: TileLayer) => boolean;
  readonly apply: (change: () => void) => void;
}

/** Gives the linked layers of a map that has just been read the cells of their sources. */
export async function followLinks(
  map: TileMap,
  file: string,
  loading: Loading,
  read: MapDecoder,
  { region }: Excerpt,
  retry?: Retry,
): Promise<void> {
  const { files, context } = loading;
  const maps = new Map<string, TileMap>(map.partial ? [] : [[loading.baseOf(file), map]]);
  const done = new Set<TileLayer>();
  const unread = new Map<TileLayer, ErrorCode>();
  const isLeftAlone = (layer: TileLayer): boolean => layer.map === map && retry?.waits(layer) === false;

  // Links are followed layer by layer, so two maps may each take a layer from the other.
  const follow = async (layer: TileLayer, from: string, chain: readonly TileLayer[]): Promise<void> => {
    const { link } = layer;
    if (!link || done.has(layer) || isLeftAlone(layer)) return;
    const name = `Layer ${quote(layer.name)}`;
    const place = { file: from };
    const path = link.source ?? link.location;
    const warn = (reason: string): void => context.warn(new TilewrightError("link", reason, place));
    if (chain.includes(layer) || chain.length >= context.limits.depth) {
      const code = chain.includes(layer) ? "cycle" : "limit";
      const fault =
        code === "cycle" ? "leads back to itself" : `ends a chain of over ${context.limits.depth} links`;
      const error = new TilewrightError(
        code,
        `${name} is linked to ${quote(path)}, and ${fault}. Unlink one of the layers.`,
        place,
      );
      if (!context.lenient) throw error;
      return context.warn(error);
    }

    let holder: TileMap;
    let location: string;
    try {
      const found = await files.referenced(path, place, loading.baseOf(from), "linked map");
      ({ location } = found);
      holder = maps.get(location) ?? (await read(found.bytes, showLocation(location), loading, {})).map;
      maps.set(location, holder);
    } catch (error) {
      if (!(error instanceof TilewrightError) || error.code === "limit" || error.code === "forbidden")
        throw error;
      unread.set(layer, error.code);
      return warn(
        `${name} uses its own copy of the cells. ${error.file === from ? error.reason : error.message}`,
      );
    }
    const source = findSource(holder, layer);
    if (!source)
      return warn(
        `${name} uses its own copy of the cells, since ${quote(path)} has no tile layer named ${quote(link.layer ?? layer.name)}.`,
      );
    await follow(source, showLocation(location), [...chain, layer]);
    done.add(layer);
    // The game may have changed the layer meanwhile.
    if (!layer.map || layer.link !== link || isLeftAlone(layer)) return;
    if (unread.has(source)) unread.set(layer, unread.get(source)!);

    const copy = hashCells(layer);
    const isOurs = layer.map === map;
    // A link that was made by hand has no hash, and so any cell of its copy may be someone's work.
    const isPainted = link.hash === undefined ? layer.chunks.size > 0 : copy !== link.hash;
    const take = (): void => {
      layer.link = { ...link, location };
      takeFromSource(layer, source, isOurs ? region : undefined);
    };
    if (retry && isOurs)
      retry.apply(() => {
        dropStandIns(map, holder);
        take();
      });
    else take();
    if (isPainted && copy !== layer.link.hash && !(isOurs && region)) {
      if (isOurs) map.paintedCopies = [...map.paintedCopies, layer];
      warn(
        `${name} is linked to ${quote(path)}, but its copy here has been edited. The source wins, so those edits don't show, and a save over them is refused. Make them in the source, or unlink the layer.`,
      );
    }
    const outside = countOutside(source, layer.map.bounds);
    if (outside > 0)
      warn(
        `${name} is linked to ${quote(path)}, of which ${outside} tiles lie outside this map and don't show.`,
      );
  };
  for (const layer of map.allLayers()) if (layer.type === "tile") await follow(layer, file, []);
  noteUnread(map, unread, file, read, { region });
}

/** Remembers how to follow the links that failed. A layer that is edited or linked anew meanwhile keeps what it has. */
function noteUnread(
  map: TileMap,
  unread: ReadonlyMap<TileLayer, ErrorCode>,
  file: string,
  read: MapDecoder,
  excerpt: Excerpt,
): void {
  const ours = [...unread].filter(([layer]) => layer.map === map);
  unreadLinks.delete(map);
  if (ours.length === 0) return;
  const states = new Map(ours.map(([layer]) => [layer, { link: layer.link, hash: hashCells(layer) }]));
  const waits = (layer: TileLayer): boolean => {
    const state = states.get(layer);
    return state !== undefined && state.link === layer.link && state.hash === hashCells(layer);
  };
  unreadLinks.set(map, {
    code: ours.some(([, code]) => code === "unreadable") ? "unreadable" : ours[0]![1],
    retry: (loading, apply) => followLinks(map, file, loading, read, excerpt, { waits, apply }),
  });
}

/** An empty tileset that stands for a file which failed, and that nothing uses, gives way to the one that a source has read. */
function dropStandIns(map: TileMap, holder: TileMap): void {
  for (const entry of map.tilesets) {
    const { tileset } = entry;
    if (tileset.ownFile?.state !== "missing" || tileUse(map, map.allLayers()).has(entry)) continue;
    const real = [...tileUse(holder, holder.allLayers()).keys()].find(
      (each) => each.tileset.location === tileset.location && each.tileset.ownFile?.state !== "missing",
    );
    if (real && map.removeTileset(tileset)) map.addTileset(real.tileset);
  }
}
