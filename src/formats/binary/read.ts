import { type DeferredCells, SQUARE_SIZE } from "../../core/chunk-store.ts";
import type { CustomType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import { intersectRegions, type Region } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { followCovers } from "../../grid/stacks/covers.ts";
import type { ReadContext } from "../context.ts";
import { type Fields, isFields, Source } from "../source.ts";
import { readCustomTypes } from "../tiled/project.ts";
import { readTiledMap } from "../tiled/read.ts";
import type { Gids } from "../tiled/scan-gids.ts";
import { MISSING } from "./constants.ts";
import { fromRow } from "./object-rows.ts";
import { highestIdIn, readRegion } from "./read-region.ts";
import { type PackedBlocks, splitBlocks, type StoredLayer } from "./table.ts";
import { type RegionContent, Unpacker } from "./unpacker.ts";
import "../common-code.ts";

/** A layer with more regions than this is decoded as it is needed. A first frame may well need this many. */
const MOST_DECODED = 4;

/** The part of a map that is wanted. What lies wholly outside it is not decoded. */
export interface Wanted {
  readonly layers?: readonly string[] | undefined;
  readonly region?: Region | undefined;
}

/**
 * Reads a `.twmap`. Its description is in the shape of Tiled's JSON, so that reader builds all but the cells.
 * It holds the custom types that it uses; a project, if there is one, adds the others.
 */
export async function readTwmap(
  bytes: Uint8Array,
  file: string,
  outer: ReadContext,
  wanted: Wanted,
  projectTypes: readonly CustomType[],
): Promise<{ map: TileMap; source: Source }> {
  const blocks = splitBlocks(bytes, file);
  const unpacker = new Unpacker(file, outer.limits);
  const description = unpacker.json(blocks.description, "its description");
  const root = new Source(description, file, withHeldFiles(outer, description, file, blocks, unpacker));
  const source = root.at("map");

  const chosen = listLayers(source, wanted.layers, !wanted.layers);
  if (chosen.length !== blocks.layers.length)
    throw root.error(
      "invalid",
      `The file is damaged: it describes ${chosen.length} layers, and its table has ${blocks.layers.length}.`,
    );
  chosen.forEach((fields, index) => {
    const { objects } = blocks.layers[index]!;
    if (!fields || !objects) return;
    const rows = unpacker.json(objects, `the objects of layer ${quote(fields.name)}`);
    fields.objects = Array.isArray(rows) ? rows.map(fromRow) : rows;
  });

  const held = root.at("types").absent ? [] : readCustomTypes(root.at("types"));
  const types = new Map([...projectTypes, ...held].map((type) => [`${type.type} ${type.name}`, type]));
  const map = await readTiledMap(source, [...types.values()]);
  for (const [index, layer] of map.allLayers().entries()) {
    if (layer.type === "tile" && chosen[index])
      await readCells(layer, blocks.layers[index]!, wanted.region, unpacker, root);
  }
  followCovers(map);
  return { map, source: root };
}

/** Every layer's description in the order of the table, or undefined for one that is not wanted. */
function listLayers(
  parent: Source,
  names: Wanted["layers"],
  within: boolean,
  depth = 0,
): (Fields | undefined)[] {
  parent.checkDepth(depth, "these groups");
  return parent
    .at("layers")
    .items()
    .flatMap((layer) => {
      const fields = layer.value;
      if (!isFields(fields)) throw layer.mismatch("an object");
      // Its cells are not here, and that is no cause for a warning.
      fields.chunks = [];
      const chosen = within || names?.includes((fields.name ?? "") as string) === true;
      return [
        chosen ? fields : undefined,
        ...(fields.type === "group" ? listLayers(layer, names, chosen, depth + 1) : []),
      ];
    });
}

async function readCells(
  layer: TileLayer,
  { regions }: StoredLayer,
  area: Region | undefined,
  unpacker: Unpacker,
  root: Source,
): Promise<void> {
  const firstgids = layer.map!.tilesets.map(({ firstgid }) => firstgid);
  const defers =
    !area &&
    !root.context.decodesAtOnce &&
    regions.length > MOST_DECODED &&
    regions.every(({ region }) => isInOneSquare(region));
  const deferred: DeferredCells[] = [];
  for (const { region, block } of regions) {
    const part = area ? intersectRegions(region, area) : region;
    if (part.width * part.height === 0) continue;
    // However thin it is, it takes whole chunks.
    root.context.spend("cells", Math.max(16, region.width) * Math.max(16, region.height), root);
    const content = await unpacker.region(
      block,
      `layer ${quote(layer.name)}, from cell (${region.col}, ${region.row})`,
    );
    const start = (part.row - region.row) * region.width + part.col - region.col;
    if (defers) deferred.push(deferredCells(content, region, firstgids));
    else
      layer.chunks.write(
        part,
        content.read((bytes) => readRegion(bytes, region, firstgids)),
        start,
        region.width,
      );
  }
  if (defers) layer.chunks.defer(deferred);
}

function deferredCells(content: RegionContent, region: Region, firstgids: readonly number[]): DeferredCells {
  const idCeiling = content.read((bytes) => highestIdIn(bytes, firstgids));
  const read = (): Gids => content.read((bytes) => readRegion(bytes, region, firstgids));
  // What waits must take no more room than its cells would, since the limits count those.
  return { region, idCeiling, read: content.size > 4 * region.width * region.height ? giving(read()) : read };
}

function giving(gids: Gids): () => Gids {
  return () => gids;
}

function isInOneSquare({ col, row, width, height }: Region): boolean {
  return (
    (col & (SQUARE_SIZE - 1)) + width <= SQUARE_SIZE && (row & (SQUARE_SIZE - 1)) + height <= SQUARE_SIZE
  );
}

/** A context that finds tilesets, templates and embedded images in the file itself. */
function withHeldFiles(
  outer: ReadContext,
  description: unknown,
  file: string,
  blocks: PackedBlocks,
  unpacker: Unpacker,
): ReadContext {
  const documents = new Map<string, Source>();
  const bytes = blocks.images.map((block, index) => unpacker.image(block, `embedded image ${index}`));
  const images = new Map<string, Promise<MapImage>>();
  const context: ReadContext = {
    ...outer,
    lenient: false,
    keepColumns: true,
    // Maps of a world share a tileset only if their copies of it are the same.
    share(key, make) {
      const held = [...documents.values()].find(({ origin }) => key.endsWith(`\n${origin}`));
      return held && bytes.length === 0
        ? outer.share(`${key}\n${context.locate(".", { file })}\n${JSON.stringify(held.value)}`, make)
        : make();
    },
    document(path, from, what) {
      const held = documents.get(path) ?? new Source(description, file, context).at("files").at(path);
      if (held.absent)
        return Promise.reject(
          held.error("invalid", `The file is damaged: it lacks its copy of the ${what} ${quote(path)}.`),
        );
      if (held.get(MISSING) === true) held.missing = Reflect.deleteProperty(held.value as Fields, MISSING);
      held.origin = outer.locate(path, from);
      documents.set(path, held);
      return Promise.resolve(held);
    },
    image(reference, from) {
      const embedded = bytes[Number(/^twmap:(\d+)$/.exec(reference.source ?? "")?.[1])];
      if (!embedded) return outer.image(reference, from);
      const key = `${reference.source} ${reference.transparentColor}`;
      if (!images.has(key)) images.set(key, outer.image({ ...reference, source: undefined, embedded }, from));
      return images.get(key)!;
    },
  };
  return context;
}

// For a converted LDtk level. Importing its own file on demand would split shared code, and grow every page.
export { followCovers };
