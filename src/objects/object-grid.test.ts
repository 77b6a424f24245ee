import { expect, test } from "vitest";
import { findObjects, ObjectLayer, TileMap, Tileset } from "tilewright";
import { createCollision } from "tilewright/collision";
import { applyPatch, EditHistory, invertPatch, onPatch } from "tilewright/edit";
import { runs } from "../../test/support/length.ts";
import { Finder } from "../collision/finder.ts";
import { SOLID } from "../collision/part.ts";
import { placeLayer, placeShape } from "./ground-object.ts";
import { overlapsArea } from "./overlap.ts";

function crowd(count: number) {
  const tileset = new Tileset({ image: { width: 64, height: 64 }, tileWidth: 16 });
  const map = new TileMap({ width: 100, height: 100, tilesets: [tileset] });
  const layer = map.addLayer(new ObjectLayer("Collision"));
  for (let at = 0; at < count; at++)
    layer.addObject({ x: (at % 50) * 32, y: Math.floor(at / 50) * 32, width: 8, height: 8 });
  return { map, layer, tileset };
}

test("objects are found, and are solid, where a look at them all says, under edits, undo and patches", async () => {
  let seed = 1;
  const below = (end: number) => (seed = (seed * 48271) % 0x7fffffff) % end;
  const { map, layer, tileset } = crowd(100);
  const layers = [layer, map.addLayer(new ObjectLayer("Collision", { offsetX: 5 }))];
  const collision = createCollision(map);
  const history = new EditHistory(map);
  let patch;
  onPatch(map, (made) => (patch = made));
  const any = () => layer.objects[below(layer.objects.length)];
  const size = () => [0, 8, 40, 300, 5000][below(5)];
  const edits = [
    () => layer.addObject({ x: below(900) - 200, y: below(300), width: size(), height: size() }, below(9)),
    () => layer.addObject({ x: below(900), y: below(300), gid: 2 }),
    () => layer.removeObject(any()),
    () => layers[below(2)].addObject(any(), 0),
    () => Object.assign(any(), { x: below(900), rotation: below(4) * 30 }),
    () => any().properties.set("solid", false),
    () => Object.assign(map, { x: below(50), scale: [1, 2, 0.5][below(3)] }),
    () => (tileset.objectAlignment = below(2) ? "center" : "topleft"),
    () => history.undo(),
    () => history.redo(),
    () => patch && applyPatch(map, invertPatch(patch)),
    // More than the log keeps.
    () =>
      below(8) || Array.from({ length: 9000 }, (_, at) => (layer.objects[at % 3].y += at % 2 ? 1 : -0.99)),
  ];
  for (let step = 0; step < runs(400); step++) {
    for (let more = below(3); more >= 0; more--) {
      edits[below(edits.length)]();
      await new Promise((done) => setImmediate(done));
    }
    const area = { x: below(900), y: below(200), width: size(), height: size() };
    const plain = layers.flatMap((each) =>
      each.objects.filter((object) => overlapsArea(placeShape(placeLayer(map, each), object), area)),
    );
    expect(findObjects(map, { area }).map(({ id }) => id)).toEqual(plain.map(({ id }) => id));
    const [kept, fresh] = [collision, createCollision(map)].map(({ solids }) => {
      solids.update();
      const pieces = new Finder(solids)
        .within({ left: area.x, top: area.y, right: area.x + 200, bottom: 400 })
        .list(SOLID);
      return pieces.map(({ object, box }) => JSON.stringify([object.id, box])).toSorted();
    });
    expect(kept).toEqual(fresh);
  }
});

test("moving one object, and asking for an area, looks at none of the others", () => {
  const { map, layer } = crowd(1000);
  const collision = createCollision(map);
  const area = { x: 100, y: 0, width: 4, height: 4 };
  findObjects(map, { area });
  let looks = 0;
  const [moved, ...others] = layer.objects;
  for (const object of others) {
    const { revision } = object;
    Object.defineProperty(object, "revision", { get: () => (looks++, revision) });
  }
  Object.assign(moved, { x: 100, y: -1010 });
  expect(collision.solidAt(101, -1009)).toBe(true);
  expect(findObjects(map, { area: { ...area, y: -1010 } }).map(({ source }) => source)).toEqual([moved]);
  layer.removeObject(moved);
  expect([collision.solidAt(101, -1009), looks]).toEqual([false, 0]);
});
