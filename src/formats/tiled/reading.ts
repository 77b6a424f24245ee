import type { ClassType, CustomType } from "../../core/custom-types.ts";
import { quote, TilewrightError } from "../../core/errors.ts";
import type { ObjectTemplate } from "../../core/map-object.ts";
import type { OwnFile } from "../../core/retained.ts";
import { latestRevision } from "../../core/revision.ts";
import type { Tileset } from "../../core/tileset.ts";
import { text } from "../scalars.ts";
import { Source } from "../source.ts";
import type { ClassLookup } from "./properties.ts";

/** What the parts of one map share while it is read. */
export interface Reading {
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
export function startReading(customTypes: readonly CustomType[]): Reading {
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

/** In a lenient load, an empty file takes the place of one that can't be read. */
function standIn(link: Source, what: "tileset" | "template", error: unknown): Source {
  if (!link.context.lenient || !(error instanceof TilewrightError)) throw error;
  link.context.warn(error);
  const path = link.parse(text);
  const empty =
    what === "tileset" ? { name: path.replace(/^.*[/\\]|\.[^.]*$/g, ""), tiles: [] } : { object: {} };
  const file = new Source(empty, link.context.locate(path, link.place), link.context);
  return Object.assign(file, { missing: true });
}

/** What to remember of the file from which a tileset or template has just been read. */
export function ownFileOf({ file, origin, style, missing }: Source): OwnFile {
  const state = missing ? "missing" : origin === undefined ? "read" : "held";
  return { location: origin ?? file, state, style, revision: latestRevision() };
}
