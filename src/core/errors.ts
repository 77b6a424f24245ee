/**
 * What kind of thing went wrong.
 *
 * - `not-found`, `unreadable`: a map, a template or a tileset in use can't be read. For an image or an unused tileset,
 *   it is a warning, and what uses the image is not drawn.
 * - `forbidden`: a map names a file or URL that it may not read, or a save or `render` would overwrite a file it uses.
 * - `syntax`: XML or JSON does not parse. For a project that was found rather than named, it is a warning.
 * - `unknown-format`: the file is not a map. The message names the editor if it is Ogmo, Godot, RPG Maker, Pyxel Edit,
 *   Tilesetter, GameMaker, tIDE, Defold, Unity, Flare or Tiled's Lua export.
 * - `invalid`: a value in a map or patch is missing or wrong, data is damaged, or a spawner's factory threw. For a
 *   colour, a property's value or a layer with no data, it is a warning.
 * - `unsupported`: an unknown orientation, encoding, compression or layer type, a world given to `loadMap`, or a newer
 *   `.twmap` or patch. As a warning: an unknown blend mode, setting or key of layered JSON is ignored, or a save stores
 *   something in another way.
 * - `limit`: input is over one of the `Limits`.
 * - `cycle`: a template, tileset, class or linked layer leads back to itself.
 * - `bad-image`: `loadImage` can't decode a file. For a map's image, it is a warning.
 * - `image-resized` (warning): a sheet has changed width.
 * - `unknown-tile` (warning): gids lie outside every tileset. They are kept, and one warning covers them all.
 * - `overlap` (warning): two tilesets' gids overlap in the file. The map is renumbered to show what Tiled shows, and
 *   saving it mends the file.
 * - `path-case` (warning): a path differs in letter case from the file on disk.
 * - `link` (warning): a link's source is missing, or its copy has been edited.
 * - `lossy`: saving or importing would lose something. With `force`, it is a warning.
 * - `conflict`: a file has changed since it was read (with `force`, a warning), or a `strict` patch does not fit.
 * - `unwritable`: a file is read-only, or can't be written.
 * - `bad-argument`: a function was called wrongly.
 * - `unavailable`: there is no WebGL2 or Skia, or a port is taken.
 */
export type ErrorCode =
  | "not-found"
  | "unreadable"
  | "forbidden"
  | "syntax"
  | "unknown-format"
  | "invalid"
  | "unsupported"
  | "limit"
  | "cycle"
  | "bad-image"
  | "image-resized"
  | "unknown-tile"
  | "overlap"
  | "path-case"
  | "link"
  | "lossy"
  | "conflict"
  | "unwritable"
  | "bad-argument"
  | "unavailable";

/** Where in a file something is. */
export interface Place {
  /** The path or URL of the file. */
  readonly file?: string | undefined;
  /** The line, counted from 1. */
  readonly line?: number | undefined;
  /** The way to a value in a JSON file, such as `layers[2].data`. */
  readonly path?: string | undefined;
}

/**
 * Every error that Tilewright throws, and every warning that it reports.
 *
 * Names from a map stay plain text. The command and the default warning escape control characters in them.
 */
export class TilewrightError extends Error implements Place {
  override readonly name = "TilewrightError";
  /** What kind of thing went wrong. */
  readonly code: ErrorCode;
  /** The path or URL of the file at fault, if there is one. */
  readonly file: string | undefined;
  /** The line in that file, counted from 1: for XML, and for JSON that does not parse. */
  readonly line: number | undefined;
  /** The way to the value at fault in a JSON file, such as `layers[2].data`. */
  readonly path: string | undefined;
  /** The message without its place: the cause, and the cure where one is known. */
  readonly reason: string;

  constructor(code: ErrorCode, reason: string, place: Place = {}, options?: ErrorOptions) {
    super(describePlace(place) + reason, options);
    this.code = code;
    this.reason = reason;
    this.file = place.file;
    this.line = place.line;
    this.path = place.path;
  }
}

function describePlace({ file, line, path }: Place): string {
  const where = file === undefined ? "" : line === undefined ? `${file}: ` : `${file}:${line}: `;
  return path ? `${where}${path}: ` : where;
}

/** Shows a value in a message: quoted, escaped and cut short. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (value instanceof Promise) return "a promise (is an await missing?)";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 200 ? `${value.slice(0, 200)}…` : value);
}

/** Escapes control characters, so that text from a map can't drive a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** What hears of a warning when the caller gave no `onWarning`. */
export function warnInConsole({ message }: TilewrightError): void {
  console.warn(`Tilewright: ${printable(message)}`);
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The error for a call made wrongly. */
export function badArgument(reason: string): TilewrightError {
  return new TilewrightError("bad-argument", reason);
}

/** Returns the value if it is a whole number of at least `min`, and throws otherwise. */
export function checkWhole(name: string, value: number, min: number): number {
  if (Number.isInteger(value) && value >= min) return value;
  if (value === undefined) throw badArgument(`${name} must be given.`);
  throw badArgument(`${name} must be a whole number of ${min} or more, not ${quote(value)}.`);
}

/** Returns the value if it is a finite number, and throws otherwise. */
export function checkFinite(name: string, value: unknown): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw badArgument(`${name} must be a finite number, not ${quote(value)}.`);
}

/** Throws unless the value is one of some words. */
export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw badArgument(`${quote(value)} is not ${name}. Use one of: ${choices.join(", ")}.`);
}

/** Throws if a record of options has a key that is not known, since that is a slip that would otherwise do nothing. */
export function checkKeys(name: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null)
    throw badArgument(`${name} takes a record of options, not ${quote(options)}.`);
  for (const key in options)
    if (!known.includes(key))
      throw badArgument(`${name} has no option ${quote(key)}. It has: ${known.join(", ")}.`);
}

/** Throws for a mover where a rectangle is wanted. It has the same fields, but its x and y are not its corner. */
export function checkNotMover(name: string, box: object): void {
  if ("contacts" in box && "bounds" in box)
    throw badArgument(`${name} takes a rectangle by its top-left corner, so give it the mover's bounds.`);
}
