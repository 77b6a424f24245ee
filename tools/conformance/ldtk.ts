// oxlint-disable no-underscore-dangle -- LDtk names its keys so.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Image, ImageData } from "@napi-rs/canvas";
import { type Layer, loadImage, loadMap, mapFrame, type TileLayer, type TileMap } from "tilewright";
import { blitLayers, type RawLayer, type RawSheet } from "./ldtk-blit.ts";

/** A layer of a level, as the manifest lists it. */
interface ListedLayer {
  name: string;
  type: string;
  width: number;
  height: number;
  gridSize: number;
  tiles?: number;
  nonEmptyCells?: number;
  sha256?: string;
}

/** What the manifest says of an LDtk project. Its `layers` run level by level, the top one first. */
export interface LdtkEntry {
  map: string;
  layers?: readonly object[];
  levels?: readonly { name: string; pxWid: number; pxHei: number }[];
  objects?: number;
}

interface RawLevel {
  identifier: string;
  iid?: string;
  uid: number;
  pxWid: number;
  pxHei: number;
  externalRelPath?: string | null;
  layerInstances: RawLayer[] | null;
}

interface RawProject {
  defs: { tilesets: { uid: number; relPath: string | null; tileGridSize: number }[] };
  levels: RawLevel[];
  worlds?: { levels: RawLevel[] }[];
}

/**
 * How an LDtk project, as loaded, differs from the manifest. `checkPicture` is given each level's iid or uid, a plain
 * blit of its tiles, framed by `mapFrame`, and the caveats of that picture.
 */
export async function checkLdtk(
  folder: string,
  entry: LdtkEntry,
  checkPicture: (level: string, reference: ImageData, caveats: string[]) => Promise<void>,
): Promise<string[]> {
  const file = path.join(folder, entry.map);
  const beside = (relative: string): string => path.join(path.dirname(file), relative);
  const project = await readJson<RawProject>(file);
  const levels = [project, ...(project.worlds ?? [])].flatMap((world) => world.levels);
  const sheets = new Map<number | null, RawSheet>();
  for (const { uid, relPath, tileGridSize: size } of project.defs.tilesets) {
    // A sheet that is not there is drawn by neither side.
    const isThere = relPath && existsSync(beside(relPath));
    const image = isThere ? await loadImage(beside(relPath)) : undefined;
    if (image) sheets.set(uid, { image: image.pixels as Image, size });
  }

  const problems: string[] = [];
  const expect = (what: string, actual: unknown, expected: unknown): void => {
    if (expected !== undefined && actual !== expected)
      problems.push(`${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
  };
  const listed = [...(entry.layers ?? [])] as ListedLayer[];
  let objects = 0;
  expect("the number of levels", levels.length, entry.levels?.length);

  for (const [index, level] of levels.entries()) {
    const id = level.iid ?? String(level.uid);
    const where = `level ${level.identifier}`;
    const layers =
      level.layerInstances ?? (await readJson<RawLevel>(beside(level.externalRelPath!))).layerInstances!;
    const map = await loadMap(file, { level: id, decodeImages: false, onWarning: () => undefined });
    const stated = entry.levels?.[index];
    expect(`${where}: the name`, map.properties.get("ldtk:identifier"), stated?.name);
    expect(`${where}: the width`, map.properties.get("ldtk:width"), stated?.pxWid);
    expect(`${where}: the height`, map.properties.get("ldtk:height"), stated?.pxHei);

    for (const layer of listed.splice(0, layers.length)) {
      const what = `${where}, layer ${layer.name}`;
      if (layer.type === "Entities") {
        objects += map.objectLayer(layer.name).objects.length;
        continue;
      }
      const art = map.findLayer(layer.type === "IntGrid" ? `${layer.name} tiles` : layer.name);
      const raw = layers.find(({ __identifier }) => __identifier === layer.name)!;
      const size = project.defs.tilesets.find(({ uid }) => uid === raw.__tilesetDefUid)?.tileGridSize ?? 0;
      expect(`${what}: the number of tiles`, countTiles(art) + countBeyond(raw, size, level), layer.tiles);
      if (layer.type !== "IntGrid") continue;
      const values = valuesOf(map, map.tileLayer(layer.name), layer);
      expect(`${what}: the number of values`, values.filter(Boolean).length, layer.nonEmptyCells);
      expect(`${what}: the hash`, createHash("sha256").update(values).digest("hex"), layer.sha256);
    }

    const frame = mapFrame(map);
    const blit = blitLayers(layers, sheets, frame, level);
    const blended = map.allLayers().some(({ opacity }) => opacity < 1);
    await checkPicture(
      id,
      blit.getContext("2d").getImageData(0, 0, blit.width, blit.height),
      blended ? ["layer-opacity"] : [],
    );
  }
  expect("the number of listed layers that no level has", listed.length, 0);
  expect("the number of objects", objects, entry.objects);
  return problems;
}

async function readJson<T>(file: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await readFile(file))) as T;
}

function countTiles(layer: Layer | undefined): number {
  // A group's hidden layers only repeat tiles for collision.
  if (layer?.type === "group")
    return layer.layers.reduce((sum, each) => sum + (each.visible ? countTiles(each) : 0), 0);
  return layer?.type === "tile" ? layer.read().filter(Boolean).length : 0;
}

/** The values in LDtk's own cells, which may each be several of the map's. */
function valuesOf(map: TileMap, layer: TileLayer, { width, height, gridSize }: ListedLayer): Uint32Array {
  const span = gridSize / map.tileWidth;
  return Uint32Array.from({ length: width * height }, (_, index) => {
    const found = map.resolve(layer.get((index % width) * span, Math.floor(index / width) * span));
    return found ? (found.tileset.tile(found.id).properties.get("ldtk:value") as number) : 0;
  });
}

/** How many of a layer's tiles lie wholly outside the level, and so are left out. */
function countBeyond(layer: RawLayer, size: number, { pxWid, pxHei }: RawLevel): number {
  return [...layer.gridTiles, ...layer.autoLayerTiles].filter(({ px, f }) => {
    const x = px[0] + layer.__pxTotalOffsetX + (f & 1 ? layer.__gridSize - size : 0);
    const y = px[1] + layer.__pxTotalOffsetY + (f & 2 ? layer.__gridSize - size : 0);
    return x <= -size || y <= -size || x >= pxWid || y >= pxHei;
  }).length;
}
