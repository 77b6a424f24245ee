// The workspaces of the static site, where there is no command.

import { TilewrightError } from "tilewright";
import { identifyFile } from "tilewright/formats";
import { fileFinder } from "../../navigation/file-finder.ts";
import { fileDatabase, projectDatabase } from "./database.ts";
import { download } from "./download.ts";
import { ABSENT, type Listing, nameOf, type Workspace } from "./workspace.ts";

/** Files by their paths from a root. */
interface FileTree {
  paths(): Promise<string[]>;
  get(path: string): Promise<File | undefined>;
  put(path: string, bytes: Uint8Array): Promise<void>;
}

const STORE_ROOT = "This browser/";
const MOST_ENTRIES = 20_000;

/** A folder that the user has let the page read and write, by the File System Access API. */
export async function folderWorkspace(top: FileSystemDirectoryHandle): Promise<Workspace> {
  const handleOf = async (path: string, create: boolean): Promise<FileSystemFileHandle> => {
    let folder = top;
    for (const name of path.split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create });
    return folder.getFileHandle(nameOf(path), { create });
  };
  const workspace = workspaceOn(await rootOf(top), {
    async paths() {
      const paths: string[] = [];
      const folders = new Map([["", top]]);
      for (const [prefix, folder] of folders) {
        for await (const [name, handle] of folder.entries()) {
          if (name.startsWith(".") || name === "node_modules" || paths.length + folders.size > MOST_ENTRIES)
            continue;
          if (handle.kind === "file") paths.push(prefix + name);
          else folders.set(`${prefix}${name}/`, handle);
        }
      }
      return paths;
    },
    get: (path) =>
      handleOf(path, false).then(
        (handle) => handle.getFile(),
        () => undefined,
      ),
    async put(path, bytes) {
      // The browser writes beside the file, and swaps it in on closing.
      const stream = await (await handleOf(path, true)).createWritable();
      await stream.write(bytes as BufferSource);
      await stream.close();
    },
  });
  return { ...workspace, plainRoot: `${top.name}/` };
}

/** A page is told only a folder's name. So each that is opened is remembered, and namesakes are numbered. */
async function rootOf(top: FileSystemDirectoryHandle): Promise<string> {
  const db = await projectDatabase();
  for (let count = 1; ; count++) {
    const root = count === 1 ? `${top.name}/` : `${top.name} (${count})/`;
    const known = await db.get("folders", root);
    if (!known) await db.put("folders", top, root);
    if (!known || (await known.isSameEntry(top))) return root;
  }
}

/** Copies of files, kept in the browser. Saving one also downloads it. */
export function storeWorkspace(): Workspace {
  const paths = async (): Promise<string[]> => (await fileDatabase()).getAllKeys("files");
  const workspace = workspaceOn(STORE_ROOT, {
    paths,
    get: async (path) => (await fileDatabase()).get("files", path),
    put: async (path, bytes) => {
      await (await fileDatabase()).put("files", new File([bytes as BlobPart], nameOf(path)), path);
    },
  });
  /** Files that were picked one by one have lost their folders. This has the copy that each location was read from. */
  const copies = new Map<string, string>();
  const copyOf = (location: string): string => copies.get(location) ?? location;
  const pathOf = (location: string): string =>
    location.startsWith(STORE_ROOT) ? location.slice(STORE_ROOT.length) : location;
  return {
    ...workspace,
    async read(location, opened) {
      const hints = { from: pathOf(opened.location), rivals: Array.from(copies.keys(), pathOf) };
      const path = copies.has(location) ? undefined : fileFinder(await paths())(pathOf(location), hints);
      if (path !== undefined && STORE_ROOT + path !== location) copies.set(location, STORE_ROOT + path);
      return workspace.read(copyOf(location), opened);
    },
    checkWrite: (location) => workspace.checkWrite(copyOf(location)),
    write: (location, bytes, expected) => workspace.write(copyOf(location), bytes, expected),
    stamps: (locations) => workspace.stamps(locations.map(copyOf)),
    deliver: (location, bytes) => download(nameOf(location), new Blob([bytes as BlobPart])),
  };
}

function workspaceOn(root: string, tree: FileTree): Workspace {
  const get = async (location: string): Promise<File | undefined> =>
    location.startsWith(root) ? tree.get(location.slice(root.length)) : undefined;
  const stampOf = (file: File | undefined): string => (file ? `${file.lastModified} ${file.size}` : ABSENT);
  const checkWrite = async (location: string): Promise<void> => {
    if (!location.startsWith(root)) throw new Error("it lies outside the folder that was opened");
  };
  return {
    root,
    async list() {
      const listing: Listing = { map: [], tileset: [], template: [], image: [], project: [] };
      for (const path of await tree.paths()) {
        const kind = await identifyFile(path, () => tree.get(path));
        if (kind) listing[kind].push(path);
      }
      return listing;
    },
    async read(location) {
      const file = await get(location);
      if (!file) throw new TilewrightError("not-found", "it is not among the files that were opened.");
      return { bytes: new Uint8Array(await file.arrayBuffer()), stamp: stampOf(file) };
    },
    checkWrite,
    async write(location, bytes, expected) {
      await checkWrite(location);
      if (stampOf(await get(location)) !== expected) return undefined;
      await tree.put(location.slice(root.length), bytes);
      return stampOf(await get(location));
    },
    stamps: (locations) => Promise.all(locations.map(async (location) => stampOf(await get(location)))),
  };
}
