import { identifyFile } from "tilewright/formats";
import { type FileFinder, fileFinder } from "../navigation/file-finder.ts";

/** Files by their paths. They stay in the browser. */
export type LocalFiles = Map<string, File>;

/** The files that were dropped or picked at one time. */
export interface Drop {
  readonly files: LocalFiles;
  /** The paths of its maps and worlds, in order. */
  readonly maps: readonly string[];
  /** The paths of its Tiled projects, in order. */
  readonly projects: readonly string[];
  readonly find: FileFinder;
}

const MOST_ENTRIES = 20_000;

/** What was dropped, with all that its folders hold. */
export async function droppedFiles({ items, files: loose }: DataTransfer): Promise<LocalFiles> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (entries.length === 0) return pickedFiles(loose);
  const files: LocalFiles = new Map();
  for (const entry of entries) {
    if (entry.isFile) {
      files.set(
        entry.fullPath.slice(1),
        await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
      );
    } else if (!entry.name.startsWith(".") && entry.name !== "node_modules") {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      // A folder gives its entries a batch at a time.
      for (let more = true; more && entries.length < MOST_ENTRIES;) {
        const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
        entries.push(...batch);
        more = batch.length > 0;
      }
    }
  }
  return files;
}

/** What was chosen in a file input. */
export function pickedFiles(list: FileList): LocalFiles {
  return new Map(Array.from(list, (file) => [file.webkitRelativePath || file.name, file]));
}

/** Tells which of some files are maps and which are projects. */
export async function surveyFiles(files: LocalFiles): Promise<Drop> {
  const paths = [...files.keys()].toSorted();
  const kinds = await Promise.all(paths.map((path) => identifyFile(path, () => files.get(path))));
  return {
    files,
    maps: paths.filter((_, index) => kinds[index] === "map"),
    projects: paths.filter((_, index) => kinds[index] === "project"),
    find: fileFinder(paths),
  };
}
