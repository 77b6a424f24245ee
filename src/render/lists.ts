/** Empties a list that is filled in every frame. Setting its length would free its storage, and so make garbage. */
export function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}
