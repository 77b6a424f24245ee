// The files that are open. Each is open once, whichever maps use it.

import { computed, signal } from "@preact/signals";
import type { MapRef } from "../workspace/workspace.ts";
import type { FileDocument } from "./file-document.ts";
import type { MapDocument } from "./map-document.ts";

const byKey = signal<ReadonlyMap<string, FileDocument>>(new Map());
const opening = new Map<string, Promise<FileDocument>>();

export const documents = computed(() => [...byKey.value.values()]);

/** The document of a file, if it is open. */
export function documentOf(ref: MapRef): FileDocument | undefined {
  return byKey.value.get(keyOf(ref));
}

/** The document of a map, if it is open. */
export function mapDocumentOf(ref: MapRef): MapDocument | undefined {
  const document = documentOf(ref);
  return document?.kind === "map" ? (document as MapDocument) : undefined;
}

/** The document of a file, which `make` opens unless that has been done. */
export async function openOnce(ref: MapRef, make: () => Promise<FileDocument>): Promise<FileDocument> {
  const key = keyOf(ref);
  const known = byKey.peek().get(key) ?? opening.get(key);
  if (known) return known;
  const made = make()
    .then(enrol)
    .finally(() => opening.delete(key));
  opening.set(key, made);
  return made;
}

/** Makes a document that of its file. One that was so before is closed, and its unsaved edits go. */
export function enrol<T extends FileDocument>(document: T): T {
  const key = keyOf(document.ref);
  byKey.peek().get(key)?.close();
  byKey.value = new Map(byKey.peek()).set(key, document);
  return document;
}

function keyOf({ location, level }: MapRef): string {
  return `${location}\n${level ?? ""}`;
}
