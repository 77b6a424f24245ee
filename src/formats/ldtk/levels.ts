import { quote } from "../../core/errors.ts";
import { integer, maybe, number, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import type { PlannedMap } from "../world-plan.ts";
import { size } from "./scalars.ts";

const WORLD = schemaOf({ identifier: maybe(text) });

const LEVEL = schemaOf({
  identifier: text,
  iid: maybe(text),
  uid: maybe(integer),
  pxWid: size,
  pxHei: size,
  worldX: maybe(number),
  worldY: maybe(number),
  worldDepth: maybe(integer),
});

const LAYOUTS = ["Free", "GridVania", "LinearHorizontal", "LinearVertical"] as const;

/** A level as its project lists it, placed in its world. */
export interface Level extends PlannedMap {
  readonly id: string;
  readonly uid: number | undefined;
  /** The name of its world. */
  readonly world: string;
  /** Its entry in the project. Its layers may be in a file of their own. */
  readonly source: Source;
}

/** The levels of a project. */
export interface LevelIndex {
  readonly worlds: readonly { readonly name: string; readonly levels: readonly Level[] }[];
  /** Those of every world, in the file's order. */
  readonly levels: readonly Level[];
  readonly byId: ReadonlyMap<string, Level>;
}

const indexes = new WeakMap<Source, LevelIndex>();

/** Lists a project's levels, once for each project. */
export function levelsOf(project: Source): LevelIndex {
  let index = indexes.get(project);
  if (!index) indexes.set(project, (index = readIndex(project)));
  return index;
}

/** The level with an iid, an identifier, `World/Level` or a uid; or else the first. */
export function findLevel(project: Source, wanted: string | undefined): Level {
  const { worlds, levels, byId } = levelsOf(project);
  if (levels.length === 0) throw project.error("invalid", "This LDtk project has no levels.");
  const known = wanted === undefined ? levels[0] : byId.get(wanted);
  if (known) return known;

  const fullName = ({ world, name }: Level): string => `${world}/${name}`;
  const found = levels.filter((level) => [level.name, fullName(level), `${level.uid}`].includes(wanted!));
  if (found.length === 1) return found[0]!;
  if (found.length > 1) {
    const repeats = new Set(found.map(fullName)).size < found.length;
    const choices = list(found.map((level) => (repeats ? level.id : fullName(level))));
    throw project.error(
      "invalid",
      `${found.length} levels are named ${quote(wanted)}. Use one of: ${choices}`,
    );
  }
  const names = list(levels.map((level) => (worlds.length > 1 ? fullName(level) : level.name)));
  throw project.error("not-found", `The project has no level ${quote(wanted)}. It has: ${names}`);
}

function list(names: readonly string[]): string {
  const rest = names.length > 50 ? `, and ${names.length - 50} more` : "";
  return `${names.slice(0, 50).map(quote).join(", ")}${rest}.`;
}

function readIndex(project: Source): LevelIndex {
  if (project.get("layerInstances") !== undefined) {
    throw project.error(
      "unsupported",
      `This is one level of an LDtk project, and has no tilesets of its own. Open the .ldtk file beside its folder, and ask for the level ${quote(project.get("identifier") ?? "")}.`,
    );
  }
  const listed = project.at("worlds").items();
  if (listed.length === 0 && project.at("levels").absent) throw project.at("levels").mismatch("a list");
  // A project of one world keeps that world's keys at its root.
  const hasOwn = listed.length === 0 || project.at("levels").items().length > 0;
  const worlds = (hasOwn ? [project, ...listed] : listed).map((world) => {
    const { identifier: name = "World" } = world.parse(WORLD);
    return { name, levels: placeLevels(world, name) };
  });
  const levels = worlds.flatMap((world) => world.levels);
  return { worlds, levels, byId: new Map(levels.toReversed().map((level) => [level.id, level])) };
}

/** Linear layouts store no positions. Their levels are set edge to edge, so that one can walk into the next. */
function placeLevels(owner: Source, world: string): Level[] {
  const sources = owner.at("levels").items();
  // Before LDtk 0.6 levels have no places, and LDtk puts them in a row.
  const isPlaced = sources.some((source) => !source.at("worldX").absent);
  const layout = owner.choice("worldLayout", LAYOUTS) ?? (isPlaced ? "Free" : "LinearHorizontal");
  let along = 0;
  return sources.map((source) => {
    const level = source.parse(LEVEL);
    const { identifier: name, uid, pxWid: width, pxHei: height, worldDepth: depth = 0 } = level;
    let { worldX: x = 0, worldY: y = 0 } = level;
    if (layout === "LinearHorizontal") [x, y, along] = [along, 0, along + width];
    else if (layout === "LinearVertical") [x, y, along] = [0, along, along + height];
    const id = level.iid ?? uid?.toString() ?? `${world}/${name}`;
    return { name, id, uid, world, x, y, width, height, depth, source };
  });
}
