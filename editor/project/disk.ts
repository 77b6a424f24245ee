// Taking in what has changed on disk.

import { type TileMap, TilewrightError } from "tilewright";
import { patchBetween, pullLink } from "tilewright/edit";
import type { MapFiles } from "../state/map-files.ts";
import { messageOf, tell } from "../state/messages.ts";
import { objectsOf } from "../state/references.ts";
import { ABSENT } from "../workspace/workspace.ts";
import { enrol } from "./documents.ts";
import type { FileDocument, Trouble } from "./file-document.ts";
import { canSwap, imagesOf, isPictureOfMap, swapImage } from "./images.ts";
import { pullLinks, pullShownLinks, sourcesOf } from "./links.ts";
import { loadDocument, openSources } from "./opening.ts";
import { MapDocument } from "./map-document.ts";
import { become, hasSameGrid, listConflicts, merge, type Winner } from "./merging.ts";
import { isEmpty } from "./patches.ts";
import { shareTilesets } from "./shared-tilesets.ts";

/** How to take in a document's files. */
export interface TakeInOptions {
  /** What to do about conflicts, or with `discard` about all unsaved edits. Default: nothing is taken in if there are any. */
  choice?: Winner | "discard" | undefined;
  /** Is asked at the last moment whether the document may be changed. */
  isIdle?: () => boolean;
}

/** One look at a document's files. */
interface Look extends Pick<TakeInOptions, "choice"> {
  readonly document: FileDocument;
  /** The files that have changed, with their new stamps. */
  readonly changes: ReadonlyMap<string, string>;
  /** Reads them as they are now. */
  readonly fresh: MapFiles;
  readonly mayChange: () => boolean;
}

/** Takes in the changes to a map and to all that is saved with it. */
export async function catchUp(document: MapDocument, options: TakeInOptions = {}): Promise<void> {
  const done = new Set<FileDocument>();
  // A change may bring new members.
  for (let next; (next = document.family.peek().find((each) => !done.has(each))); done.add(next))
    await takeIn(next, options);
  if (options.isIdle?.() ?? true) pullLinks(document);
}

/** Brings a document up to date with its files and keeps its unsaved edits, or else notes its trouble. */
export async function takeIn(document: FileDocument, { choice, isIdle }: TakeInOptions = {}): Promise<void> {
  const { epoch, files, map } = document;
  const changes = await files.changes();
  const signature = JSON.stringify([...changes]);
  if (changes.size === 0 && choice !== "discard") return void (document.trouble.value = undefined);
  if (!choice && document.trouble.peek()?.signature === signature) return;

  const wasEdited = document.edited.peek();
  // An edit may be made while files load. Then the next look merges it.
  const mayChange = (): boolean =>
    epoch === document.epoch && wasEdited === document.edited.peek() && (isIdle?.() ?? true);
  const look: Look = { document, changes, fresh: files.afresh(), choice, mayChange };
  const isOnlyImages = [...changes].every(([location, stamp]) => stamp !== ABSENT && canSwap(map, location));
  const trouble = await (isOnlyImages && !choice ? takeImages(look) : takeFiles(look)).catch(
    (error: unknown) => {
      if (choice || !(error instanceof TilewrightError)) throw error;
      const isGone = changes.get(document.ref.location) === ABSENT;
      const cause = isGone
        ? "has gone from the disk, or is empty."
        : `can't be loaded again now. ${messageOf(error)}`;
      return { kind: "unreadable", text: `${document.title} ${cause}` } as const;
    },
  );
  if (trouble && epoch === document.epoch) document.trouble.value = { ...trouble, signature };
}

/** Gives new pixels to what shows them. Every cell keeps its picture, even if a sheet is wider. */
async function takeImages(look: Look): Promise<undefined> {
  const { document, changes, fresh } = look;
  const images = await Promise.all(Array.from(changes.keys(), (location) => fresh.image(location)));
  const widths = new Map(images.map(({ location, width }) => [location, width]));
  fresh.keepColumns ||= imagesOf(document.map).some(
    ({ location, width, pixels }) => pixels && (widths.get(location) ?? width) !== width,
  );
  const base =
    document instanceof MapDocument
      ? undefined
      : await document.read(fresh, {
          read: fresh.readerOf(new Map([...document.files.known, ...fresh.known])),
        });
  if (!look.mayChange()) return;
  document.receive(() => images.forEach((image) => swapImage(document.map, image)));
  adopt(look, base, document.edited.peek());
}

