/**
 * The text before and after the JSON object in a script, such as Tiled's JavaScript export or `const map = {…};`.
 * The script is never run: the object is taken to start at the first brace before a quoted name, and to end at the last.
 */
export function wrapperOf(text: string): [before: string, after: string] | undefined {
  const start = text.search(/\{\s*"\w+"\s*:/);
  if (start < 0) return undefined;
  const end = text.lastIndexOf("}") + 1;
  return [text.slice(0, start), end > start ? text.slice(end) : ""];
}
