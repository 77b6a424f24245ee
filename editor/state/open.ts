import { batch, effect, untracked } from "@preact/signals";
import { loadWorld } from "tilewright";
import { isWorldName } from "tilewright/formats";
import { catchUp } from "../project/disk.ts";
import { mapDocumentOf } from "../project/documents.ts";
import { findDrafts, leftBehind } from "../project/left-drafts.ts";
import { pullLinks } from "../project/links.ts";
import { openMap, openSources } from "../project/opening.ts";
import type { MapDocument } from "../project/map-document.ts";
import { offerDrafts, openFromDraft } from "../project/recovery.ts";
import { folderOf, type MapRef, nameOf, type Workspace } from "../workspace/workspace.ts";
import { isSameMap, listing, playing, session, sessions, workspace } from "./app.ts";
import { MapFiles } from "./map-files.ts";
import { attempt } from "./messages.ts";
import { Session } from "./session.ts";

/** A level of an LDtk project, or a map of a Tiled world. */
export interface NamedMapRef extends MapRef {
  readonly name: string;
}

interface LdtkWorld {
  identifier?: string;
  levels?: { identifier: string }[];
}

/** Starts work in a workspace: on `first`, or else on the map in the page's URL, or on one with unsaved work. */
export async function enter(place: Workspace, first?: MapRef): Promise<void> {
  batch(() => {
    workspace.value = place;
    session.value = undefined;
  });
  await refreshListing();
  await findDrafts();
  const wanted = new URLSearchParams(location.hash.slice(1));
  const named = listing.peek().map.find((path) => path === wanted.get("map"));
  const last =
    named === undefined
      ? undefined
      : { location: place.root + named, level: wanted.get("level") ?? undefined };
  const [only, other] = listing.peek().map;
  const ref =
    last ??
    first ??
    leftBehind.peek().at(-1)?.map ??
    (only && !other ? { location: place.root + only } : undefined);
  if (ref) await open(ref);
}

export async function refreshListing(): Promise<void> {
  const found = await workspace.peek()!.list();
  for (const paths of Object.values(found))
    paths.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  listing.value = found;
}

/** The same, when nobody has asked. If it fails, the next thing that the user does ask for says why. */
export function lookAgain(): void {
  if (workspace.peek()) refreshListing().catch(() => undefined);
}

/** The maps that a world or a project holds. */
export async function membersOf(location: string): Promise<NamedMapRef[]> {
  const {
    read,
    workspace: { root },
  } = new MapFiles(workspace.peek()!, { location });
  if (/\.world$/i.test(location)) {
    const files = listing
      .peek()
      .map.filter((path) => folderOf(root + path) === folderOf(location))
      .map(nameOf);
    const { entries } = await loadWorld(location, { read, files, onWarning() {} });
    return entries.map((entry) => ({ name: entry.name, location: entry.location }));
  }
  // A world is loaded by its name, and only the file tells the names.
  const project = JSON.parse(new TextDecoder().decode(await read(location))) as LdtkWorld & {
    worlds?: LdtkWorld[];
  };
  const worlds = project.worlds?.length ? project.worlds : [project];
  return worlds.flatMap(({ identifier: world, levels = [] }) =>
    levels.map(({ identifier }) => {
      const level = worlds.length > 1 ? `${world}/${identifier}` : identifier;
      return { name: level, location, level };
    }),
  );
}

/** Shows a map, loading it unless it is open. Of a world or a project it shows the first. */
export async function open(wanted: MapRef): Promise<void> {
  await attempt("Opening…", `${nameOf(wanted.location)} can't be opened.`, async () => {
    const members =
      isWorldName(wanted.location) && !wanted.level ? await membersOf(wanted.location).catch(() => []) : [];
    const { location, level } = members[0] ?? wanted;
    const ref = { location, level };
    const place = workspace.peek()!;
    const loaded = await openMap(place, ref).catch(async (error: unknown) => {
      const kept = await openFromDraft(place, ref);
      if (!kept) throw error;
      return kept;
    });
    await openSources(loaded.map, place);
    // Without the command, a map that is open can still be shown.
    await catchUp(loaded).catch(() => undefined);
    pullLinks(loaded);
    const current = (): MapDocument => mapDocumentOf(ref)!;
    await offerDrafts(current());
    show(sessions.peek().find(({ document }) => document === current()) ?? new Session(current()));
  });
}

/** Goes on in another document in a session's place, with the same view. */
export function carryOn(old: Session, document: MapDocument): void {
  const { map } = document;
  const fresh = new Session(document);
  Object.assign(fresh.camera, old.camera);
  const same = map
    .allLayers()
    .find(({ id, type }) => id === old.layer.peek()?.id && type === old.layer.peek()?.type);
  if (same) fresh.select(same);
  const tileset = map.tilesets.find((each) => each.tileset.name === old.brush.tileset.peek()?.name)?.tileset;
  if (tileset) fresh.brush.show(tileset);
  const gone = sessions.peek().filter((each) => each === old || isSameMap(each.document.ref, document.ref));
  for (const each of gone) each.close();
  batch(() => {
    sessions.value = [...sessions.peek().filter((each) => !gone.includes(each)), fresh];
    if (gone.includes(session.peek()!)) show(fresh);
  });
}

/** Has each session go on in its file's document, if that has been replaced, for as long as the page is open. */
export function followDocuments(): void {
  effect(() => {
    for (const each of sessions.value) {
      const current = mapDocumentOf(each.document.ref)!;
      if (current !== each.document) untracked(() => carryOn(each, current));
    }
  });
}

function show(shown: Session): void {
  const {
    ref,
    workspace: { root },
  } = shown.document.files;
  pullLinks(shown.document);
  batch(() => {
    if (!sessions.peek().includes(shown)) sessions.value = [...sessions.peek(), shown];
    playing.value = false;
    session.value = shown;
  });
  const place = new URLSearchParams({
    map: ref.location.slice(root.length),
    ...(ref.level && { level: ref.level }),
  });
  history.replaceState(undefined, "", `#${place}`);
}
