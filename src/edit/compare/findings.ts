import { quote, TilewrightError } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { Layer } from "../../core/layer.ts";
import { groupOf } from "../../core/layer-lineage.ts";
import type { MapObject } from "../../core/map-object.ts";
import { Properties, type Property } from "../../core/properties.ts";
import { nameOf, OVERRIDE, PROPERTY, UNKNOWN } from "../values.ts";

/** A part of a map. With none of these, it is the map itself. */
export interface Whereabouts {
  /** A layer's name, after those of its groups with `/` between. */
  readonly layer?: string;
  /** An object's id. */
  readonly object?: number;
  /** A tileset's name. */
  readonly tileset?: string;
  /** A tile's local id. */
  readonly tile?: number;
  /**
   * A field, such as `opacity`, or a key of the file that Tilewright has no meaning for. Or `tiles` or `data` of cells,
   * `order`, the map's `size`, or the `parent` or `position` of a layer or object.
   */
  readonly field?: string;
  /** A custom property's name. */
  readonly property?: string;
  /** Cells, as runs along rows. */
  readonly cells?: readonly Region[];
}

/** One way in which a map differs from another. */
export interface MapDifference extends Whereabouts {
  readonly type: "added" | "removed" | "changed";
  /** All of it in words, on one line. */
  readonly message: string;
}

/**
 * Something that both sides of a merge changed, in different ways.
 *
 * These are the conflicts, with what the merged map has:
 * - Both changed one value, or one edge of the map: the preferred side's.
 * - One removed a layer, object or tileset that the other changed or used: it is kept.
 * - One removed a tile from its tileset, and the other used it: that use goes.
 * - One removed an object that the other came to refer to: it stays removed.
 * - One shrank the map, and the other drew beyond the new edge: those cells go, but objects are kept.
 * - In a file with no ids, one gave a layer's name to another layer, and the other changed it: the change is in the
 *   layer that now has the name.
 * - One linked a layer that the other painted on: the paint is in the copy, and `tilewright layer unlink` keeps it.
 * - One changed the grid, and the other placed objects or images: they keep their coordinates.
 * - One cut a sheet into tiles of another size, and the other used it: the tiles keep their ids.
 *
 * A file does not say how its map was resized, so the merge infers that from the tiles and objects that both versions
 * have. If plain ground hides the answer, each cell and object that the other side changed is a conflict, and keeps its
 * column and row. Plain ground that was shifted within the same size is merged as if its edge had been erased.
 *
 * Outside git, all three versions read the same tileset file and image. If one side's cells show that it widened that
 * sheet, the other's tiles from it are conflicts.
 */
export interface MergeConflict extends Whereabouts {
  /** All of it in words, on one line. */
  readonly message: string;
}

/** Where a layer is. */
export function atLayer(layer: Layer): Whereabouts {
  const group = groupOf(layer);
  return { layer: group ? `${atLayer(group).layer}/${layer.name}` : layer.name };
}

/** Where an object is. */
export function atObject(object: MapObject): Whereabouts {
  return { ...atLayer(object.layer!), object: object.id };
}

/** Where one of something's values is. */
export function atKey(where: Whereabouts, key: string): Whereabouts {
  if (key.startsWith(PROPERTY)) return { ...where, property: nameOf(key) };
  // A value that we read as another, such as an unknown blend mode, is kept under that prefix.
  return { ...where, field: nameOf(key).replace(/^as-read:/, "") };
}

/** Puts a place before what is said of it. */
export function sentence(
  { layer, object, tileset, tile, field, property, cells }: Whereabouts,
  what: string,
): string {
  const parts = [
    layer !== undefined && `layer ${quote(layer)}`,
    object !== undefined && `object ${object}`,
    tileset !== undefined && `tileset ${quote(tileset)}`,
    tile !== undefined && `tile ${tile}`,
    layer === undefined && tileset === undefined && "map",
    property !== undefined && `property ${quote(property)}`,
    cells ? `${field === "data" ? "data of " : ""}${listCells(cells)}` : field,
  ];
  return `${parts.filter(Boolean).join(", ")}: ${what}`;
}

const MOST_RUNS = 8;

function listCells(runs: readonly Region[]): string {
  const total = runs.reduce((sum, { width }) => sum + width, 0);
  const shown = runs
    .slice(0, MOST_RUNS)
    .map(({ col, row, width }) => `(${col}${width > 1 ? `..${col + width - 1}` : ""}, ${row})`);
  return `${total === 1 ? "cell" : `${total} cells`} ${shown.join(" ")}${runs.length > MOST_RUNS ? " …" : ""}`;
}

/** The key of the XML elements that we have no meaning for. */
export const ELEMENTS = `${UNKNOWN}unknownElements`;

/** Whether a value is such a list of elements. In JSON, the key could hold anything. */
export function isElementList(value: unknown): value is { name: string }[] {
  return (
    Array.isArray(value) && value.every((item: { name?: unknown } | null) => typeof item?.name === "string")
  );
}

/** A value under a key, in a few words. */
export function show(key: string, value: unknown): string {
  if (key.startsWith(OVERRIDE)) return value ? "a value of its own" : "its template's value";
  if (value === undefined) return "none";
  if (key === ELEMENTS && isElementList(value))
    return [...new Set(value.map(({ name }) => `<${name}>`))].slice(0, 10).join(" ");
  if (key === "image") return quote((value as MapImage).source ?? "(embedded)");
  if (key === "template") return quote((value as { location: string }).location);
  if (key === "shapes" || key === "wangSets") return `a list of ${(value as unknown[]).length}`;
  if (key === "link")
    return quote(
      [Reflect.get(value as object, "location"), Reflect.get(value as object, "layer")]
        .filter(Boolean)
        .join(", layer "),
    );
  const text = JSON.stringify(
    key.startsWith(PROPERTY) ? new Properties().setTyped("", value as Property).get("") : value,
  );
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

/** Gathers cells into runs along rows. */
export class CellRuns {
  readonly #runs: Region[] = [];

  add(col: number, row: number): void {
    const last = this.#runs.at(-1);
    if (last?.row === row && last.col + last.width === col) last.width++;
    else this.#runs.push({ col, row, width: 1, height: 1 });
  }

  /** The runs, row by row, or undefined if there are none. */
  finish(): Region[] | undefined {
    const joined: Region[] = [];
    for (const run of this.#runs.toSorted((a, b) => a.row - b.row || a.col - b.col)) {
      const last = joined.at(-1);
      if (last?.row === run.row && last.col + last.width === run.col) last.width += run.width;
      else joined.push(run);
    }
    return joined.length > 0 ? joined : undefined;
  }
}

/** Runs a comparison. Unknown keys and cell data may be nested deeper than the stack. */
export function withinStack<T>(file: string | undefined, compare: () => T): T {
  try {
    return compare();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const reason = "The map is too large to compare, or its values are nested too deep.";
    throw new TilewrightError("limit", reason, { file }, { cause: error });
  }
}
