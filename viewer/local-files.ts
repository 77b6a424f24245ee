import { TilewrightError } from "tilewright";
import { identifyFile } from "tilewright/formats";
import { type Loader, loaderFor, nameOf } from "./loader.ts";

/** Files by their paths. They stay in the browser. */
export type LocalFiles = Map<string, File>;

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

/** The maps and worlds among some files, by their paths. */
export async function loadersFor(files: LocalFiles): Promise<Map<string, Loader>> {
  const paths = [...files.keys()].toSorted();
  const kinds = await Promise.all(paths.map((path) => identifyFile(path, () => files.get(path))));
  const maps = paths.filter((_, index) => kinds[index] === "map");
  const folderOf = (path: string): string => path.slice(0, -nameOf(path).length);

  const read = async (location: string): Promise<Uint8Array> => {
    // Files that were picked one by one have lost their folders.
    const namesake = (path: string): boolean => nameOf(path).toLowerCase() === nameOf(location).toLowerCase();
    const file = files.get(location) ?? files.get(paths.find(namesake) ?? "");
    if (!file)
      throw new TilewrightError(
        "not-found",
        "it is not among the files. Drop the folder that holds them all.",
      );
    return new Uint8Array(await file.arrayBuffer());
  };
  // A lone file that is no map gets the loader's own account of what it is.
  return new Map(
    (maps.length === 0 && paths.length === 1 ? paths : maps).map((path) => {
      const project = paths.find(
        (each, index) => kinds[index] === "project" && path.startsWith(folderOf(each)),
      );
      const beside = paths.filter((each) => folderOf(each) === folderOf(path)).map(nameOf);
      return [path, loaderFor(path, { read, project }, beside)];
    }),
  );
}
