import path from "node:path";
import { quote, TilewrightError } from "../core/errors.ts";
import { MAP_FORMATS } from "../core/map-formats.ts";
import type { Fields } from "../formats/source.ts";
import { loadWorldOn } from "../io/load-world.ts";
import { Loading } from "../io/loading.ts";
import type { FileWrite } from "../io/save/store.ts";
import { readWorldFile } from "../io/world-file.ts";
import { planWrite, replaceFiles } from "../node/atomic-write.ts";
import { findOnDisk, resolveOnDisk } from "../node/find-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { loadOptionsOf, type WorldFlags } from "./map-argument.ts";
import { type WriteFlags, writeMap } from "./output.ts";
import { say, showProgress } from "./terminal.ts";

/** Writes a Tiled world or an LDtk project as a Tiled world, with a file beside it for each map. `worlds` are the project's. */
export async function convertWorld(
  input: string,
  output: string,
  flags: WriteFlags & WorldFlags,
  worlds: readonly string[],
): Promise<void> {
  if (worlds.length > 1 && flags.world === undefined)
    throw new TilewrightError(
      "lossy",
      `A .world holds one world. Pick one with --world: ${worlds.map(quote).join(", ")}.`,
      { file: input },
    );
  if ((await resolveOnDisk(input)) === (await resolveOnDisk(output)))
    throw new TilewrightError("forbidden", "A world can't be converted onto itself. Name another file.", {
      file: input,
    });
  const options = {
    ...loadOptionsOf(flags),
    decodeImages: false,
    onWarning: ({ message }: Error) => say(`warning: ${message}`),
  };
  const world = await loadWorldOn(nodePlatform, input, { ...options, world: flags.world, apart: true });
  const { format = "tmx" } = flags;

  // Every file is made before the first is written, so that a refusal leaves nothing behind.
  const files = new Map<string, Uint8Array>();
  const write = (location: string, bytes: Uint8Array): Promise<void> =>
    Promise.resolve(void files.set(location, bytes));
  const names = new Set<string>();
  const maps: Fields[] = [];
  for (const entry of world.entries) {
    showProgress(`Converting map ${maps.length + 1} of ${world.entries.length}`);
    const stem = (world.format === "ldtk" ? entry.name : path.parse(entry.location).name).replace(
      /[^\p{L}\p{N} _.-]|^\./gu,
      "_",
    );
    let name = stem;
    for (let copy = 2; names.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    names.add(name.toLowerCase());
    const fileName = `${name}.${MAP_FORMATS[format].extensions[0]}`;
    const map = await world.load(entry);
    world.unload(entry);
    await writeMap(map, path.join(path.dirname(output), fileName), { ...flags, format }, { write });
    maps.push({
      fileName,
      height: entry.height || undefined,
      width: entry.width || undefined,
      x: entry.x,
      y: entry.y,
    });
  }
  if (new Set(world.entries.map(({ depth }) => depth)).size > 1)
    say(
      `warning: ${output}: A Tiled world has no depths, so its maps may overlap. Each keeps its depth as a property.`,
    );

  const loading = new Loading(nodePlatform, input, options);
  const kept =
    world.format === "tiled"
      ? ((await loading.files.run(() => readWorldFile(input, loading))).value as Fields)
      : {};
  const text = JSON.stringify(
    {
      ...kept,
      maps,
      patterns: undefined,
      onlyShowAdjacentMaps: kept.onlyShowAdjacentMaps ?? false,
      type: "world",
    },
    undefined,
    4,
  );
  if (!flags.force)
    await checkNoStrangers(
      output,
      maps.map(({ fileName }) => String(fileName)),
    );
  files.set(output, new TextEncoder().encode(`${text}\n`));
  const writes: FileWrite[] = [];
  for (const [location, bytes] of files) writes.push(await planWrite(location, bytes));
  await replaceFiles(writes);
}

/** The user did not name the maps' files, so only those of an earlier conversion to the same world are replaced. */
async function checkNoStrangers(output: string, names: readonly string[]): Promise<void> {
  const earlier = await loadWorldOn(nodePlatform, output, { onWarning: () => undefined }).catch(
    () => undefined,
  );
  const ours = new Set(earlier?.entries.map(({ name }) => name));
  const taken: string[] = [];
  for (const name of names)
    if (!ours.has(name) && (await findOnDisk(path.join(path.dirname(output), name)))) taken.push(name);
  if (taken.length === 0) return;
  const reason = `Its maps would replace ${taken.slice(0, 20).map(quote).join(", ")}. Choose another folder, or add --force.`;
  throw new TilewrightError("lossy", reason, { file: output });
}
