import { catchUp } from "./disk.ts";
import { mapDocumentOf } from "./documents.ts";
import { linkedLayers } from "./links.ts";
import type { MapDocument } from "./map-document.ts";
import { openLinkers } from "./opening.ts";

/** The maps that link to one, at first hand or through others. */
export interface ResizePlan {
  /** Those that can be resized with it. */
  readonly able: readonly MapDocument[];
  /** Those that have no size, or that link to other maps too. */
  readonly unable: readonly MapDocument[];
}

/** Opens the maps that a resize of one would reach, and gives them. */
export async function planResize(source: MapDocument): Promise<ResizePlan> {
  const found = new Set([source]);
  for (const each of found)
    for (const linker of await openLinkers(each.files.workspace, each.ref)) found.add(linker);
  for (const each of found) await catchUp(each);
  const able = new Set(found);
  const isAble = ({ map }: MapDocument): boolean =>
    !map.infinite &&
    linkedLayers(map).every(({ link }) => able.has(mapDocumentOf({ location: link!.location })!));
  for (let size = 0; size !== able.size;) {
    size = able.size;
    for (const each of able) if (each !== source && !isAble(each)) able.delete(each);
  }
  return { able: [...able].slice(1), unable: [...found].filter((each) => !able.has(each)) };
}
