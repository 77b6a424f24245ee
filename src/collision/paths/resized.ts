/** A copy of a typed array, cut short or padded with zeros. */
export function resized<T extends Float64Array | Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.subarray(0, length));
  return copy;
}
