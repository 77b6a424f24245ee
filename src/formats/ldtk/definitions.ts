import { integer } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";

const DEFINITION = schemaOf({ uid: integer });

type DefinitionList = "layers" | "entities" | "tilesets";

const tables = new WeakMap<Source, Partial<Record<DefinitionList, Map<number, Source>>>>();

/** The entry of a project's `defs` whose uid is the value at `reference`. Throws if there is none. */
export function definitionOf(project: Source, kind: DefinitionList, reference: Source): Source {
  const found = findDefinition(project, kind, reference);
  if (found) return found;
  throw reference.error("invalid", `Nothing in defs.${kind} has the uid ${reference.parse(integer)}.`);
}

/** The same, or undefined if there is none. */
export function findDefinition(project: Source, kind: DefinitionList, reference: Source): Source | undefined {
  let known = tables.get(project);
  if (!known) tables.set(project, (known = {}));
  known[kind] ??= new Map(
    project
      .at("defs")
      .at(kind)
      .items()
      .map((source) => [source.parse(DEFINITION).uid, source]),
  );
  return known[kind].get(reference.parse(integer));
}
