import type { TileMap } from "tilewright";

/** Which objects a picture shows. */
export type Content = "all" | "no-objects" | "tile-objects";

/** Hides the objects that a picture leaves out. */
export function showOnly(map: TileMap, content: Content): TileMap {
  for (const layer of map.allLayers()) {
    if (layer.type !== "object" || content === "all") continue;
    for (const object of layer.objects)
      if (content === "no-objects" || object.gid === 0) object.visible = false;
  }
  return map;
}
