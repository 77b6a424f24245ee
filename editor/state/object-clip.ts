import type { MapObject, ObjectLayer, TileMap } from "tilewright";
import { exportLayer, importLayer } from "tilewright/edit";
import { objectsOf, referencesIn, setReferences } from "./references.ts";
import type { Session } from "./session.ts";

/**
 * Objects that have been copied or cut.
 * An object that is cut and pasted in its own map keeps its id, so references to it hold.
 */
export class ObjectClip {
  /** Holds the copies, with the tilesets that they need. */
  readonly #copies: ObjectLayer;
  readonly #originals: readonly MapObject[];
  /** For each, the ids that it referred to at home. */
  readonly #references: readonly number[][];
  readonly #home: TileMap;
  readonly #homeName: string;
  readonly #isCut: boolean;

  constructor(session: Session, objects: readonly MapObject[], isCut = false) {
    const source = objects[0]!.layer!;
    const wanted = new Set(objects);
    const all = source.objects;
    const layer = exportLayer(source).layers[0] as ObjectLayer;
    // The copies come in the order of their originals.
    const copies = [...layer.objects];
    for (const copy of copies.toReversed()) layer.removeObject(copy);
    for (const [index, copy] of copies.entries()) if (wanted.has(all[index]!)) layer.addObject(copy);
    this.#copies = layer;
    this.#originals = all.filter((object) => wanted.has(object));
    this.#references = this.#originals.map(({ properties }) => referencesIn(properties));
    this.#home = session.map;
    this.#homeName = homeOf(session);
    this.#isCut = isCut;
  }

  /**
   * Adds the objects to a layer. References among them lead to the copies; others hold at home, and are cleared elsewhere.
   * `cleared` counts those.
   */
  addTo(session: Session, layer: ObjectLayer): { objects: MapObject[]; cleared: number } {
    const { map } = session;
    const present = new Set(homeOf(session) === this.#homeName ? objectsOf(map).map(({ id }) => id) : []);
    // What was cut comes back as itself, with its id, so that whatever refers to it still does.
    if (
      this.#isCut &&
      map === this.#home &&
      this.#originals.every((each) => !each.layer && !present.has(each.id))
    )
      return { objects: this.#originals.map((object) => layer.addObject(object)), cleared: 0 };

    const carrier = importLayer(map, this.#copies);
    const objects = [...carrier.objects];
    for (const object of objects.toReversed()) carrier.removeObject(object);
    map.removeLayer(carrier);
    const newIds = new Map(this.#originals.map(({ id }, index) => [id, objects[index]!.id]));
    let cleared = 0;
    for (const [index, object] of objects.entries()) {
      const old = this.#references[index]!;
      const ids = old.map((id) => newIds.get(id) ?? (present.has(id) ? id : 0));
      cleared += ids.filter((id, at) => id === 0 && old[at] !== 0).length;
      setReferences(layer.addObject(object).properties, ids);
    }
    return { objects, cleared };
  }
}

/** Names the map of a session, in which alone an object's id means something. It outlasts loading the map again. */
export function homeOf({ document: { files } }: Session): string {
  return [files.ref.location, files.ref.level ?? ""].join("#");
}
