// Pictures that a map is to use: the workspace's own, or files from elsewhere, which are then copied in.

import { loadImage, type MapImage } from "tilewright";
import { ABSENT, folderOf, nameOf, type Workspace } from "../workspace/workspace.ts";
import { listing } from "./app.ts";
import type { MapFiles } from "./map-files.ts";
import { tell } from "./messages.ts";

/** An image that has been chosen. It has `bytes` if it is not in the workspace yet. */
export interface ChosenImage {
  readonly path: string;
  readonly image: MapImage;
  readonly bytes?: Uint8Array;
}

const MOST_NAMESAKES = 1000;

/** Reads a picture of the workspace by its path, or a file from elsewhere. It writes nothing. */
export async function readImage(source: string | File, workspace: Workspace): Promise<ChosenImage> {
  const path = typeof source === "string" ? source : source.name;
  const location = workspace.root + path;
  const bytes =
    typeof source === "string"
      ? (await workspace.read(location, { location })).bytes
      : new Uint8Array(await source.arrayBuffer());
  const image = await loadImage(location, { read: () => Promise.resolve(bytes) });
  return typeof source === "string" ? { path, image } : { path, image, bytes };
}

/**
 * Gives a chosen image as a map may refer to it. One from elsewhere is first copied beside the map, and never over another.
 *
 * A copy whose name is taken is numbered, as `rock-2.png`. If the folder already has the same picture under that name,
 * the map uses that one.
 */
export async function bringImage({ path, bytes }: ChosenImage, files: MapFiles): Promise<MapImage> {
  return files.image(bytes ? await copyIn(path, bytes, files) : files.workspace.root + path);
}

async function copyIn(name: string, bytes: Uint8Array, { workspace, ref }: MapFiles): Promise<string> {
  const holdsIt = async (location: string): Promise<boolean> => {
    const there = await workspace.read(location, ref).catch(() => undefined);
    if (!there || there.stamp === ABSENT || there.bytes.length !== bytes.length) return false;
    return there.bytes.every((byte, index) => byte === bytes[index]);
  };
  const listed = listing.peek().image.map((path) => workspace.root + path);
  // It may have been dragged from the workspace itself.
  for (const location of listed) if (nameOf(location) === name && (await holdsIt(location))) return location;

  for (let count = 1; count <= MOST_NAMESAKES; count++) {
    const wanted =
      folderOf(ref.location) + (count === 1 ? name : name.replace(/(?=\.[^.]*$|$)/, `-${count}`));
    // On Windows and macOS, names that differ only in case are one file.
    const twin = listed.find((location) => location.toLowerCase() === wanted.toLowerCase());
    if (!twin && (await workspace.write(wanted, bytes, ABSENT)) !== undefined) {
      if (count === 1) return wanted;
      tell(`Another picture is called ${name}, so this one is ${nameOf(wanted)}.`);
      // The user has no file of the name that the map will refer to.
      workspace.deliver?.(wanted, bytes);
      return wanted;
    }
    if (await holdsIt(twin ?? wanted)) return twin ?? wanted;
  }
  throw new Error(`No name like ${name} is free.`);
}
