import type { CustomType } from "../../core/custom-types.ts";
import { quote, TilewrightError } from "../../core/errors.ts";
import { Properties } from "../../core/properties.ts";
import { integer, maybe, text } from "../scalars.ts";
import { schemaOf, where } from "../schema.ts";
import type { Source } from "../source.ts";
import type { PlannedMap } from "../world-plan.ts";
import { readOwnProperties } from "./properties.ts";
import { startReading } from "./reading.ts";
import "../common-code.ts";

/** A map of a Tiled world, with the place in the file that names it. */
export interface ListedMap extends PlannedMap {
  readonly source: Source;
}

/** The map that a pattern makes of a file, if it matches. */
type Matcher = (name: string, spend: (steps: number) => void) => ListedMap | undefined;

/** More would make each frame's search for near maps slow. */
const MOST_MAPS = 65_536;
const MOST_PATTERNS = 256;
/** Steps are counted for the worst case, in which this many take about a second. Most patterns need far fewer, so beyond it the clock decides. */
const FREE_STEPS = 10_000_000;
const MOST_MILLISECONDS = 3000;
/** Tiled keeps positions in 32 bits. */
const FARTHEST = 2 ** 31;

const pixels = where(integer, "within 2^31 of 0", (value) => Math.abs(value) <= FARTHEST);
const size = where(pixels, "0 or more", (value) => value >= 0);
const extent = where(pixels, "1 or more", (value) => value >= 1);
const multiplier = where(pixels, "other than 0", (value) => value !== 0);

const MAP = schemaOf({
  fileName: where(text, "the path of a map", (path) => path !== ""),
  x: maybe(pixels),
  y: maybe(pixels),
  width: maybe(size),
  height: maybe(size),
});

const PATTERN = schemaOf({
  regexp: text,
  multiplierX: maybe(multiplier),
  multiplierY: maybe(multiplier),
  offsetX: maybe(pixels),
  offsetY: maybe(pixels),
  mapWidth: maybe(extent),
  mapHeight: maybe(extent),
});

/** The maps of a Tiled world in Tiled's order: those that it lists, and then each pattern's among the files of its folder. */
export async function planTiledWorld(
  world: Source,
  listFolder: (patterns: Source) => Promise<readonly string[]>,
): Promise<ListedMap[]> {
  const maps = new Map<string, ListedMap>();
  const add = (map: ListedMap): void => {
    // A pattern may match a map that is also listed.
    const key = `${map.x} ${map.y} ${map.name}`;
    if (!maps.has(key)) maps.set(key, map);
    checkCount(map.source, maps.size, MOST_MAPS, "maps");
  };
  for (const source of itemsOf(world, "maps", MOST_MAPS)) {
    const { fileName: name, x = 0, y = 0, width = 0, height = 0 } = source.parse(MAP);
    add({ name, x, y, width, height, depth: 0, source });
  }

  const patterns: Matcher[] = [];
  for (const source of itemsOf(world, "patterns", MOST_PATTERNS)) patterns.push(await readPattern(source));
  const files = patterns.length > 0 ? asTiledLists(await listFolder(world.at("patterns"))) : [];
  const spend = budgetFor(world);
  for (const match of patterns) {
    for (const file of files) {
      const map = match(file, spend);
      if (map) add(map);
    }
  }
  if (maps.size > 0) return [...maps.values()];
  throw patterns.length > 0
    ? world
        .at("patterns")
        .error("not-found", "No file in the world's folder matches, so the world has no maps.")
    : world.error("invalid", 'The world has no maps. It needs "maps" or "patterns".');
}

/** A world's own custom properties. Its maps need none of them, so a fault there is a warning. */
export async function readWorldProperties(world: Source, types: readonly CustomType[]): Promise<Properties> {
  const properties = new Properties();
  try {
    readOwnProperties(world, properties, startReading(types).classes);
    await world.pending;
  } catch (error) {
    if (!(error instanceof TilewrightError) || error.code === "limit") throw error;
    world.context.warn(error);
  }
  return properties;
}

/** Gives a function that hears of the steps that matching may take, and throws once it has gone on too long. */
function budgetFor(world: Source): (steps: number) => void {
  const start = performance.now();
  let spent = 0;
  return (steps) => {
    if ((spent += steps) > FREE_STEPS && performance.now() - start > MOST_MILLISECONDS)
      throw world
        .at("patterns")
        .error("limit", "Matching these takes too long. Simplify them, or list the maps.");
  };
}

async function readPattern(source: Source): Promise<Matcher> {
  const {
    regexp,
    multiplierX = 1,
    multiplierY = 1,
    offsetX = 0,
    offsetY = 0,
    ...rest
  } = source.parse(PATTERN);
  // A multiplier of 1 says nothing of the size, since the names then hold pixels.
  const { mapWidth: width = sizeFrom(multiplierX), mapHeight: height = sizeFrom(multiplierY) } = rest;
  const at = source.at("regexp");
  const { compilePattern } = await import("./world-pattern.ts");
  const pattern = at.attempt(() => compilePattern(regexp));
  if (pattern.groupCount() !== 2)
    throw at.error("invalid", `The regexp must capture 2 groups, for x and y, not ${pattern.groupCount()}.`);
  return (name, spend) => {
    spend(pattern.programSize() * (name.length + 1));
    const found = pattern.exec(name);
    if (!found) return undefined;
    const x = toInteger(found[1]) * multiplierX + offsetX;
    const y = toInteger(found[2]) * multiplierY + offsetY;
    if (!(Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST))
      throw source.error("invalid", `This puts ${quote(name)} over 2^31 pixels from the origin.`);
    return { name, x, y, width, height, depth: 0, source };
  };
}

function sizeFrom(step: number): number {
  return Math.abs(step) === 1 ? 0 : Math.abs(step);
}

/** Tiled takes what is not a whole number as 0. */
function toInteger(digits = ""): number {
  return /^[+-]?\d+$/.test(digits.trim()) ? Number(digits) : 0;
}

/** Without hidden files, and by name whatever the case. */
function asTiledLists(names: readonly string[]): string[] {
  const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return names
    .filter((name) => !name.startsWith("."))
    .toSorted((a, b) => compare(a.toLowerCase(), b.toLowerCase()) || compare(a, b));
}

function itemsOf(world: Source, key: string, most: number): Source[] {
  const list = world.at(key);
  if (Array.isArray(list.value)) checkCount(list, list.value.length, most, key);
  return list.items();
}

function checkCount(at: Source, count: number, most: number, what: string): void {
  if (count > most)
    throw at.error("limit", `The world has over ${most.toLocaleString("en-US")} ${what}. Split it.`);
}
