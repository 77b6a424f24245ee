import type { Command } from "commander";
import { quote, TilewrightError } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import { imagesOf } from "../core/map-images.ts";
import type { TileMap } from "../core/tile-map.ts";
import { ownerOf } from "../core/tileset-list.ts";
import { renderPng } from "../node/render-png.ts";
import { requireSkia } from "../node/skia.ts";
import { createCollision } from "../collision/collision.ts";
import { CollisionOverlay, DebugOverlay } from "../debug/index.ts";
import { Scene } from "../render/scene.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import {
  inspectArgument,
  numberFlag,
  openMap,
  openWorld,
  takeMapOrWorld,
  type WorldFlags,
} from "./map-argument.ts";
import { pngName, writePicture } from "./picture-file.ts";
import { say } from "./terminal.ts";

interface RenderFlags extends WorldFlags {
  output: string;
  scale: number;
  time: number;
  hideObjects?: boolean;
  shapes?: boolean;
  debug?: boolean;
  smooth?: boolean;
  background?: boolean;
  allowMissing?: boolean;
}

const HELP = `
The picture grows to hold raised layers, and has no parallax. Missing folders
are made, and the file is replaced in one step or not at all. One of the map's
own images is never overwritten.`;

/** `tilewright render`. */
export function addRenderCommand(program: Command): void {
  const command = program
    .command("render")
    .description("draw a map or a world to a PNG file with no browser, framed as Tiled frames it")
    .addHelpText("after", HELP)
    .requiredOption("-o, --output <file>", "the PNG file to write", pngName)
    .option(
      "--scale <n>",
      "pixels of the picture for each of the map",
      numberFlag("a number above 0", (scale) => scale > 0),
      1,
    )
    .option(
      "--time <ms>",
      "the moment of the animations to show",
      numberFlag("0 or more milliseconds", (time) => time >= 0),
      0,
    )
    .option("--hide-objects", "leave out object layers")
    .option("--shapes", "outline objects that are neither tiles nor text")
    .option("--debug", "draw colliders, the grid, chunks, objects and counters over the map")
    .option("--smooth", "blend scaled art")
    .option("--background", "draw on the map's background colour, not on transparency")
    .option("--allow-missing", "draw the rest if an image that would show is missing");

  takeMapOrWorld(command).action(async (location: string, flags: RenderFlags) => {
    await requireSkia();
    const shown = await openShown(location, flags);
    const maps = await mapsOf(shown);
    for (const map of maps) prepare(map, flags);

    const { scale, time, shapes, smooth: smoothing } = flags;
    await writePicture(flags.output, maps, () =>
      renderPng(shown, {
        scale,
        time,
        shapes,
        smoothing,
        overlays: flags.debug
          ? [new CollisionOverlay(createCollision(shown)), new DebugOverlay()]
          : undefined,
        background: flags.background && !isWorld(shown) ? shown.backgroundColor : undefined,
        mapBackgrounds: flags.background,
      }),
    );
  });
}

/** The whole of a Tiled world, but of an LDtk project one level, unless the flags say otherwise. */
async function openShown(location: string, flags: RenderFlags): Promise<TileMap | World> {
  const { kind, levels } = await inspectArgument(location, flags);
  if (flags.level !== undefined) return openMap(location, flags);
  if (kind === "world" || flags.world !== undefined) return openWorld(location, flags);
  if (levels.length > 1) {
    const others = levels.slice(1, 21).map(quote).join(", ") + (levels.length > 21 ? ", …" : "");
    say(`Drawing the first level, ${quote(levels[0])}. For another, add --level with one of: ${others}.`);
  }
  return openMap(location, flags);
}

async function mapsOf(shown: TileMap | World): Promise<TileMap[]> {
  if (!isWorld(shown)) return [shown];
  return shown.loadAll().catch((error: unknown) => {
    // The command would not end until the other maps had loaded.
    shown.destroy();
    throw error;
  });
}

/** Hides what the flags leave out of a map, and throws if it should not be drawn. */
function prepare(map: TileMap, flags: RenderFlags): void {
  for (const layer of map.allLayers())
    if (flags.hideObjects && layer.type === "object") layer.visible = false;
  const missing = flags.allowMissing ? undefined : firstMissingImage(map);
  if (!missing) return;
  const reason = `The picture needs the image ${quote(missing.source ?? "(embedded)")}. To draw without it, add --allow-missing.`;
  throw new TilewrightError("not-found", reason, { file: map.location });
}

function firstMissingImage(map: TileMap): MapImage | undefined {
  const lacksPixels = (image: MapImage | undefined): boolean =>
    image !== undefined && (!image.pixels || image.failure !== undefined);
  const tilesLack = imagesOf(map).some(lacksPixels);
  const gids = new Set<number>();
  const shown: (MapImage | undefined)[] = [];

  for (const { layer } of Scene.of(map).entries) {
    if (layer.type === "image") shown.push(layer.image);
    else if (layer.type === "object")
      for (const { gid, visible } of layer.objects) gids.add(visible ? gid : 0);
    else if (tilesLack) layer.forEach((gid) => gids.add(gid));
  }
  for (const gid of gids) {
    const tile = map.resolve(gid);
    shown.push(ownerOf(map.tilesets, gid)?.tileset.image ?? tile?.tileset.sourceOf(tile.id)?.image);
  }
  return shown.find(lacksPixels);
}
