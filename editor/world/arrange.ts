// Changing a .world. Each change is written at once.

import { computed, signal } from "@preact/signals";
import type { Point, Rect, TileMap } from "tilewright";
import { changeWorld, footprintOf, type WorldChange, type WorldLayout } from "tilewright/project";
import { takingTurns } from "../state/in-turn.ts";
import { attempt, tell } from "../state/messages.ts";
import { refreshListing } from "../state/open.ts";
import { writeFile } from "../state/write.ts";
import type { Session } from "../state/session.ts";
import { sidePanel } from "../state/side-panel.ts";
import { ABSENT, nameOf } from "../workspace/workspace.ts";
import { preferredPlace, refreshWorlds, shownPlace } from "./world-files.ts";

/** A change that holds enough to be taken back. */
type Arrangement = WorldChange & { readonly from?: Rect };

/** Whether Arrange is switched on. */
export const wantsArranging = signal(false);

/** Whether a drag on the stage moves a map in its world. It does only while the switch can be seen. */
export const arranging = computed(
  () => wantsArranging.value && sidePanel.value === "World" && shownPlace.value?.layout.placedBy === "list",
);

/** The changes that take back those that were made, the latest last. */
export const worldUndos = signal<readonly { world: string; change: WorldChange }[]>([]);

/** The keyboard can ask for a change while the last is still being written. */
const inTurn = takingTurns();

/** Why a world can't be arranged here, if it can't. */
export function whyFixed({ placedBy }: WorldLayout): string | undefined {
  return {
    list: undefined,
    patterns: "This world's patterns place its maps by their file names. To move a map, rename its file.",
    ldtk: "These are the levels of an LDtk project, which is only read. Arrange them in LDtk.",
  }[placedBy];
}

/** The rectangle that a world's file gives a map at a place. */
export function rectAt({ x, y }: Point, map: TileMap | undefined): Rect {
  const { width = 0, height = 0 } = map ? footprintOf(map).cells : {};
  return { x, y, width: Math.round(width), height: Math.round(height) };
}

/** Makes a world that holds the map of a session. Gives whether it did. */
export function makeWorld(session: Session, location: string): Promise<boolean> {
  const change = { map: session.document.files.ref.location, to: rectAt({ x: 0, y: 0 }, session.map) };
  return inTurn(() => write(session, location, change, true));
}

/**
 * Adds, moves or takes out one map of a world. Gives whether it did.
 * The change is made to the file as it is then. Tiled opens the world if its maps are TMX or Tiled's JSON.
 */
export function arrange(session: Session, world: string, change: Arrangement): Promise<boolean> {
  return inTurn(() => writeUndoably(session, world, change));
}

/** Moves the map that is shown along either axis of its world, from wherever it lies by then. */
export function moveShown(session: Session, to: Partial<Point>): Promise<boolean> {
  return inTurn(async () => {
    const place = shownPlace.peek();
    if (place?.entry.location !== session.document.ref.location) return false;
    const { entry, file } = place;
    const change = { map: entry.location, from: entry, to: rectAt({ ...entry, ...to }, session.map) };
    return writeUndoably(session, file.location, change);
  });
}

/** Takes back the latest change to a world. */
export async function undoArranging(session: Session, world: string): Promise<void> {
  const last = worldUndos.peek().findLast((each) => each.world === world);
  if (!last) return tell("Nothing has been changed in this world.");
  worldUndos.value = worldUndos.peek().filter((each) => each !== last);
  await inTurn(() => write(session, world, last.change, false));
}

async function writeUndoably(session: Session, world: string, change: Arrangement): Promise<boolean> {
  const done = await write(session, world, change, false);
  const back = { ...change, from: change.to, to: change.from };
  if (done) worldUndos.value = [...worldUndos.peek(), { world, change: back }];
  return done;
}

async function write(session: Session, world: string, change: WorldChange, isNew: boolean): Promise<boolean> {
  const { files } = session.document;
  const done = await attempt("Saving the world…", `${nameOf(world)} was not changed.`, async () => {
    // It is read again, so that what others have done to it meanwhile stays.
    const { bytes, stamp = ABSENT } = isNew ? {} : await files.workspace.read(world, { location: world });
    if (!(await writeFile(files, world, await changeWorld(bytes, world, change), stamp))) return false;
    if (change.map === files.ref.location) preferredPlace.value = { world, ...change.to };
    if (isNew) await refreshListing();
    await refreshWorlds();
    return true;
  });
  return done ?? false;
}
