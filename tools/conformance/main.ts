// Checks loading and drawing against a folder of maps with Tiled's own pictures of them. See docs/development.md.

import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { Command, Option } from "commander";
import { loadMap } from "tilewright";
import { checkModel } from "./cells.ts";
import { comparePictures, LEVELS } from "./compare.ts";
import type { Subject } from "./content.ts";
import { checkLdtk } from "./ldtk.ts";
import type { ManifestEntry } from "./manifest.ts";
import { BACK_ENDS, openBackEnd } from "./renderers.ts";
import { isAcceptable } from "./verdict.ts";
import { checkWorld } from "./world.ts";

const flags = new Command("npm run conformance --")
  .requiredOption("--maps <dir>", "the folder that holds manifest.json")
  .addOption(new Option("--renderer <name>", "the back end to draw with").choices(BACK_ENDS).default("skia"))
  .option("--out <dir>", "write each picture, and a .diff.png for each that differs, under this folder")
  .option("--only <text>", "only the maps whose path contains this")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ maps: string; renderer: (typeof BACK_ENDS)[number]; out?: string; only?: string }>();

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

const backEnd = await openBackEnd(flags.renderer, folder);
const totals = {
  maps: 0,
  failed: 0,
  worlds: 0,
  projects: 0,
  levels: 0,
  plain: 0,
  plainMatching: 0,
  caveated: 0,
  caveatedMatching: 0,
};

async function save(name: string, png: () => Promise<Uint8Array> | Uint8Array): Promise<void> {
  if (flags.out === undefined) return;
  const file = path.join(fromCaller(flags.out), name);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, await png());
}

/** Draws one picture, and returns what is wrong with it. */
async function checkPicture(
  map: string,
  name: string,
  subject: Subject,
  reference?: string | null,
  caveats: string[] = [],
): Promise<string[]> {
  const png = await backEnd.draw(map, subject);
  await save(`${name}.png`, () => png);
  if (!reference) return [];

  const difference = await comparePictures(png, await readFile(path.join(folder, reference)));
  const kind = caveats.length === 0 ? "plain" : "caveated";
  totals[kind]++;
  if (difference.worst <= LEVELS) {
    totals[`${kind}Matching`]++;
    return [];
  }
  await save(`${name}.diff.png`, () => difference.picture());
  const words = `${(difference.share * 100).toFixed(4)}% of pixels differ, by up to ${difference.worst} levels (${caveats.join(", ") || "no caveat"})`;
  if (!isAcceptable(difference, caveats))
    return [`${subject.content === "tile-objects" ? "with tile objects, " : ""}${words}`];
  console.log(`near  ${name}: ${words}`);
  return [];
}

function checkProject(entry: ManifestEntry): Promise<string[]> {
  totals.projects++;
  return checkLdtk(folder, entry, async (level) => {
    const png = await backEnd.draw(entry.map, { content: "no-objects", level });
    totals.levels++;
    await save(`${entry.map}.${level}.png`, () => png);
    return png;
  });
}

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
  problems.push(...(await checkPicture(map, map, { content, files }, entry.reference, entry.caveats)));
  if (spritesReference) {
    const subject: Subject = { content: "tile-objects", files };
    problems.push(
      ...(await checkPicture(map, `${map}.sprites`, subject, spritesReference, entry.spritesCaveats)),
    );
  }
  return problems;
}

for (const entry of manifest.filter(({ map }) => map.includes(flags.only ?? ""))) {
  const problems = await check(entry).catch((error: Error) => [error.message]);
  totals.maps++;
  if (problems.length > 0) totals.failed++;
  for (const problem of problems) console.log(`FAIL  ${entry.map}: ${problem}`);
}
await backEnd.close();

console.log(
  `${backEnd.description}: ${totals.maps - totals.failed} of ${totals.maps} files pass. They include ${totals.worlds} worlds, and ${totals.projects} LDtk projects with ${totals.levels} levels.`,
);
console.log(
  `Within ${LEVELS} levels of Tiled: ${totals.plainMatching} of ${totals.plain} pictures with no caveat, ${totals.caveatedMatching} of ${totals.caveated} with one.`,
);
process.exitCode = totals.failed > 0 ? 1 : 0;
