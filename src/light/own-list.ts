import { badArgument, quote } from "../core/errors.ts";

/** What a user's array or set holds now. A set is copied into `spare`, which keeps its room from frame to frame. */
export function itemsOf<T>(list: T[] | Set<T>, spare: T[], name: string, example: string): readonly T[] {
  if (Array.isArray(list)) return list;
  if (!(list instanceof Set))
    throw badArgument(`${name} must be a list, such as [${example}], or a Set, not ${quote(list)}.`);
  let count = 0;
  for (const item of list) spare[count++] = item;
  spare.length = count;
  return spare;
}
