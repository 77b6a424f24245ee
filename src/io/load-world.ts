import { badArgument, type Place, quote, TilewrightError, warnInConsole } from "../core/errors.ts";
import type { Properties } from "../core/properties.ts";
import { TileMap } from "../core/tile-map.ts";
import { Ledger } from "../edit/world/ledger.ts";
import { worldKindOf } from "../formats/kind/by-keys.ts";
import type { Source } from "../formats/source.ts";
import { makeDrawable } from "../render/world/world-traversal.ts";
import type { WorldEntry } from "../world/entry.ts";
import type { LinkFetcher } from "../world/link-repair.ts";
import { WorldMember } from "../world/member.ts";
import { gridLike } from "../world/placing.ts";
import { listEntries } from "../world/roster.ts";
import { Stock } from "../world/stock.ts";
import { World } from "../world/world.ts";
import { explain } from "./files.ts";
import { type InnerLoadOptions, isLocation, Loading } from "./loading.ts";
import { resolveReference, showLocation } from "../core/location.ts";
import type { MapSource } from "./options.ts";
import type { Platform } from "./platform.ts";
import { readMap } from "./read-map.ts";
import { unreadLinks } from "./unread-links.ts";
import { checkWorldSource, notAWorld, readWorldFile } from "./world-file.ts";
import type { LoadWorldOptions } from "./world-options.ts";

/** What the package's own callers may add to the options of a world. */
export interface InnerWorldOptions extends LoadWorldOptions, Pick<InnerLoadOptions, "lenient"> {
  /**
   * For taking a world's maps one by one, as `loadMap` would give them: none is read until it is asked for, or moved to
   * its place. The world can't be streamed or drawn, and sizes that its file leaves out stay 0.
   */
  apart?: boolean | undefined;
}

/** Makes the member for an entry, given how to read its map within a load of its own. */
type Enlist = (entry: WorldEntry, read: (loading: Loading) => Promise<TileMap>) => WorldMember;

/** If this many maps fail before one loads, the rest are not tried. */
const MOST_FAILURES = 16;
/** This many of the maps that are read to be measured are kept, until an update finds them far away. */
const MOST_SPARES = 8;

/** `loadWorld`, on a given platform. */
export async function loadWorldOn(
  platform: Platform,
  source: MapSource,
  given: InnerWorldOptions,
): Promise<World> {
  checkWorldSource(source);
  const warn = given.onWarning ?? warnInConsole;
  const options = { ...given, onWarning: onceEach(warn) };
  const named = isLocation(source) ? source : options.location;
  const loading = new Loading(platform, named, options);
  // Each map has a load, and so limits, of its own. But only the world counts as named by the caller.
  const run = <T>(more: InnerLoadOptions, load: (own: Loading) => Promise<T>): Promise<T> => {
    const own = new Loading(platform, named === undefined ? undefined : loading.base, {
      ...options,
      ...more,
    });
    return own.files.run(() => load(own));
  };
  const stock = new Stock(
    (failures, signal) =>
      run({ signal }, ({ context }) =>
        Promise.all(
          failures.map(({ reference, from }) => context.image(reference, from).catch(() => undefined)),
        ),
      ),
    options.keepColumns,
  );
  const links: LinkFetcher = {
    faultOf: (map) => unreadLinks.get(map)?.code,
    retry: (map, signal, apply) =>
      run({ signal, shared: stock }, (own) =>
        unreadLinks
          .get(map)!
          .retry(own, apply)
          .catch((error: unknown) => {
            if (error instanceof TilewrightError) own.files.warn(error);
            throw error;
          }),
      ),
  };
  const edits = new Ledger(stock.shares, warn, loading.base);
  const enlist: Enlist = (entry, read) =>
    new WorldMember(entry, (signal) => run({ signal, shared: stock }, read), stock, edits, {
      placed: !options.apart,
      links,
    });

  return loading.files.run(async () => {
    const document = await readWorldFile(source, loading);
    const kind = worldKindOf(document.value);
    if (kind === "map") throw notAWorld(document);
    const { name, members, projectWorlds } =
      kind === "ldtk"
        ? await ldtkMembers(document, loading, options, enlist)
        : {
            name: loading.file.replace(/^.*\/|\.[^.]*$/g, ""),
            members: await tiledMembers(document, platform, loading, options, enlist),
            projectWorlds: [],
          };
    const world = new World({
      name,
      location: named === undefined ? undefined : loading.base,
      format: kind === "ldtk" ? "ldtk" : "tiled",
      projectWorlds,
      properties: kind === "ldtk" ? undefined : await tiledProperties(document, loading),
      members,
      stock,
      edits,
      grid: await measure(members, options),
      margin: options.margin,
      warn,
    });
    return makeDrawable(world);
  });
}

