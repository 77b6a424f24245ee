import { loadMap, loadWorld, type TileMap, type World } from "tilewright";

/** Which objects a picture shows. */
export type Content = "all" | "no-objects" | "tile-objects";

/** What to draw of a file. */
export interface Subject {
  content: Content;
  /** One level of an LDtk project. */
  level?: string | undefined;
  /** For a whole world: the names of the files in its folder. */
  files?: string[] | undefined;
}

/** Loads all that a picture shows. */
export async function loadSubject(
  location: string,
  { content, level, files }: Subject,
): Promise<TileMap | World> {
  const options = { onWarning: () => undefined };
  if (!files) return showOnly(await loadMap(location, { ...options, level }), content);
  const world = await loadWorld(location, { ...options, files });
  world.depth = "all";
  for (const entry of world.entries) showOnly(await world.load(entry), content);
  return world;
}

/** Hides the objects that a picture leaves out. */
function showOnly(map: TileMap, content: Content): TileMap {
  for (const layer of map.allLayers()) {
    if (layer.type !== "object" || content === "all") continue;
    for (const object of layer.objects)
      if (content === "no-objects" || object.gid === 0) object.visible = false;
  }
  return map;
}
