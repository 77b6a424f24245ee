import { GroupLayer, ImageLayer, ObjectLayer, TileLayer, Tileset, withFlips } from "tilewright";
import { resizeMap } from "tilewright/edit";

/** The edits that fixtures/harbour/edits.v1.patch holds: every part of the format. They must never change. */
export function editHarbour(map) {
  const [{ tileset }] = map.tilesets;
  const { image } = tileset;
  const layers = map.allLayers();
  const ground = layers.find(({ type }) => type === "tile");
  const objects = layers.flatMap((layer) => layer.objects ?? []);
  resizeMap(map, { col: 0, row: 0, width: map.width + 20, height: map.height + 2 });
  map.backgroundColor = "#102030";
  map.properties.set("weather", { rain: 0.5, days: [1, 2] }).set("far", Infinity);
  ground.fill(2, { col: 1, row: 0, width: 12, height: 3 });
  ground.set(map.width - 1, map.height - 1, withFlips(3, { horizontal: true }));
  ground.setData(0, 0, { open: true });
  ground.setData(1, 0, null);
  ground.name = "A much longer name";

  const copy = new Tileset({ name: "second sheet", image, tileWidth: tileset.tileWidth, margin: 0 });
  copy.wangSets = tileset.wangSets;
  copy.tile(1).shapes = [...tileset.tiles.values()].flatMap(({ shapes }) => shapes);
  copy.setAnimation(0, { tiles: [0, 1], fps: 4 });
  const collection = new Tileset({ name: "props" });
  collection.addTile(image, { id: 5, rect: { x: 0, y: 0, width: 8, height: 8 } });
  map.addTileset(copy);
  const prop = map.addTileset(collection) + 5;
  tileset.tile(0).properties.set("solid", true);

  const group = map.addLayer(new GroupLayer("More", { opacity: 0.5 }), 1);
  group.addLayer(new ImageLayer("Sky", { image, repeatX: true }));
  group.addLayer(new TileLayer("Marks", { marks: true })).set(2, 1, 7);
  const things = group.addLayer(new ObjectLayer("Things"));
  const barrel = things.addObject({ gid: prop, x: 8, y: 8 });
  things
    .addObject({
      points: [
        { x: 0, y: 0 },
        { x: 4, y: 1 },
      ],
    })
    .properties.setTyped("to", { type: "object", value: barrel.id });
  things.addObject({ text: { text: "Hi", bold: true }, width: 20, height: 9 });
  things.addObject(objects[0], 0);
  const instance = objects.findLast(({ template }) => template);
  instance.layer.removeObject(instance);
  map.removeLayer(layers.findLast(({ type }) => type === "image"));
}
