// A file's kind is told from its name, its parsed keys, or its raw bytes if it is damaged or only its ends were read.

import { extensionOf, type FileKind, isAmbiguous, kindsByName } from "./by-name.ts";

/** Of a file whose name does not tell its kind, this much of each end is looked at. */
export const END_BYTES = 16_384;

/**
 * What a file is to someone who lists a folder. `readEnds` is called only if the name does not tell. A level of an LDtk
 * project counts as nothing, since it is opened through the project.
 */
export async function kindInFolder(
  name: string,
  readEnds: () => Promise<Uint8Array>,
): Promise<FileKind | "doubtful-map" | undefined> {
  const kinds = kindsByName(name);
  const extension = extensionOf(name);
  if (!isAmbiguous(name)) return extension === "ldtkl" ? undefined : kinds[0];
  // It brings the library that knows every encoding.
  const { kindOfBytes, mayBeMap } = await import("./by-bytes.ts");
  const bytes = await readEnds();
  const kind = kindOfBytes(bytes);
  if (kind) return kinds.includes(kind) ? kind : undefined;
  return kinds.includes("map") && extension !== "js" && mayBeMap(bytes) ? "doubtful-map" : undefined;
}

/**
 * Tells what a file is, by its name or, where that leaves it open, by the two ends of the blob that `open` gives. A file
 * that looks like a damaged map counts as a map, so that `loadMap` can say what is wrong with it.
 *
 * @example
 * const kind = await identifyFile(file.name, () => file);
 */
export async function identifyFile(
  name: string,
  open: () => Blob | undefined | Promise<Blob | undefined>,
): Promise<FileKind | undefined> {
  const kind = await kindInFolder(name, async () => {
    const file = (await open()) ?? new Blob([]);
    const ends = [file.slice(0, END_BYTES), file.slice(Math.max(END_BYTES, file.size - END_BYTES))];
    return new Uint8Array(await new Blob(ends).arrayBuffer());
  });
  return kind === "doubtful-map" ? "map" : kind;
}
