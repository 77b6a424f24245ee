import { MapObject, type Region, TileMap, Tileset, TilewrightError } from "tilewright";
import { type FileFinder, findProblems, type ProblemSubject } from "tilewright/project";
import { lightProblemsOf } from "../light/light-problems.ts";
import { type Workspace } from "../workspace/workspace.ts";
import { inspected, listing, shorten } from "./app.ts";
import { tell } from "./messages.ts";
import { revealLayer, revealObjects } from "./reveal.ts";
import type { Session } from "./session.ts";

/** A row of the list of problems. */
export interface ListedProblem {
  readonly text: string;
  readonly subject: ProblemSubject;
  readonly cells?: readonly Region[] | undefined;
}

/**
 * What `tilewright check` would say of a map, were it saved as it is now, and the lights that are left out.
 *
 * A file that a property names is looked for only within the folder that is being edited. Its letter case is checked
 * only if it is a map, tileset, template or picture.
 */
export async function problemsOf({ map, document: { files } }: Session): Promise<ListedProblem[]> {
  const found = await findProblems(map, finderIn(files.workspace));
  // Loading gives one warning for all such tiles. They are found again layer by layer, until they are mended.
  const warnings = [...files.warnings].filter(
    (text) => !/Tile id \d+, .* is outside every tileset/.test(text),
  );
  const own = `${files.ref.location}: `;
  const brief = (text: string): string => shorten(text.startsWith(own) ? text.slice(own.length) : text);
  return [
    ...warnings.map((text) => ({ text: brief(text), subject: subjectOfWarning(map, text) })),
    ...found.map(({ error, subject, cells }) => ({ text: brief(error.message), subject, cells })),
    ...lightProblemsOf(map).map(({ text, subject }) => ({ text: brief(text), subject })),
  ];
}

/** Goes to a problem, and gives the tileset if that is where it must be mended. Of several runs of cells it takes the one at `turn`. */
export function goToProblem(
  session: Session,
  { subject, cells }: ListedProblem,
  turn: number,
): Tileset | undefined {
  const { map, brush } = session;
  const tileset = subject instanceof Tileset ? subject : "tileset" in subject ? subject.tileset : undefined;
  if (subject instanceof TileMap) inspected.value = "Map";
  else if (subject instanceof MapObject && subject.layer?.map === map) revealObjects(session, [subject]);
  else if ("map" in subject && subject.map === map)
    revealLayer(session, subject, cells?.[turn % cells.length]);
  else if (tileset && map.tilesets.some((each) => each.tileset === tileset)) {
    if ("tileset" in subject && tileset.has(subject.id)) brush.pick(tileset, [[subject.id]]);
    else brush.show(tileset);
    return tileset;
  } else tell("That is no longer in the map.");
  return undefined;
}

/** A warning is only words, but one about a picture or a tileset quotes its path. */
function subjectOfWarning(map: TileMap, text: string): ProblemSubject {
  const tilesets = map.tilesets.map(({ tileset }) => tileset);
  const holders = [
    ...map.allLayers().filter((layer) => layer.type === "image"),
    ...tilesets.flatMap((tileset) => [tileset, ...tileset.tiles.values()]),
  ];
  const isQuoted = (name: string | undefined): boolean =>
    Boolean(name) && text.includes(JSON.stringify(name));
  return (
    holders.find(({ image }) => isQuoted(image?.source)) ??
    tilesets.find(({ name, location }) => isQuoted(name) || (location && text.includes(location))) ??
    map
  );
}

function finderIn(workspace: Workspace): FileFinder {
  const listed = Object.values(listing.peek()).flatMap((paths) => paths.map((path) => workspace.root + path));
  const exact = new Set(listed);
  const folded = new Map(listed.map((location) => [location.toLowerCase(), location]));
  return async (location) => {
    if (!location.startsWith(workspace.root)) return "unknown";
    const found = exact.has(location) ? location : folded.get(location.toLowerCase());
    if (found) return { found };
    // The command hands out no sound or script, but only of one that is not there does it say so.
    return workspace.read(location, { location }).then(
      () => ({ found: location }),
      (error: unknown) =>
        error instanceof TilewrightError && error.code === "not-found" ? "missing" : "unknown",
    );
  };
}
