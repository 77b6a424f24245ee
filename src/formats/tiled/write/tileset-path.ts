import { fileOfTileset } from "../../../core/tileset-file.ts";
import type { Writing } from "./writing.ts";

/** The path to write for a tileset's file. Files that share a tileset each keep `written`, their own spelling of it. */
export function pathOfTileset(
  tileset: { readonly location: string | undefined },
  written: string | undefined,
  { context, dialect }: Writing,
): string {
  // A `.twmap` holds its one copy under the tileset's own location.
  const spellings = dialect === "binary" ? undefined : fileOfTileset(tileset)?.spellings;
  if (spellings && written !== undefined) {
    if ([...spellings].some((each) => context.refer(each, written) === written)) return written;
    const own = context.locate(written, undefined);
    if (own !== undefined && spellings.has(own)) return context.refer(own);
  }
  return context.refer(tileset.location!, written);
}
