// Runs some tries, telling the parent of each before it starts, so that a hang or a crash can be laid at its door.

import { readdirSync, readFileSync, statSync, writeSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { encodeMap, loadMap, loadWorld, type MapFormat, TilewrightError } from "tilewright";
import { diffMaps, mergeMaps } from "tilewright/edit";
import { mutate } from "./mutate.ts";
import { mutateTwmap } from "./mutate-twmap.ts";
import { usePatch } from "./patch.ts";
import { Random } from "./random.ts";

/** Lower than the defaults, so that what a file may rightly ask for stays far below the cap on memory. */
const LIMITS = { cells: 2 ** 20, fileBytes: 2 ** 22 };
/** The most that the process may ever take, with the buffers that the cap on its heap does not cover. */
const MOST_BYTES = 768 * 2 ** 20;
/** The map that the fixtures' patches were made on. */
const PATCHED = "harbour/harbour.tmx";
const FORMATS: readonly MapFormat[] = ["tmx", "tmj", "twmap", "layered"];

const folder = fileURLToPath(new URL("../../test/fixtures", import.meta.url));
const seeds = new Map<string, Uint8Array>(
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .toSorted()
    .map((name) => [name.replaceAll(path.sep, "/"), readFileSync(path.join(folder, name))]),
);
const readerOf =
  (files: ReadonlyMap<string, Uint8Array>, asked?: Set<string>) =>
  (location: string): Promise<Uint8Array> => {
    const bytes = files.get(location);
    if (bytes) asked?.add(location);
    return bytes ? Promise.resolve(bytes) : Promise.reject(new Error("no such file"));
  };

/** Opens a file as a game would. A map that opens is also written, read back, compared and merged. */
async function use(
  entry: string,
  read: ReturnType<typeof readerOf>,
  random: Random | undefined,
): Promise<void> {
  const near = [...seeds.keys()].filter((name) => path.posix.dirname(name) === path.posix.dirname(entry));
  const project = near.find((name) => name.endsWith(".tiled-project"));
  const options = { read, project, limits: LIMITS, decodeImages: false, onWarning: (): void => undefined };
  if (entry.endsWith(".world") || (entry.endsWith(".ldtk") && random?.below(2) !== 0)) {
    const world = await loadWorld(entry, {
      ...options,
      files: near.map((name) => path.posix.basename(name)),
    });
    for (const each of world.entries.slice(0, 8)) await world.load(each);
    return;
  }
  const isPatch = entry.endsWith(".patch");
  const map = await loadMap(isPatch ? PATCHED : entry, options);
  if (isPatch) usePatch(map, await read(entry), LIMITS);
  if (!random || random.below(3) > 0 || map.width * map.height > 2 ** 16) return;
  const format = random.pick(FORMATS);
  const bytes = await encodeMap(map, { read, format, force: true, onWarning: options.onWarning });
  // A damaged project goes unnoticed by a map that has no use for it, so the copy gets none.
  const copy = await loadMap(bytes, {
    ...options,
    project: undefined,
    limits: {},
    location: map.location,
  }).catch((error: unknown) => {
    throw new Error(`What was written as ${format} does not open: ${String(error)}`);
  });
  diffMaps(map, copy);
  mergeMaps(map, copy, map);
}

const entries: { name: string; needs: string[] }[] = [];
for (const name of seeds.keys()) {
  if (!/\.(?:tmx|tmj|js|jsonc?|twmap|ldtk|world|patch)$/.test(name)) continue;
  const asked = new Set<string>();
  await use(name, readerOf(seeds, asked), undefined).catch(() => undefined);
  entries.push({ name, needs: [...asked] });
}

const [first = 0, end = 0] = process.argv.slice(2, 4).map(Number);
const chosen = entries.filter(({ name }) => name.includes(process.argv[4] ?? ""));
const tell = (line: string): number => writeSync(1, `${line}\n`);
for (let index = first; index < end; index++) {
  const random = new Random(index);
  const { name, needs } = random.pick(chosen);
  const victim = random.below(2) === 0 || name.endsWith(".patch") ? name : random.pick(needs);
  const names = needs.map((each) => path.posix.relative(path.posix.dirname(victim), each));
  const bytes = (victim.endsWith(".twmap") ? mutateTwmap : mutate)(seeds.get(victim)!, random, names);
  tell(`try ${index} ${victim}`);
  let outcome = "opened";
  try {
    await use(name, readerOf(new Map(seeds).set(victim, bytes)), random);
  } catch (error) {
    outcome =
      error instanceof TilewrightError
        ? "refused"
        : `failed ${JSON.stringify(error instanceof Error ? error.stack : error)}`;
  }
  if (process.resourceUsage().maxRSS * 1024 > MOST_BYTES)
    throw new Error("The process has outgrown its cap on memory.");
  tell(outcome);
}
