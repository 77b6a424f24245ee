import { signal } from "@preact/signals";
import type { TileMap } from "tilewright";
import { mapDocumentOf } from "../project/documents.ts";
import type { MapDocument } from "../project/map-document.ts";
import { sessions } from "../state/app.ts";
import { messageOf } from "../state/messages.ts";
import type { Session } from "../state/session.ts";
import { isPlaceOf, type WorldPlace } from "./world-files.ts";

/** No more maps than this are read to be shown at once. Twice as many are kept. */
export const MOST_NEIGHBOURS = 32;

interface Reading {
  readonly place: WorldPlace;
  /** Until it has been read again, the map from before its world's file changed. */
  map: TileMap | undefined;
  fault?: string;
}

/** By map, with the one that was wanted longest ago first. */
const readings = new Map<string, Reading>();
let isReading = false;

/** Rises when a neighbour has been read, or has failed to be. */
export const neighboursRead = signal(0);

const keyOf = ({ entry }: WorldPlace): string => `${entry.location}\n${entry.id}`;

/** The map at a place: the open one with its unsaved edits, or else the file's if that has been read. */
export function mapAt(place: WorldPlace): TileMap | undefined {
  return documentAt(place)?.map ?? readingOf(place)?.map;
}

/** Why the map at a place can't be shown, if it can't. A component that asks is drawn again after each read. */
export function faultAt(place: WorldPlace): string | undefined {
  return neighboursRead.value === 0 || documentAt(place) ? undefined : readingOf(place)?.fault;
}

/** Starts to read the first of some maps that is not at hand. One is read at a time, so that a pan leaves no queue. */
export function wantMaps(places: readonly WorldPlace[]): void {
  const closed = places.filter((place) => !documentAt(place));
  for (const key of closed.map(keyOf)) {
    const reading = readings.get(key);
    if (reading && readings.delete(key)) readings.set(key, reading);
  }
  const next = closed.find((place) => readingOf(place)?.place.file !== place.file);
  if (next && !isReading) void read(next);
}

async function read(place: WorldPlace): Promise<void> {
  const reading: Reading = { place, map: readingOf(place)?.map };
  readings.set(keyOf(place), reading);
  isReading = true;
  try {
    reading.map = await place.file.load(place.layout, place.entry);
  } catch (error) {
    Object.assign(reading, { map: undefined, fault: messageOf(error) });
  }
  isReading = false;
  for (const [key, { place: old }] of readings) {
    if (readings.size <= 2 * MOST_NEIGHBOURS) break;
    old.layout.unload(old.entry);
    readings.delete(key);
  }
  neighboursRead.value++;
}

function readingOf(place: WorldPlace): Reading | undefined {
  const reading = readings.get(keyOf(place));
  return reading?.place.file.workspace === place.file.workspace ? reading : undefined;
}

/** The document of the map at a place, if that is open. */
export function documentAt(place: WorldPlace): MapDocument | undefined {
  // A level may have been opened by another of its names.
  const byOtherName = ({ document }: Session): boolean => isPlaceOf(place, document.ref);
  return (
    mapDocumentOf(place.file.refOf(place.layout, place.entry)) ?? sessions.peek().find(byOtherName)?.document
  );
}
