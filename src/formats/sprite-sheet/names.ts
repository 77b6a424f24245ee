const EXTENSION = /\.(?:png|gif|jpe?g|webp|avif|bmp|tga|tiff?|psd|svg|ase|aseprite)$/i;

/** A name without its extension and number, and that number or -1. Loops keep a long name from taking quadratic time. */
export function splitName(name: string): { stem: string; index: number } {
  const bare = name.replace(EXTENSION, "");
  const last = bare.length - (/\d\)$/.test(bare) ? 1 : 0);
  let first = last;
  while (/\d/.test(bare.charAt(first - 1))) first--;
  if (first === last) return { stem: bare, index: -1 };
  let end = first;
  while (/[-_ ./(]/.test(bare.charAt(end - 1))) end--;
  return { stem: bare.slice(0, end) || "default", index: Number(bare.slice(first, last)) };
}
