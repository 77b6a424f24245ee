import type { ClassType, CustomType } from "../../core/custom-types.ts";
import { type ErrorCode, quote, TilewrightError } from "../../core/errors.ts";
import type { ObjectTemplate } from "../../core/map-object.ts";
import type { OwnFile } from "../../core/retained.ts";
import { latestRevision } from "../../core/revision.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { tileUse } from "../../core/tile-use.ts";
import type { Tileset } from "../../core/tileset.ts";
import type { ReadContext } from "../context.ts";
import { text } from "../scalars.ts";
import { Source } from "../source.ts";
import type { ClassLookup } from "./properties.ts";

/** What the parts of one map share while it is read. */
export interface TiledReading {
  readonly customTypes: readonly CustomType[];
  readonly classes: ClassLookup;
  /** External tilesets, by the file that holds them. */
  readonly tilesets: Map<Source, Promise<Tileset>>;
  /** Templates, by the file that holds them. */
  readonly templates: Map<Source, ObjectTemplate>;
  /** For each template that shows a tile: the reference to the tileset in which its gid counts. */
  readonly templateTilesets: Map<ObjectTemplate, Source>;
}

/** Starts the reading of one map. */
export function startReading(customTypes: readonly CustomType[]): TiledReading {
  const classes = new Map<string, ClassType>();
  for (const type of customTypes) if (type.type === "class") classes.set(type.name, type);
  return {
    customTypes,
    classes: (name) => classes.get(name),
    tilesets: new Map(),
    templates: new Map(),
    templateTilesets: new Map(),
  };
}

/**
 * Reads the file that `reference` names, then the one that `next` finds named in that, and so on.
 * Returns them in that order.
 */
export async function followChain(
  reference: Source,
  what: "tileset" | "template",
  next: (file: Source) => Source,
): Promise<Source[]> {
  const chain: Source[] = [];
  for (let link = reference; link.value; link = next(chain.at(-1)!)) {
    const path = link.parse(text);
    const file = await link.context
      .document(path, link.place, what)
      .catch((error: unknown) => standIn(link, what, error));
    if (chain.includes(file))
      throw link.error(
        "cycle",
        `The ${what} ${quote(path)} leads back to itself. Remove one of the references.`,
      );
    link.checkDepth(chain.push(file), `this chain of ${what}s`);
    const type = file.get("type") ?? what;
    if (type !== what)
      throw link.error("invalid", `${quote(path)} should be a ${what}, but its type is ${quote(type)}.`);
  }
  return chain;
}

/** What may come of asking for a file that is not there: some servers send a web page. */
const ABSENCES: readonly ErrorCode[] = ["not-found", "unreadable", "unknown-format"];

/** Why a stand-in's tileset can't be read, and the load that has yet to hear of it. */
const faults = new WeakMap<Source | OwnFile, { error: TilewrightError; context: ReadContext }>();

/** Refuses a map that uses a tileset which is missing, and warns of one that nothing uses. */
export function reportMissingTilesets(map: TileMap): void {
  let used: Set<Tileset> | undefined;
  for (const { tileset } of map.tilesets) {
    const fault = faults.get(tileset.ownFile!);
    if (!fault) continue;
    const { error, context } = fault;
    used ??= new Set(Array.from(tileUse(map, map.allLayers()).keys(), (entry) => entry.tileset));
    if (used.has(tileset)) throw error;
    context.warn(new TilewrightError(error.code, `${error.reason} Nothing in the map uses it.`, error));
  }
}

/** An empty file takes the place of a tileset that is missing, and in a lenient load of any that can't be read. */
function standIn(link: Source, what: "tileset" | "template", error: unknown): Source {
  const { context } = link;
  if (!(error instanceof TilewrightError)) throw error;
  if (context.lenient) context.warn(error);
  else if (what === "template" || !ABSENCES.includes(error.code)) throw error;
  const path = link.parse(text);
  const empty =
    what === "tileset" ? { name: path.replace(/^.*[/\\]|\.[^.]*$/g, ""), tiles: [] } : { object: {} };
  // It is not shared, so that the next map of a world asks for the file again.
  const file = new Source(empty, context.locate(path, link.place), {
    ...context,
    share: (_key, make) => make(),
  });
  if (!context.lenient) faults.set(file, { error, context });
  return Object.assign(file, { missing: true });
}

/** What to remember of the file from which a tileset or template has just been read. */
export function ownFileOf(source: Source): OwnFile {
  const { file, origin, style, missing, digest } = source;
  const state = missing ? "missing" : origin === undefined ? "read" : "held";
  const ownFile = { location: origin ?? file, digest, state, style, revision: latestRevision() } as const;
  if (faults.has(source)) faults.set(ownFile, faults.get(source)!);
  return ownFile;
}
