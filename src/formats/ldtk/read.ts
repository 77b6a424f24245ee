import type { TileMap } from "../../core/tile-map.ts";
import type { Source } from "../source.ts";

/** Reads one level of an LDtk project, by name or iid, or else the first. */
export function readLdtkLevel(project: Source, _level: string | undefined): Promise<TileMap> {
  throw project.error("unsupported", "This is an LDtk project. Export it from LDtk as Tiled maps.");
}
