import type { LoadOptions } from "tilewright";
import { type FileKind, kindsByName } from "tilewright/formats";

/** The files of a workspace that the editor offers, as paths from its root. */
export type Listing = Record<FileKind, string[]>;

/** A map's file, and in an LDtk project its level. */
export interface MapRef {
  readonly location: string;
  readonly level?: string | undefined;
}

/** A file with its stamp, which changes when the file does. */
export interface StampedFile {
  readonly bytes: Uint8Array;
  readonly stamp: string;
}

/** The stamp of a file that is not there. */
export const ABSENT = "";

/** Where maps are kept: a folder that the command serves, one that the browser was shown, or the browser's own store. */
export interface Workspace {
  /** What every location in it starts with, up to and including a slash. */
  readonly root: string;
  /** Its root before that was made unlike another folder's. The first release kept drafts under it. */
  readonly plainRoot?: string;
  /** What the command was told about reading maps. */
  readonly options?: Pick<LoadOptions, "project" | "keepColumns">;
  list(): Promise<Listing>;
  /** `opened` is the map that needs the file. */
  read(location: string, opened: MapRef): Promise<StampedFile>;
  /** Throws if a file may not be written. */
  checkWrite(location: string): Promise<void>;
  /** Writes a file if it has the stamp expected, and gives its new one; undefined if it had another. */
  write(location: string, bytes: Uint8Array, expected: string): Promise<string | undefined>;
  /** The files' stamps as they are now; null where that can't be told. */
  stamps(locations: readonly string[]): Promise<(string | null)[]>;
  /** Hands the user a file that has been saved, where they could not otherwise reach it. */
  deliver?(location: string, bytes: Uint8Array): void;
}

/** What a workspace throws when the command that serves it has stopped. */
export class Disconnected extends Error {}

/** The last part of a location. */
export function nameOf(location: string): string {
  return location.slice(location.lastIndexOf("/") + 1);
}

/** A location up to and including its last slash. */
export function folderOf(location: string): string {
  return location.slice(0, location.lastIndexOf("/") + 1);
}

/** A file's name without its extension. */
export function stemOf(location: string): string {
  return nameOf(location).replace(/\.[^.]*$/, "");
}

/** Whether a file's name is that of an image. */
export function isImageName(name: string): boolean {
  return kindsByName(name).includes("image");
}
