import { badArgument, quote, type TilewrightError } from "../core/errors.ts";
import { parseDocument, textOf } from "../formats/document.ts";
import { mayBeWorld, type WorldKind, worldKindOf } from "../formats/kind/by-keys.ts";
import { Source } from "../formats/source.ts";
import { fileTooLarge } from "./fetch-bytes.ts";
import { explain, toBytes } from "./files.ts";
import { type InnerLoadOptions, isLocation, Loading } from "./loading.ts";
import type { MapSource } from "./options.ts";
import type { Platform } from "./platform.ts";

/** What can be told of a file without reading any other. */
export interface FileFacts {
  kind: WorldKind;
  /** The names of an LDtk project's worlds. */
  worlds: string[];
  /** The names of its levels. Where it has several worlds, each is `World/Level`. */
  levels: string[];
}

/** Enough of a file's start to see past a byte-order mark and blank lines. */
const HEAD_BYTES = 4096;

/** Tells what a file holds by its content, and reads no other file. */
export async function inspectFile(
  platform: Platform,
  source: MapSource,
  options: InnerLoadOptions,
): Promise<FileFacts> {
  const loading = new Loading(platform, isLocation(source) ? source : options.location, {
    ...options,
    // The load that follows gives the same warnings.
    onWarning: () => undefined,
  });
  return loading.files.run(async () => {
    const content = await contentOf(source, loading, "map");
    if (content instanceof Uint8Array && !(mayBeJson(content) && mayBeWorld(await textOf(content))))
      return { kind: "map", worlds: [], levels: [] };
    const document = await documentOf(content, loading);
    const kind = worldKindOf(document.value);
    if (kind !== "ldtk") return { kind, worlds: [], levels: [] };
    const { planLdtkWorlds } = await import("../formats/ldtk/worlds.ts");
    const plans = planLdtkWorlds(document);
    const levels = plans.flatMap((plan) =>
      plan.maps.map(({ name }) => (plans.length > 1 ? `${plan.name}/${name}` : name)),
    );
    return { kind, worlds: plans.map(({ name }) => name), levels };
  });
}

/** Reads and parses the file of a world. */
export async function readWorldFile(source: MapSource, loading: Loading): Promise<Source> {
  const content = await contentOf(source, loading, "world");
  if (content instanceof Uint8Array && content.length > 0 && !mayBeJson(content)) {
    // The parser has better words for a web page, or for a Git LFS pointer.
    if (!/^\W*(?:<!doctype html|<html|version )/i.test(headOf(content)))
      throw notAWorld(new Source(undefined, loading.file, loading.context));
  }
  return documentOf(content, loading);
}

/** The error for a file that `loadWorld` can't take. */
export function notAWorld(document: Source): TilewrightError {
  return document.error(
    "unknown-format",
    'This is neither a Tiled world, which is JSON with "maps" or "patterns", nor an LDtk project. For a map, use loadMap.',
  );
}

/** Throws unless a value is something that a world can be loaded from. */
export function checkWorldSource(source: MapSource): void {
  if (!source || (typeof source !== "string" && typeof source !== "object") || source instanceof Promise)
    throw badArgument(`loadWorld takes a URL, a path, a file's bytes or parsed JSON, not ${quote(source)}.`);
  if (typeof source === "string" && /^\s*\{/.test(source))
    throw badArgument(
      "loadWorld takes a string as a URL or path. For a world's text, pass JSON.parse(text).",
    );
  if (source instanceof Blob || source instanceof Response)
    throw badArgument("loadWorld takes no Blob or Response. Pass its bytes: await it.arrayBuffer().");
}

async function contentOf(source: MapSource, { files, base, file }: Loading, what: string): Promise<object> {
  const bytes = isLocation(source) ? (await files.named(base, what)).bytes : toBytes(source);
  if (bytes && bytes.length > files.limits.fileBytes)
    throw explain(fileTooLarge(files.limits), `Can't read the ${what}`, { file });
  return bytes ?? (source as object);
}

async function documentOf(content: object, { file, context }: Loading): Promise<Source> {
  return content instanceof Uint8Array
    ? parseDocument(content, file, context)
    : new Source(content, file, context);
}

function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
}

/** In UTF-8 or UTF-16. A slash starts a comment, of which the parser complains better. */
function mayBeJson(bytes: Uint8Array): boolean {
  // oxlint-disable-next-line no-control-regex
  return /^[\s\0\xef\xbb\xbf\xfe\xff]*(?:[{/]|$)/.test(headOf(bytes));
}
