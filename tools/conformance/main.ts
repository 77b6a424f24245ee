// Checks loading and drawing against a folder of maps with Tiled's own pictures of them. See docs/development.md.
// `--out` writes each picture as <out>/<map path>.png, under a folder for each back end if there are several, with
// objects hidden where the manifest says so. Beside it go .sprites.png, where there is a reference with only tile
// objects, and .diff.png for a picture that is over 2 levels off: yellow up to 8 levels, and red beyond.

import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { ImageData } from "@napi-rs/canvas";
import { Command, Option } from "commander";
import { loadMap } from "tilewright";
import { checkModel } from "./cells.ts";
import { comparerFor, decode, LEVELS } from "./compare.ts";
import type { Subject } from "./content.ts";
import { checkLdtk } from "./ldtk.ts";
import { repaint } from "./ldtk-rules.ts";
import type { ManifestEntry } from "./manifest.ts";
import { BACK_ENDS, type BackEndName } from "./picture-source.ts";
import { openBackEnds } from "./renderers.ts";
import { isAcceptable } from "./verdict.ts";
import { checkWorld } from "./world.ts";

const flags = new Command("npm run conformance --")
  .requiredOption("--maps <dir>", "the folder that holds manifest.json")
  .addOption(
    new Option("--renderer <names...>", "the back ends to draw with").choices(BACK_ENDS).default(["skia"]),
  )
  .option("--out <dir>", "write each picture, and a .diff.png for each that differs, under this folder")
  .option("--only <text>", "only the maps whose path contains this")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ maps: string; renderer: BackEndName[]; out?: string; only?: string }>();

// npm runs scripts in the package's folder, but paths are meant from where it was called.
const fromCaller = (file: string): string => path.resolve(process.env.INIT_CWD ?? ".", file);
const folder = fromCaller(flags.maps);
const manifest = await readFile(path.join(folder, "manifest.json"), "utf8").then(
  (text) => JSON.parse(text) as ManifestEntry[],
  (error: Error) => {
    console.error(`Can't read the manifest: ${error.message}`);
    process.exit(1);
  },
);

const opened = await openBackEnds(flags.renderer, folder);
const totals = { maps: 0, worlds: 0, projects: 0, levels: 0, plain: 0, caveated: 0 };
const repainted = { layers: 0, tiles: 0, matched: 0, older: 0 };
/** Each back end, with the files that fail on it and how many of Tiled's pictures it matches. */
const backEnds = opened.sources.map((source) => ({
  source,
  failed: new Set<string>(),
  plain: 0,
  caveated: 0,
}));
type BackEnd = (typeof backEnds)[number];

/** Notes a fault of one back end, or without one, of them all. */
function fail(map: string, problem: string, backEnd?: BackEnd): void {
  for (const { failed } of backEnd ? [backEnd] : backEnds) failed.add(map);
  console.log(`FAIL  ${map}${backEnd ? ` on ${backEnd.source.name}` : ""}: ${problem}`);
}

async function save(
  { source }: BackEnd,
  name: string,
  png: () => Promise<Uint8Array> | Uint8Array,
): Promise<void> {
  if (flags.out === undefined) return;
  const file = path.join(fromCaller(flags.out), backEnds.length > 1 ? source.name : "", name);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, await png());
}

/** Draws one picture on each back end, and judges it. Returns the back ends that match the reference. */
async function checkPicture(
  map: string,
  name: string,
  subject: Subject,
  reference: ImageData | undefined,
  caveats: string[],
): Promise<BackEnd[]> {
  const compare = reference && comparerFor(reference);
  const matching: BackEnd[] = [];
  const checkOn = async (backEnd: BackEnd): Promise<void> => {
    const png = await backEnd.source.draw(map, subject);
    await save(backEnd, `${name}.png`, () => png);
    const difference = await compare?.(png);
    if (!difference) return;
    if (difference.worst <= LEVELS) {
      matching.push(backEnd);
      return;
    }
    await save(backEnd, `${name}.diff.png`, () => difference.picture());
    const words = `${(difference.share * 100).toFixed(4)}% of pixels differ, by up to ${difference.worst} levels (${caveats.join(", ") || "no caveat"})`;
    if (isAcceptable(difference, caveats)) console.log(`near  ${name} on ${backEnd.source.name}: ${words}`);
    else fail(map, name === map ? words : `in ${name}, ${words}`, backEnd);
  };
  for (const backEnd of backEnds)
    await checkOn(backEnd).catch((error: Error) => fail(map, error.message, backEnd));
  return matching;
}

