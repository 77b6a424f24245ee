// Objects are stored as rows, since their keys would otherwise outweigh their values.

import { type Fields, isFields } from "../source.ts";

/** The numbers that start a row. 0 stands for one that is absent. An object of any other keys may follow. */
const COLUMNS = ["id", "x", "y", "gid", "width", "height"];

/** An object's description as a row. */
export function toRow(object: Fields): unknown[] {
  const rest = Object.entries(object).filter(([key, value]) => value !== undefined && !COLUMNS.includes(key));
  return [...COLUMNS.map((key) => object[key] ?? 0), ...(rest.length > 0 ? [Object.fromEntries(rest)] : [])];
}

/** A row as an object's description. What is no row stays as it is, for the reader of objects to refuse. */
export function fromRow(row: unknown): unknown {
  if (!Array.isArray(row)) return row;
  const rest: unknown = row[COLUMNS.length];
  const object = isFields(rest) ? rest : {};
  COLUMNS.forEach((key, index) => {
    if (row[index] !== 0) object[key] = row[index];
  });
  return object;
}
