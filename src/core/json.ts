/** What JSON can hold. */
export type Json =
  null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** Whether a value comes back the same from JSON. `around` holds the lists and records that it lies in. */
export function isJson(value: unknown, around = new Set<unknown>()): value is Json {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null)
    return value === null || typeof value === "string" || typeof value === "boolean";
  const plain =
    Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
  if (!plain || around.has(value)) return false;
  around.add(value);
  const members = Array.isArray(value)
    ? Array.from(value)
    : Object.values(value).filter((member) => member !== undefined);
  const fits = members.every((member) => isJson(member, around));
  around.delete(value);
  return fits;
}
