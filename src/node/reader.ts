import { readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { TilewrightError } from "../core/errors.ts";
import { fetchBytes, fileTooLarge } from "../io/fetch-bytes.ts";
import { isBuiltIn, isUrl } from "../core/location.ts";
import type { ResourceReader } from "../io/options.ts";
import type { ReaderSetup } from "../io/platform.ts";
import { findOnDisk, isInside } from "./find-file.ts";

/** The folders that each load has found so far, by its signal. A reader may outlive many loads. */
const foundFolders = new WeakMap<AbortSignal, Map<string, Promise<string | undefined>>>();

/** Reads files from disk, and URLs where that is allowed. A map is untrusted, so what it names is checked. */
export function createNodeReader(setup: ReaderSetup): ResourceReader {
  const { named, allowNetwork, limits } = setup;
  const origins = named.filter(isHttp).map((url) => new URL(url).origin);
  const mapIsRemote = isHttp(named[0] ?? "");

  return async (location, { signal }) => {
    if (isBuiltIn(location))
      throw new TilewrightError("unreadable", "it is part of Tiled, or of one of its extensions.");
    if (isHttp(location)) {
      if (!allowNetwork && !origins.includes(new URL(location).origin)) {
        throw forbidden("a map may not fetch URLs. To let it, pass allowNetwork: true.");
      }
      return fetchBytes(location, { signal, redirect: allowNetwork ? "follow" : "error" }, limits);
    }
    if (mapIsRemote && !named.includes(location))
      throw forbidden("a map from the network may not read local files.");
    if (isUrl(location) && !/^file:\/\/\//i.test(location))
      throw new TilewrightError(
        "unreadable",
        "only paths, and http, https, file and data URLs, can be read.",
      );
    // Windows would connect to that machine, and log in as the user.
    if (isShare(location, named) && !allowNetwork)
      throw new TilewrightError(
        "unreadable",
        "it is on another machine. To read it, pass allowNetwork: true.",
      );
    if (isShare(location, []) && path.sep === "/" && !named.includes(location))
      throw new TilewrightError(
        "unreadable",
        "it is on a Windows share, which only Windows can open by that path.",
      );
    return readLocalFile(isUrl(location) ? fileURLToPath(location) : location, setup, signal);
  };
}

/** Whether a path is on another machine's share, as `//server/art/a.png` is, where none of some trusted paths are. */
export function isShare(location: string, trusted: readonly string[]): boolean {
  const [server, ...known] = [location, ...trusted].map((each) =>
    /^\/\/([^/]+)/.exec(each)?.[1]!.toLowerCase(),
  );
  return server !== undefined && !known.includes(server);
}

async function readLocalFile(wanted: string, setup: ReaderSetup, signal: AbortSignal): Promise<Uint8Array> {
  const { root, limits } = setup;
  const roots =
    root === undefined
      ? undefined
      : [path.resolve(root), await realpath(root).catch(() => path.resolve(root))];
  const confine = (file: string): void => {
    if (roots?.every((each) => !isInside(each, file)))
      throw forbidden(`it lies outside the root, ${roots[0]}.`);
  };
  // Before the disk is touched, so that the answer does not tell whether a file outside exists.
  confine(wanted);

  if (!foundFolders.has(signal)) foundFolders.set(signal, new Map());
  const file = await findOnDisk(wanted, foundFolders.get(signal));
  if (file === undefined) throw new TilewrightError("not-found", "there is no such file.");
  const real = await realpath(file);
  confine(real);
  const info = await stat(real);
  // A device or a pipe could be read for ever.
  if (!info.isFile())
    throw new TilewrightError(
      "unreadable",
      `it is ${info.isDirectory() ? "a folder" : "not an ordinary file"}.`,
    );
  if (info.size > limits.fileBytes) throw fileTooLarge(limits);
  if (file.normalize() !== path.resolve(wanted).normalize()) {
    const reason = `The file on disk is ${file}, in other letter case. It is used, but a web server may not find it; make the names match.`;
    setup.warn(new TilewrightError("path-case", reason, { file: wanted }));
  }
  return readFile(real, { signal });
}

function isHttp(location: string): boolean {
  return /^https?:\//i.test(location);
}

function forbidden(reason: string): TilewrightError {
  return new TilewrightError("forbidden", reason);
}
