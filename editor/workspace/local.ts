// The workspaces of the static site, where there is no command.

import { TilewrightError } from "tilewright";
import { identifyFile } from "tilewright/formats";
import { database } from "./database.ts";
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
export function folderWorkspace(top: FileSystemDirectoryHandle): Workspace {
  const handleOf = async (path: string, create: boolean): Promise<FileSystemFileHandle> => {
    let folder = top;
    for (const name of path.split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create });
    return folder.getFileHandle(nameOf(path), { create });
  };
  return workspaceOn(`${top.name}/`, {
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
}

/** Copies of files, kept in the browser. Saving one also downloads it. */
export function storeWorkspace(): Workspace {
  const paths = async (): Promise<string[]> => (await database()).getAllKeys("files");
  const workspace = workspaceOn(STORE_ROOT, {
    paths,
    get: async (path) => (await database()).get("files", path),
    put: async (path, bytes) => {
      await (await database()).put("files", new File([bytes as BlobPart], nameOf(path)), path);
    },
  });
  return {
    ...workspace,
    async read(location, opened) {
      // Files that were picked one by one have lost their folders.
      const all = await paths();
      const isThere = all.some((path) => STORE_ROOT + path === location);
      const namesake = all.find((path) => nameOf(path).toLowerCase() === nameOf(location).toLowerCase());
      if (isThere || namesake === undefined) return workspace.read(location, opened);
      return { ...(await workspace.read(STORE_ROOT + namesake, opened)), stamp: ABSENT };
    },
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
