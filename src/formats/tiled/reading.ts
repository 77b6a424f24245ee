import type { ClassType, CustomType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import type { ObjectTemplate } from "../../core/map-object.ts";
import type { Tileset } from "../../core/tileset.ts";
import { text } from "../scalars.ts";
import type { Source } from "../source.ts";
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
    const file = await link.context.document(path, link.place, what);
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
