// Getting files into the static site.

import { fileDatabase } from "../workspace/database.ts";
import { folderWorkspace, storeWorkspace } from "../workspace/local.ts";
import { listing } from "./app.ts";
import { ask, attempt } from "./messages.ts";
import { enter, open } from "./open.ts";

interface FolderAccess {
  showDirectoryPicker?(options: { mode: "readwrite"; id: string }): Promise<FileSystemDirectoryHandle>;
}

/** Whether the command served this page. If not, it is the static site. */
export const token = new URLSearchParams(location.search).get("token") ?? undefined;

/** Whether this browser lets a page write to a folder. */
export function canOpenFolders(): boolean {
  return (window as FolderAccess).showDirectoryPicker !== undefined;
}

export async function openFolder(): Promise<void> {
  // It rejects if the user cancels.
  const handle = await (window as FolderAccess).showDirectoryPicker!({ mode: "readwrite", id: "maps" }).catch(
    () => undefined,
  );
  if (handle)
    await attempt("Opening…", "The folder can't be opened.", async () =>
      enter(await folderWorkspace(handle)),
    );
}

/** Copies files into the browser's own workspace, and opens the first map among them. */
export async function importFiles(files: readonly File[]): Promise<void> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  await attempt("Opening…", "The files can't be opened.", async () => {
    const db = await fileDatabase();
    const known = new Set(await db.getAllKeys("files"));
    const clashes = files.map(pathOf).filter((path) => known.has(path));
    const text = `This browser has copies of ${clashes.slice(0, 8).join(", ")}${clashes.length > 8 ? " and more" : ""} already.`;
    const choice =
      clashes.length > 0
        ? await ask("Replace the copies?", text, ["Cancel", "Keep both", "Replace"])
        : "Replace";
    if (choice !== "Replace" && choice !== "Keep both") return;
    const paths = choice === "Replace" ? files.map(pathOf) : inFreeFolder(files.map(pathOf), [...known]);
    for (const [index, file] of files.entries())
      await db.put(
        "files",
        new File([await file.arrayBuffer()], file.name, { lastModified: file.lastModified }),
        paths[index],
      );
    const store = storeWorkspace();
    await enter(store);
    const first = listing.peek().map.find((path) => paths.includes(path));
    if (first) await open({ location: store.root + first });
  });
}

/** Some paths in a folder of their own, which is named after the one that they came in. */
function inFreeFolder(paths: readonly string[], taken: readonly string[]): string[] {
  const top = /^[^/]*(?=\/)/.exec(paths[0]!)?.[0];
  let count = 2;
  const folder = (): string => `${top ?? "files"} (${count})/`;
  while (taken.some((path) => path.startsWith(folder()))) count++;
  return paths.map((path) => folder() + (top === undefined ? path : path.slice(top.length + 1)));
}