async function ldtkMembers(
  project: Source,
  { base, file }: Loading,
  { world: wanted }: InnerWorldOptions,
  enlist: Enlist,
): Promise<{ name: string; members: WorldMember[]; projectWorlds: string[] }> {
  const { planLdtkWorlds } = await import("../formats/ldtk/worlds.ts");
  const plans = planLdtkWorlds(project);
  const plan = plans.find(({ name, maps }) => (wanted === undefined ? maps.length > 0 : name === wanted));
  if (!plan && wanted !== undefined)
    throw project.error("not-found", `The project has no world ${quote(wanted)}. ${listEntries(plans)}`);
  if (!plan?.maps.length) throw project.error("invalid", "This LDtk world has no levels.");
  const members = plan.maps.map((level) =>
    // The project is parsed once, but each level is read within a load of its own.
    enlist({ ...level, id: level.id, location: base }, async (loading) =>
      Object.assign(
        await readMap(project.value as object, file, loading, { ...loading.options, level: level.id }),
        { location: base },
      ),
    ),
  );
  return { name: plan.name, members, projectWorlds: plans.map(({ name }) => name) };
}

async function tiledMembers(
  document: Source,
  platform: Platform,
  { base }: Loading,
  options: InnerWorldOptions,
  enlist: Enlist,
): Promise<WorldMember[]> {
  const { planTiledWorld } = await import("../formats/tiled/world.ts");
  const planned = await planTiledWorld(document, (at) => listFolder(platform, base, options, at.place));
  return planned.map(({ source, ...map }) => {
    const { place } = source;
    const entry: WorldEntry = { ...map, id: undefined, location: resolveReference(map.name, base).at(-1)! };
    return enlist(entry, async (loading) => {
      const { location, bytes } = await loading.files.referenced(map.name, place, base, "map");
      return Object.assign(
        await readMap(bytes, showLocation(location), loading, { ...loading.options, level: undefined }),
        { location },
      );
    });
  });
}

async function tiledProperties(document: Source, loading: Loading): Promise<Properties | undefined> {
  if (!document.get("properties")) return undefined;
  const { readWorldProperties } = await import("../formats/tiled/world.ts");
  return readWorldProperties(document, await loading.customTypes(loading.file));
}

async function listFolder(
  platform: Platform,
  base: string,
  { files, read, root }: LoadWorldOptions,
  place: Place,
): Promise<readonly string[]> {
  if (files !== undefined && !(Array.isArray(files) && files.every((name) => typeof name === "string")))
    throw badArgument(`files must be a list of names, such as ["map_0_0.tmx"], not ${quote(files)}.`);
  const listing = files ?? (read ? undefined : platform.listBeside?.(base, root));
  const names = await Promise.resolve(listing).catch((error: unknown) => {
    throw explain(error, "Can't list the world's folder", place);
  });
  if (names) return names;
  throw new TilewrightError(
    "unavailable",
    "Patterns are matched against the world's folder, which can't be listed from here. Pass the names of its files as the option `files`.",
    place,
  );
}

/** Reads the first map, for the world's grid, and those whose size the file leaves out. Others' faults wait until they are wanted. */
async function measure(
  members: readonly WorldMember[],
  { signal, lenient, apart, onWarning }: InnerWorldOptions,
): Promise<TileMap> {
  let grid: TileMap | undefined;
  const failures: TilewrightError[] = [];
  const measured = new Map<string, WorldMember>();
  for (const member of apart ? [] : members) {
    if (grid && member.entry.width > 0 && member.entry.height > 0) continue;
    const key = `${member.entry.id} ${member.entry.location}`;
    try {
      if (measured.has(key)) {
        member.measureLike(measured.get(key)!);
        continue;
      }
      const map = await member.measure(signal);
      measured.set(key, member);
      grid ??= gridLike(map);
      if (measured.size > MOST_SPARES) member.dropSpare();
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
      if (failures.push(error) === MOST_FAILURES) break;
    }
  }
  if (!grid && !apart && !lenient) {
    // There will be no world to report the others.
    for (const other of failures) if (other.message !== failures[0]!.message) onWarning?.(other);
    throw failures[0]!;
  }
  return grid ?? new TileMap({ tileWidth: 16 });
}

/** A map may be read many times as the camera comes and goes. */
function onceEach(warn: (warning: TilewrightError) => void): (warning: TilewrightError) => void {
  const said = new Set<string>();
  return (warning) => {
    if (!said.has(warning.message)) warn(warning);
    said.add(warning.message);
  };
}
