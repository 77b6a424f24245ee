// The workspace's worlds, as their files have them.

import { computed, effect, signal } from "@preact/signals";
import type { TileMap, WorldEntry } from "tilewright";
import { isWorldName } from "tilewright/formats";
import { readWorldLayouts, type WorldLayout } from "tilewright/project";
import { listing, session, workspace } from "../state/app.ts";
import { takingTurns } from "../state/in-turn.ts";
import { messageOf } from "../state/messages.ts";
import { ABSENT, folderOf, type MapRef, nameOf, type Workspace } from "../workspace/workspace.ts";

/** A `.world` or an LDtk project, as it was read. */
export class WorldFile {
  readonly location: string;
  readonly workspace: Workspace;
  /** None, if it can't be read. */
  layouts: readonly WorldLayout[] = [];
  /** Why not. */
  fault: string | undefined;
  /** Of the file itself, and of all that has been read for its maps. */
  readonly #stamps = new Map<string, string>();
  readonly #beside: string[];
  /** The command hands out a file from outside its folder only for the map that refers to it. */
  #readingFor: MapRef;
  readonly #inTurn = takingTurns();

  private constructor(place: Workspace, location: string) {
    this.workspace = place;
    this.location = location;
    this.#readingFor = { location };
    this.#beside = mapsBeside(place, location);
  }

  static async read(place: Workspace, location: string): Promise<WorldFile> {
    const file = new WorldFile(place, location);
    try {
      file.layouts = await readWorldLayouts(await file.#read(location), {
        location,
        read: file.#read,
        files: file.#beside,
        keepColumns: place.options?.keepColumns,
        onWarning() {},
      });
    } catch (error) {
      file.fault = messageOf(error);
    }
    return file;
  }

  /** What the editor opens for one of its maps. */
  refOf(layout: WorldLayout, { location, name }: WorldEntry): MapRef {
    if (layout.placedBy !== "ldtk") return { location };
    return { location, level: layout.worldCount > 1 ? `${layout.name}/${name}` : name };
  }

  /** Reads one of its maps as that is on disk, only to be looked at. */
  load(layout: WorldLayout, entry: WorldEntry): Promise<TileMap> {
    return this.#inTurn(() => {
      this.#readingFor = this.refOf(layout, entry);
      return layout.load(entry);
    });
  }

  /** Whether it, or anything that was read for it, has changed since. */
  async isStale(): Promise<boolean> {
    if (mapsBeside(this.workspace, this.location).join("/") !== this.#beside.join("/")) return true;
    const known = [...this.#stamps];
    const now = await this.workspace.stamps(known.map(([location]) => location)).catch(() => []);
    return known.some(([, stamp], index) => (now[index] ?? stamp) !== stamp);
  }

  readonly #read = async (location: string): Promise<Uint8Array> => {
    try {
      const { bytes, stamp } = await this.workspace.read(location, this.#readingFor);
      if (!this.#stamps.has(location)) this.#stamps.set(location, stamp);
      return bytes;
    } catch (error) {
      this.#stamps.set(location, ABSENT);
      throw error;
    }
  };
}

/** A map's place in a world. */
export interface WorldPlace {
  readonly file: WorldFile;
  readonly layout: WorldLayout;
  readonly entry: WorldEntry;
}

const POLL_MILLISECONDS = 1500;

/** Every `.world` of the workspace, and the LDtk project whose level is shown. */
export const worldFiles = signal<readonly WorldFile[]>([]);

/** The place that was last gone to, or chosen. A map may be in several worlds, and in one several times. */
export const preferredPlace = signal<{ world: string; x?: number; y?: number }>();

/** Each place of the map that is shown. */
export const placesOfShown = computed((): WorldPlace[] => {
  const ref = session.value?.document.files.ref;
  return worldFiles.value.flatMap((file) =>
    file.layouts.flatMap((layout) =>
      layout.entries
        .map((entry) => ({ file, layout, entry }))
        .filter((place) => ref && isPlaceOf(place, ref)),
    ),
  );
});

/** The one of them round which its neighbours show. */
export const shownPlace = computed((): WorldPlace | undefined => {
  const { world, x, y } = preferredPlace.value ?? {};
  const inWorld = placesOfShown.value.filter(({ file }) => file.location === world);
  return inWorld.find(({ entry }) => entry.x === x && entry.y === y) ?? inWorld[0] ?? placesOfShown.value[0];
});

/** Whether a place is that of a map. A level may go by its name, with or without its world's, or by its iid. */
export function isPlaceOf({ file, layout, entry }: WorldPlace, { location, level }: MapRef): boolean {
  if (entry.location !== location) return false;
  if (layout.placedBy !== "ldtk") return true;
  if (level === undefined) return entry === file.layouts[0]!.entries[0];
  return [entry.id, entry.name, `${layout.name}/${entry.name}`].includes(level);
}

const inTurn = takingTurns();

/** Reads the worlds that are new, or have changed. */
export function refreshWorlds(): Promise<void> {
  const refresh = async (): Promise<void> => {
    const place = workspace.peek();
    if (!place) return;
    const shown = session.peek()?.document.files.ref.location ?? "";
    const listed = listing.peek().map.map((path) => place.root + path);
    const locations = [...listed.filter((each) => /\.world$/i.test(each)), ...[shown].filter(isWorldName)];
    const known = worldFiles.peek();
    const files = await Promise.all(
      [...new Set(locations)].map(async (location) => {
        const old = known.find((file) => file.location === location && file.workspace === place);
        return old && !(await old.isStale()) ? old : WorldFile.read(place, location);
      }),
    );
    if (files.length !== known.length || files.some((file, index) => file !== known[index]))
      worldFiles.value = files;
  };
  return inTurn(refresh);
}

/** Keeps the worlds as they are on disk, until the function that it gives is called. */
export function watchWorlds(): () => void {
  let isPolling = false;
  const timer = setInterval(() => {
    if (document.hidden || isPolling) return;
    isPolling = true;
    void refreshWorlds().finally(() => (isPolling = false));
  }, POLL_MILLISECONDS);
  const stop = effect(() => void (listing.value && refreshWorlds()));
  return () => {
    clearInterval(timer);
    stop();
  };
}

function mapsBeside({ root }: Workspace, location: string): string[] {
  const paths = listing.peek().map.filter((path) => folderOf(root + path) === folderOf(location));
  return paths.filter((path) => !isWorldName(path)).map(nameOf);
}