async function takeFiles(look: Look): Promise<Omit<Trouble, "signature"> | undefined> {
  const { document, changes, fresh, choice } = look;
  const { map, files, title } = document;
  const { file, base } = await loadVersions(document, fresh, document.edited.peek() && choice !== "discard");
  if (!hasSameGrid(map, file)) {
    if (base)
      return { kind: "recast", text: `${title} has another grid on disk, so your edits can't be merged.` };
    const successor = await loadDocument(files.workspace, document.ref, fresh.known);
    if (look.mayChange()) enrol(successor);
    else successor.close();
    pullShownLinks();
    return undefined;
  }
  if (!look.mayChange()) return undefined;
  const { map: merged, conflicts } = base
    ? merge(document, { base, file, work: map }, choice === "file" ? choice : "work")
    : { map: file, conflicts: [] };
  if (conflicts.length > 0 && !choice)
    return {
      kind: "conflict",
      text: `${title} has changed on disk where you have too: ${listConflicts(conflicts)}`,
    };

  const isNews = changes.has(document.ref.location) && !choice && !isEmpty(patchBetween(map, merged));
  const keepsSteps = choice !== "discard" && stepsStillFit(map, file, base);
  document.receive(() => {
    become(document, merged);
    for (const image of imagesOf(file))
      if (changes.has(image.location!) || isPictureOfMap(image)) swapImage(map, image);
    map.customTypes = file.customTypes;
  });
  if (document instanceof MapDocument) {
    document.followers.reset();
    pullLinks(document);
  }
  pullShownLinks();
  if (!keepsSteps) document.history.clear();
  files.warnings.clear();
  for (const warning of fresh.warnings) files.warnings.add(warning);
  adopt(look, file, base !== undefined && differs(file, map));
  if (isNews) tell(`${title} changed on disk, and was ${base ? "merged with your edits" : "loaded again"}.`);
  return undefined;
}

/** Makes the files that have just been read a document's base. */
function adopt({ document, changes, fresh }: Look, base: TileMap | undefined, isEdited: boolean): void {
  const { files } = document;
  for (const location of changes.keys()) files.known.delete(location);
  for (const [location, file] of fresh.known) files.known.set(location, file);
  files.keepColumns = fresh.keepColumns;
  document.trouble.value = undefined;
  document.rebase(base, isEdited);
}

/** A document's files as they are now, and if it is to be merged, as they were. */
async function loadVersions(
  document: FileDocument,
  fresh: MapFiles,
  withBase: boolean,
): Promise<{ file: TileMap; base: TileMap | undefined }> {
  const file = await document.read(fresh);
  if (document instanceof MapDocument) {
    await shareTilesets(file, fresh);
    await openSources(file, fresh.workspace);
  }
  return { file, base: withBase ? await document.readAsOf() : undefined };
}

/** Whether a map has anything that its file lacks, other than what its links' sources hold. */
function differs(file: TileMap, map: TileMap): boolean {
  for (const [layer, source] of sourcesOf({ map: file })) pullLink(layer, source.map);
  return !isEmpty(patchBetween(file, map));
}

/** Whether undo will still find what each step changed, once a file has been taken in. */
function stepsStillFit(map: TileMap, file: TileMap, base: TileMap | undefined): boolean {
  const idsOf = (each: TileMap): string[] => [
    ...each.allLayers().map(({ id }) => `layer ${id}`),
    ...objectsOf(each).map(({ id }) => `object ${id}`),
  ];
  const [old, theirs] = [new Set(idsOf(base ?? map)), new Set(idsOf(file))];
  const outline = (each: TileMap): string =>
    JSON.stringify([
      each.bounds,
      each.tilesets.map(({ tileset }) => [tileset.location ?? tileset.name, tileset.columns]),
      // Its layers have no ids, so they are known by their order.
      map.format === "layered" && each.layers.map(({ name }) => name),
    ]);
  return outline(base ?? map) === outline(file) && idsOf(map).every((id) => old.has(id) || !theirs.has(id));
}