/** The same, with one of Tiled's pictures as the reference, if there is one. */
async function checkAgainstTiled(
  map: string,
  name: string,
  subject: Subject,
  file?: string | null,
  caveats: string[] = [],
): Promise<void> {
  const reference = file ? await decode(await readFile(path.join(folder, file))) : undefined;
  const kind = caveats.length === 0 ? "plain" : "caveated";
  if (reference) totals[kind]++;
  for (const backEnd of await checkPicture(map, name, subject, reference, caveats)) backEnd[kind]++;
}

function checkProject(entry: ManifestEntry): Promise<string[]> {
  totals.projects++;
  return checkLdtk(folder, entry, async (level, reference, caveats) => {
    totals.levels++;
    const { layers, tiles, matched, older, problems } = await repaint(path.join(folder, entry.map), level);
    repainted.layers += layers;
    repainted.tiles += tiles;
    repainted.matched += matched;
    repainted.older += older.length;
    for (const name of older)
      console.log(`older ${entry.map}.${level}: an earlier LDtk painted layer ${name}`);
    for (const problem of problems) fail(entry.map, `in level ${level}, ${problem}`);
    await checkPicture(
      entry.map,
      `${entry.map}.${level}`,
      { content: "no-objects", level },
      reference,
      caveats,
    );
  });
}

/** Checks a file's pictures, and returns what is wrong with its model. */
async function check(entry: ManifestEntry): Promise<string[]> {
  const { map, format, referenceNote, spritesReference } = entry;
  if (format === "ldtk") return checkProject(entry);
  const file = path.join(folder, map);
  const files = format === "world" ? await readdir(path.dirname(file)) : undefined;
  if (files) totals.worlds++;
  const problems = files
    ? await checkWorld(file, entry)
    : checkModel(await loadMap(file, { decodeImages: false, onWarning: () => undefined }), entry);
  if (referenceNote === "parse-only") return problems;
  const content = referenceNote === "object layers hidden" ? "no-objects" : "all";
  await checkAgainstTiled(map, map, { content, files }, entry.reference, entry.caveats);
  if (spritesReference) {
    const subject: Subject = { content: "tile-objects", files };
    await checkAgainstTiled(map, `${map}.sprites`, subject, spritesReference, entry.spritesCaveats);
  }
  return problems;
}

for (const entry of manifest.filter(({ map }) => map.includes(flags.only ?? ""))) {
  totals.maps++;
  for (const problem of await check(entry).catch((error: Error) => [error.message])) fail(entry.map, problem);
}
await opened.close();

for (const { source, failed, plain, caveated } of backEnds) {
  console.log(
    `${source.description}: ${totals.maps - failed.size} of ${totals.maps} files pass. They include ${totals.worlds} worlds, and ${totals.projects} LDtk projects with ${totals.levels} levels.`,
  );
  console.log(
    `Within ${LEVELS} levels of Tiled: ${plain} of ${totals.plain} pictures with no caveat, ${caveated} of ${totals.caveated} with one.`,
  );
}
console.log(
  `LDtk's rules paint ${repainted.matched} of the ${repainted.tiles} tiles that it saved in ${repainted.layers} auto-layers. Layers that match only as an earlier LDtk paints: ${repainted.older}.`,
);
process.exitCode = backEnds.some(({ failed }) => failed.size > 0) ? 1 : 0;
