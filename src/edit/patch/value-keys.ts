// Which values a patch can hold for each kind of thing.

import type { Layer } from "../../core/layer.ts";
import { MapObject } from "../../core/map-object.ts";
import type { Thing } from "../../core/mutation.ts";
import { Tile } from "../../core/tile.ts";
import { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { blankLayer, type Translation, type Values, valuesOf, withoutStorage } from "../values.ts";

/** What sort of thing has a list of values. */
export type ThingKind = "map" | "tileset" | "tile" | "object" | `${Layer["type"]} layer`;

/** The values of something that go into a patch. A map's grid can't change, and so is not among them. */
export function patchedValuesOf(thing: Thing, translation?: Translation): Values {
  const values = withoutStorage(valuesOf(thing, translation));
  if (thing instanceof TileMap) {
    for (const key of values.keys())
      if (!(key.includes(":") || key in thing.defaults || key === "width" || key === "height"))
        values.delete(key);
  } else if (thing instanceof Tileset)
    values.set("location", thing.location).set("tileOrder", thing.tileOrder);
  // A collection's tile exists even with no data.
  else if (thing instanceof Tile) values.set("listed", !thing.tileset.image);
  return values;
}

const defaults = new Map<ThingKind, Values>();

/** The fields of a kind of thing, each with the value that null stands for. */
export function defaultsOf(kind: ThingKind): Values {
  if (!defaults.has(kind)) {
    const values = patchedValuesOf(blank(kind));
    if (kind === "tile") values.set("listed", false);
    if (kind === "tileset") values.set("firstgid", 0);
    defaults.set(kind, values);
  }
  return defaults.get(kind)!;
}

function blank(kind: ThingKind): Thing {
  if (kind === "map") return new TileMap({ tileWidth: 1 });
  if (kind === "tileset") return new Tileset();
  if (kind === "tile") return new Tile(new Tileset(), 0);
  return kind === "object" ? new MapObject() : blankLayer(kind.split(" ")[0] as Layer["type"]);
}
