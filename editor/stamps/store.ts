// Keeps stamps in the browser, in a database of their own, so that nothing done to drafts can touch them.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { messageOf, tell } from "../state/messages.ts";
import type { SavedStamp } from "./saved-stamp.ts";

interface Stores extends DBSchema {
  stamps: { key: string; value: SavedStamp };
}

/** The saved stamps by name, once they have been read. */
export const stamps = signal<readonly SavedStamp[]>();

/** Reads the stamps again, since another tab may have changed them. */
export function readStamps(): Promise<boolean> {
  return withDatabase("The saved stamps can't be read.", async () => undefined);
}

/** Stores a stamp, in place of any with its id. Gives whether that worked. */
export function keepStamp(stamp: SavedStamp): Promise<boolean> {
  return withDatabase(`“${stamp.name}” can't be saved.`, (database) => database.put("stamps", stamp));
}

/** Deletes a stamp for good. */
export function forgetStamp({ id, name }: SavedStamp): Promise<boolean> {
  return withDatabase(`“${name}” can't be deleted.`, (database) => database.delete("stamps", id));
}

/** It is open only meanwhile, so that it never holds up a newer editor in another tab. */
async function withDatabase(
  failure: string,
  work: (database: IDBPDatabase<Stores>) => Promise<unknown>,
): Promise<boolean> {
  let database: IDBPDatabase<Stores> | undefined;
  try {
    database = await openDB<Stores>("tilewright-stamps", 1, {
      upgrade: (fresh) => void fresh.createObjectStore("stamps", { keyPath: "id" }),
    });
    await work(database);
    const order = new Intl.Collator(undefined, { numeric: true });
    stamps.value = (await database.getAll("stamps")).toSorted((a, b) => order.compare(a.name, b.name));
    return true;
  } catch (error) {
    const isNewer = error instanceof DOMException && error.name === "VersionError";
    tell(
      `${failure} ${isNewer ? "A newer Tilewright has stored them. Update to use them." : messageOf(error)}`,
      "error",
    );
    return false;
  } finally {
    database?.close();
  }
}
