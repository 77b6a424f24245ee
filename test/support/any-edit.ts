import * as fc from "fast-check";
import { GroupLayer, ImageLayer, ObjectLayer, TileLayer, Tileset } from "tilewright";
import { resizeMap } from "tilewright/edit";

export const IMAGE = { width: 32, height: 32, pixels: undefined, source: "new.png" };
const pick = (list, n) => list[n % list.length];
const layersOf = (map, type) => map.allLayers().filter((layer) => !type || layer.type === type);
const objectsOf = (map) => layersOf(map, "object").flatMap((layer) => layer.objects);
const tilesetOf = (map, n) => pick(map.tilesets, n)?.tileset;

const EDITS = [
  (map, a, b) => pick(layersOf(map, "tile"), a)?.set(a % map.width, b % map.height, b % 2 ? b : 2 ** 31 + a),
  (map, a, b) => pick(layersOf(map, "tile"), b)?.fill(a % 3, { col: a - 30, row: -2, width: b, height: a }),
  (map, a, b) => pick(layersOf(map, "tile"), a)?.setData(a % 3, 0, b % 3 ? { b } : undefined),
  (map, a, b) =>
    Object.assign(pick(layersOf(map), a) ?? {}, { name: `${b}`, opacity: b / 100, elevation: b % 2 }),
  (map, a, b) =>
    map.addLayer(
      new (pick([TileLayer, ObjectLayer, GroupLayer, ImageLayer], a))(""),
      b % (map.layers.length + 1),
    ),
  (map, a) => map.layers.length > 0 && map.removeLayer(pick(layersOf(map), a)),
  (map, a, b) => {
    const layer = pick(
      layersOf(map).filter(({ type }) => type !== "group"),
      a,
    );
    if (layer) pick([map, ...layersOf(map, "group")], b).addLayer(layer, 0);
  },
  (map, a) => {
    const group = new GroupLayer("Wrapped");
    if (map.layers.length > 0) group.addLayer(pick(map.layers, a));
    map.addLayer(group);
  },
  (map, a) => pick(layersOf(map, "image"), a)?.setImage(a % 2 ? IMAGE : undefined),
  (map, a, b) =>
    pick(layersOf(map, "object"), a)?.addObject((b % 2 && pick(objectsOf(map), b)) || { x: b }, 0),
  (map, a) => pick(objectsOf(map), a)?.layer.removeObject(pick(objectsOf(map), a)),
  (map, a, b) => Object.assign(pick(objectsOf(map), a) ?? {}, { x: b, rotation: a }),
  (map, a, b) => pick([map, ...layersOf(map), ...objectsOf(map)], a).properties.set(`p${b % 3}`, [a]),
  (map, a, b) => pick([map, ...layersOf(map), ...objectsOf(map)], a).properties.delete(`p${b % 3}`),
  (map, a) => map.addTileset(new Tileset(a % 2 ? { image: IMAGE, tileWidth: 8 } : {})),
  (map, a) => map.removeTileset(tilesetOf(map, a)),
  (map, a, b) =>
    tilesetOf(map, a)?.image
      ? tilesetOf(map, a).setImage({ ...IMAGE, height: 64 + b })
      : tilesetOf(map, a)?.addTile(IMAGE),
  (map, a) => tilesetOf(map, a)?.has(1) && tilesetOf(map, a).setAnimation(1, { tiles: [0, 1], fps: a + 1 }),
  (map, a, b) =>
    tilesetOf(map, a)?.has(0) &&
    tilesetOf(map, a)
      .tile(0)
      .properties.set("solid", b % 2 === 0),
  (map, a, b) =>
    map.bounds && resizeMap(map, { col: 2 * (a % 3) - 2, row: 2 * (b % 3) - 2, width: 3 + a, height: 3 + b }),
  (map, a, b) => Object.assign(pick(objectsOf(map), a) ?? {}, { gid: b, shape: b ? "tile" : "point" }),
  (map, a, b) =>
    Object.assign(pick(objectsOf(map), a) ?? {}, {
      points: [{ x: a, y: b }],
      text: b % 2 ? { text: "Hi" } : undefined,
    }),
  (map, a, b) => pick(layersOf(map, "object"), a)?.addObject({ gid: b, name: "Twin" }),
  (map, a, b) =>
    Object.assign(tilesetOf(map, a) ?? {}, { name: pick(["", "rock", "a longer name"], b), offsetY: a }),
  (map, a, b) =>
    map.addTileset(new Tileset({ image: IMAGE, tileWidth: 16, name: pick(["", "rock"], b) }), 1 + a),
  (map, a, b) => tilesetOf(map, a)?.tileWidth > 0 && tilesetOf(map, a).setImage({ ...IMAGE, height: 8 + b }),
  (map, a, b) => tilesetOf(map, a) && !tilesetOf(map, a).image && tilesetOf(map, a).addTile(IMAGE, { id: b }),
  (map, a, b) => {
    const tileset = tilesetOf(map, a);
    if (map.removeTileset(tileset)) map.addTileset(tileset, b % 2 ? undefined : 1 + b);
  },
  (map, a, b) => Object.assign(pick(layersOf(map, "tile"), a) ?? {}, { marks: b % 2 === 0 }),
  (map, a, b) => Object.assign(map, { x: a, backgroundColor: b % 2 ? "#123456" : undefined }),
  (map, a, b) => {
    const layer = pick(layersOf(map), a);
    if (layer) map.moveLayer(layer, b % layer.parent.layers.length);
  },
  (map, a, b) => {
    const group = pick(layersOf(map, "group"), a);
    const inner = group?.layers.find(({ type }) => type === "group");
    if (inner) map.addLayer(inner, b % (map.layers.length + 1)).addLayer(group);
  },
];

/** Edits that no history hears of whole, since they change something while it is out of the map. */
const LOOSE_EDITS = [
  (map, a, b) => {
    const layer = map.layers.length > 0 && map.removeLayer(pick(layersOf(map), a));
    if (!layer) return;
    layer.name = `Back ${b}`;
    if (layer.type === "tile") layer.fill(b, { col: a - 9, row: 0, width: 20, height: 2 });
    if (layer.type === "tile") layer.setData(0, 1, b);
    if (layer.type === "object") layer.addObject({ x: a }, 0);
    map.addLayer(layer);
  },
  (map, a, b) => {
    const object = pick(objectsOf(map), a);
    if (object?.layer.removeObject(object))
      pick(layersOf(map, "object"), b).addObject(Object.assign(object, { y: b }));
  },
];
const batchesOf = ({ length }) =>
  fc.array(fc.array(fc.tuple(fc.nat(length - 1), fc.nat(50), fc.nat(50)), { minLength: 1, maxLength: 6 }), {
    maxLength: 8,
  });
const ALL = [...EDITS, ...LOOSE_EDITS];
/** Batches of edits of every kind. */
export const editBatches = batchesOf(EDITS);
/** The same, with the loose edits too. */
export const looseEditBatches = batchesOf(ALL);
export const makeEdits = (map, edits) => edits.forEach(([kind, a, b]) => ALL[kind](map, a, b));
