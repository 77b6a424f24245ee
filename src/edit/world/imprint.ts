/** Data may lead to the whole game, so no more of it than this is looked at. */
const MOST_VALUES = 4096;

/**
 * The values within some data, in a list that differs once the data has been changed in place. It can't see private
 * fields. An instance of a class within the data counts only as itself, since it may be a sprite or the map.
 */
export function imprintOf(data: object): unknown[] {
  const values: unknown[] = [data];
  const seen = new Set<unknown>();
  for (const value of values) {
    if (typeof value !== "object" || value === null || seen.has(value)) continue;
    seen.add(value);
    for (const member of membersOf(value, value === data))
      if (values.push(member) >= MOST_VALUES) return values;
  }
  return values;
}

function membersOf(value: object, isOutermost: boolean): Iterable<unknown> {
  if (value instanceof Date) return [value.getTime()];
  if (value instanceof Map) return [...value].flat();
  if (value instanceof Set || Array.isArray(value)) return value as Iterable<unknown>;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return isOutermost || Object.getPrototypeOf(value) === Object.prototype ? Object.entries(value).flat() : [];
}
