// Sends a folder of Tiled maps through every writer, and checks what comes back. See docs/development.md.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Command } from "commander";
import {
  encodeMap,
  loadMap,
  type LoadOptions,
  mapFrame,
  type MapFormat,
  saveMap,
  type TileMap,
} from "tilewright";
import { renderPng } from "tilewright/node";
import { imagesOf } from "../../src/core/map-images.ts";
import { nodePlatform } from "../../src/node/platform.ts";
import { comparePictures } from "../conformance/compare.ts";
import type { ManifestEntry } from "../conformance/manifest.ts";
import { dumpMap } from "../dump-map.ts";
import { measure, type Sizes } from "./sizes.ts";
import { drawWithTiled, hasTiled } from "./tiled.ts";

const MEASURED_CELLS = 1600;
const MOST_OF_ZLIB = 0.65;
/** Our pictures of larger maps are drawn reduced. */
const MOST_PIXELS = 2 ** 21;

const flags = new Command("npm run round-trip --")
  .requiredOption("--maps <dir>", "the folder that holds manifest.json")
  .option("--only <text>", "only the maps whose path contains this")
  .option("--tiled", "also have Tiled's tmxrasterizer draw each original, and what was written")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ maps: string; only?: string; tiled?: boolean }>();

const folder = path.resolve(process.env.INIT_CWD ?? ".", flags.maps);
const manifest = JSON.parse(await readFile(path.join(folder, "manifest.json"), "utf8")) as ManifestEntry[];
const { tiled } = flags;
if (tiled && !(await hasTiled())) throw new Error("There is no tmxrasterizer on the PATH. Install Tiled.");
const scratch = await mkdtemp(path.join(tmpdir(), "tilewright-"));
const tiledPng = path.join(scratch, "tiled.png");
const unrepeated = new Set<string>();
const onWarning = (): void => undefined;
const totals = { maps: 0, failed: 0, identical: 0, drawnByTiled: 0 };
const sizes: Sizes[] = [];

async function isSamePicture(a: Uint8Array | undefined, b: Uint8Array): Promise<boolean> {
  return a !== undefined && (Buffer.from(a).equals(b) || (await comparePictures(a, b)).worst === 0);
}

/** JSON can't embed an image, so one comes back as a file beside the map. Its bytes must be the same. */
async function dumpAsEmbedded(map: TileMap): Promise<unknown> {
  for (const image of imagesOf(map))
    if (image.location?.startsWith(scratch))
      Object.assign(image, { embedded: await readFile(image.location) });
  return dumpMap(map);
}

/** Tiled 1.8 repeats an image layer in TMX but not in JSON, even in JSON of its own. */
async function agreeWithoutRepeats(
  file: string,
  options: LoadOptions,
  formats: readonly MapFormat[],
): Promise<boolean> {
  const map = await loadMap(file, options);
  const repeating = map
    .allLayers()
    .filter((layer) => layer.type === "image" && (layer.repeatX || layer.repeatY));
  for (const layer of repeating) Object.assign(layer, { repeatX: false, repeatY: false });
  const pictures = [];
  for (const format of repeating.length > 0 ? formats : []) {
    await saveMap(map, path.join(scratch, `plain.${format}`), { onWarning });
    pictures.push(await drawWithTiled(path.join(scratch, `plain.${format}`), tiledPng));
  }
  return pictures[1] !== undefined && isSamePicture(pictures[0], pictures[1]);
}

async function check(file: string): Promise<string[]> {
  const problems: string[] = [];
  const options = {
    project: (await nodePlatform.findProject?.(file, undefined)) ?? (false as const),
    onWarning,
  };
  const original = await loadMap(file, options);
  const { width, height } = mapFrame(original);
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  const draw = (map: TileMap): Promise<Uint8Array> => renderPng(map, { scale, shapes: true });
  const [model, picture] = [dumpMap(original), await draw(original)];
  const byTiled = tiled ? await drawWithTiled(file, tiledPng) : undefined;
  if (byTiled) totals.drawnByTiled++;

  // Each is written from the one before, and the last shows that nothing of Tiled's was lost in a .twmap.
  let map = original;
  for (const [step, format] of (["tmx", "tmj", "twmap", "tmx"] as const).entries()) {
    const written = path.join(scratch, String(totals.maps), `${step}.${format}`);
    await saveMap(map, written, { onWarning });
    map = await loadMap(written, options);
    if (!isDeepStrictEqual(await dumpAsEmbedded(map), model))
      problems.push(`as ${format}, its model differs`);
    if (!(await isSamePicture(await draw(map), picture))) problems.push(`as ${format}, its picture differs`);
    if (
      !byTiled ||
      format === "twmap" ||
      (await isSamePicture(await drawWithTiled(written, tiledPng), byTiled))
    )
      continue;
    if (
      format !== original.format &&
      (await agreeWithoutRepeats(file, options, [format, original.format as MapFormat]))
    )
      unrepeated.add(file);
    else problems.push(`as ${format}, Tiled draws it otherwise`);
  }

  const again = await encodeMap(original, { format: original.format as MapFormat, onWarning });
  if ((await readFile(file)).equals(again)) totals.identical++;
  if (original.format === "tmx" && original.width * original.height >= MEASURED_CELLS) {
    const size = await measure(original);
    sizes.push(size);
    if (size.file >= size.gzipped)
      problems.push(`its .twmap has ${size.file} bytes, and its gzipped TMX ${size.gzipped}`);
  }
  return problems;
}

for (const { map, format } of manifest) {
  if (!format.startsWith("tm") || !map.includes(flags.only ?? "")) continue;
  const problems = await check(path.join(folder, map)).catch((error: Error) => [error.message]);
  totals.maps++;
  if (problems.length > 0) totals.failed++;
  for (const problem of problems) console.log(`FAIL  ${map}: ${problem}`);
}
await rm(scratch, { recursive: true });

const sum = (key: keyof Sizes): number => sizes.reduce((total, size) => total + size[key], 0);
const ratio = sum("tiles") / sum("zlib");
console.log(
  `${totals.maps - totals.failed} of ${totals.maps} maps pass. Saved unchanged, ${totals.identical} keep every byte.`,
);
if (tiled)
  console.log(
    `Tiled could read ${totals.drawnByTiled} of the originals. Between TMX and JSON, ${unrepeated.size} differ only by its repeating of image layers.`,
  );
if (sizes.length > 0) {
  const worst = Math.max(...sizes.map(({ file, gzipped }) => file / gzipped));
  console.log(
    `In ${sizes.length} large TMX maps, tile data takes ${sum("tiles")} bytes against zlib's ${sum("zlib")}: ${ratio.toFixed(2)}.`,
  );
  console.log(
    `Their files take ${sum("file")} against gzip's ${sum("gzipped")}: ${(sum("file") / sum("gzipped")).toFixed(2)}, and at worst ${worst.toFixed(2)}.`,
  );
}
process.exitCode = totals.failed > 0 || (!flags.only && ratio > MOST_OF_ZLIB) ? 1 : 0;
