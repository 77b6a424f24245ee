import { readdir, readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { TilewrightError } from "../core/errors.ts";
import { fetchBytes, fileTooLarge } from "../io/fetch-bytes.ts";
import { isUrl } from "../io/location.ts";
import type { ResourceReader } from "../io/options.ts";
import type { ReaderSetup } from "../io/platform.ts";

/** Reads files from disk, and URLs where that is allowed. A map is untrusted, so what it names is checked. */
export function createNodeReader(setup: ReaderSetup): ResourceReader {
  const { named, allowNetwork, limits } = setup;
  const origins = named.filter(isHttp).map((url) => new URL(url).origin);
  const mapIsRemote = isHttp(named[0] ?? "");

  return async (location, { signal }) => {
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
    return readLocalFile(isUrl(location) ? fileURLToPath(location) : location, setup, signal);
  };
}

/** Whether a path is a folder, or lies under it. Both must be absolute. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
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

  const file = await findOnDisk(path.resolve(wanted));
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

/** Finds a file as Windows and macOS would, on which maps are often made: ignoring case and Unicode form. */
export async function findOnDisk(file: string): Promise<string | undefined> {
  const exists = await stat(file).then(
    () => true,
    (error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return false;
      throw error;
    },
  );
  if (exists) return file;
  const folder = path.dirname(file) === file ? undefined : await findOnDisk(path.dirname(file));
  if (folder === undefined) return undefined;
  const fold = (name: string): string => name.normalize().toLowerCase();
  const names = await readdir(folder).catch((): string[] => []);
  const name = names.find((each) => fold(each) === fold(path.basename(file)));
  return name === undefined ? undefined : path.join(folder, name);
}

function isHttp(location: string): boolean {
  return /^https?:\//i.test(location);
}

function forbidden(reason: string): TilewrightError {
  return new TilewrightError("forbidden", reason);
}
