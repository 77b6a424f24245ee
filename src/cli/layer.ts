import type { Command } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import { hashCells } from "../core/layer-link.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { exportLayer, findSource, importLayer, linkLayer, takeFromSource } from "../edit/shared-layers.ts";
import { loadMapOn } from "../io/load.ts";
import { resolveOnDisk } from "../node/find-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { nodeSavePlatform } from "../node/save-platform.ts";
import { loadOptionsOf, numberFlag, openMap, takeReadFlags } from "./map-argument.ts";
import { formatFor, takeWriteFlags, type WriteFlags, writeMap } from "./output.ts";
import { say } from "./terminal.ts";

interface LayerFlags extends WriteFlags {
  output?: string;
  layer?: string;
  name?: string;
  index?: number;
  replace?: boolean;
  crop?: boolean;
}

const NO_PICTURES = { decodeImages: false };

/** `tilewright layer`, and its four subcommands. */
export function addLayerCommand(program: Command): void {
  const parent = program.command("layer").description("move and share layers between maps");
  const subcommand = (name: string, description: string): Command =>
    takeReadFlags(takeWriteFlags(parent.command(name).description(description)));
  const save = (command: Command, map: TileMap, file: string, flags: LayerFlags): Promise<void> =>
    writeMap(map, file, { ...flags, format: formatFor(command, map, file, flags) });

  subcommand("export", "write one layer, with the tilesets that it uses, as a map of its own")
    .argument("<map>", "the map that has it")
    .argument("<layer>", "its name")
    .requiredOption("-o, --output <file>", "the file to write, in any format")
    .action(async (location: string, name: string, flags: LayerFlags, command: Command) => {
      const map = await openMap(location, flags, NO_PICTURES);
      if ((await resolveOnDisk(flags.output!)) === (await resolveOnDisk(location)))
        command.error("error: the layer's file would replace its own map. Name another.");
      await save(command, exportLayer(chooseLayer(map, name)), flags.output!, flags);
    });

  for (const [verb, description, bring] of [
    ["import", "put a copy of a layer into a map", bringCopy],
    ["link", "give a map a layer that takes its cells from another file whenever it is loaded", bringLink],
  ] as const) {
    subcommand(verb, description)
      .argument("<map>", "the map to change")
      .argument("<file>", "an exported layer, or any map")
      .option("--layer <name>", "which of that file's layers, if it has several")
      .option("--name <name>", "its name in the map")
      .option(
        "--index <n>",
        "its place among the map's layers, from 0 at the back (default: in front)",
        numberFlag("a whole number", Number.isInteger),
      )
      .option(
        "--replace",
        "take the place of the map's layer of that name; link does so unasked if that layer is empty or has the source's cells",
      )
      .option("--crop", "leave out tiles that lie outside the map")
      .option("-o, --output <file>", "where the result goes (default: over the map)")
      .action(async (location: string, file: string, flags: LayerFlags, command: Command) => {
        // Other links are left as they are, edits to their copies included.
        const map = await openMap(location, flags, { ...NO_PICTURES, links: false });
        const source = chooseLayer(await openMap(file, flags, NO_PICTURES), flags.layer);
        await bring(map, source, flags);
        await save(command, map, flags.output ?? location, flags);
      });
  }

  subcommand("unlink", "make a linked layer a plain copy")
    .argument("<map>", "the map to change")
    .argument("<layer>", "the layer's name")
    .option("-o, --output <file>", "where the result goes (default: over the map)")
    .action(async (location: string, name: string, flags: LayerFlags, command: Command) => {
      const map = await openMap(location, flags, { ...NO_PICTURES, links: false });
      const layer = chooseLayer(map, name);
      if (layer.type !== "tile" || !layer.link)
        throw new TilewrightError("link", `Layer ${quote(name)} is not linked.`, { file: map.location });
      // A copy that has been edited is kept, which is how such edits are saved. Any other is brought up to date.
      if (layer.link.hash === undefined ? layer.chunks.size === 0 : layer.link.hash === hashCells(layer))
        takeFromSource(layer, (await openMap(location, flags, NO_PICTURES)).tileLayer(name));
      else
        say(`warning: Layer ${quote(name)} keeps its edited copy, without any later changes to its source.`);
      layer.link = undefined;
      await save(command, map, flags.output ?? location, flags);
    });
}

function chooseLayer(map: TileMap, name: string | undefined): Layer {
  const found =
    name === undefined ? (map.layers.length === 1 ? map.layers[0] : undefined) : map.findLayer(name);
  if (found) return found;
  const names =
    map
      .allLayers()
      .slice(0, 20)
      .map((layer) => quote(layer.name))
      .join(", ") || "none";
  const problem =
    name === undefined ? "Pick a layer with --layer." : `The map has no layer named ${quote(name)}.`;
  throw new TilewrightError("not-found", `${problem} It has: ${names}.`, { file: map.location });
}

function bringCopy(
  map: TileMap,
  source: Layer,
  { name = source.name, index, replace, crop }: LayerFlags,
): void {
  const old = replace ? chooseLayer(map, name) : undefined;
  const copy = importLayer(map, source, { name, index, crop });
  if (map.findLayer(name) !== copy && !old)
    say(`warning: The map now has two layers named ${quote(name)}. Use --name or --replace to avoid that.`);
  if (!old) return;
  if (index === undefined) old.parent!.addLayer(copy, old.parent!.layers.indexOf(old));
  map.removeLayer(old);
}

async function bringLink(map: TileMap, source: Layer, flags: LayerFlags): Promise<void> {
  const { name = source.name, index, replace, crop, output } = flags;
  const into = map
    .allLayers()
    .find((layer): layer is TileLayer => layer.type === "tile" && layer.name === name);
  const before = into?.chunks.size ? hashCells(into) : undefined;
  const wasClean = before === into?.link?.hash;
  const layer = linkLayer(map, source as TileLayer, { name, index, crop, into });
  if (before !== undefined && before !== layer.link!.hash && !wasClean && !replace) {
    const reason = `Its layer ${quote(name)} has other cells than the source. To replace them, add --replace; to keep both, add --name.`;
    throw new TilewrightError("lossy", reason, { file: map.location });
  }
  if (into && index !== undefined) map.moveLayer(into, index);
  await checkNoCycle(layer, nodePlatform.absolute(output ?? map.location!), flags);
}

/** Follows a new link through the files that it leads to, before the map is written to `location`. */
async function checkNoCycle(layer: TileLayer, location: string, flags: LayerFlags): Promise<void> {
  const options = {
    ...loadOptionsOf(flags),
    ...NO_PICTURES,
    links: false,
    lenient: true,
    onWarning: () => undefined,
  };
  const identify = (each: string): Promise<string> => nodeSavePlatform.disk!.identify(each, location);
  const seen = new Set<string>();
  for (let at: TileLayer | undefined = layer; at?.link && !seen.has(at.link.location + at.name);) {
    seen.add(at.link.location + at.name);
    const holder: TileMap | undefined =
      (await identify(at.link.location)) === (await identify(location))
        ? layer.map
        : await loadMapOn(nodePlatform, at.link.location, options).catch(() => undefined);
    at = holder && findSource(holder, at);
    if (at === layer)
      throw new TilewrightError(
        "cycle",
        `Layer ${quote(layer.name)} would lead back to itself, since its source is linked to it.`,
        { file: location },
      );
  }
}
