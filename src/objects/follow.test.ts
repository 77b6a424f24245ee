import {
  createSpawner,
  findObject,
  findObjects,
  GroupLayer,
  loadWorld,
  ObjectLayer,
  TileMap,
} from "tilewright";
import { EditHistory } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../test/support/folder.ts";
import { runs } from "../../test/support/length.ts";

const byText = (a, b) => a.localeCompare(b);
const settled = () => new Promise((done) => setImmediate(done));

function game(steps = {}) {
  const map = new TileMap({ tileWidth: 16, tileHeight: 16 });
  const layer = map.addLayer(new ObjectLayer("Things"));
  const alive = new Set();
  const factory = {
    create: ({ name, x, className }) => [...alive.add({ name, x, className })].at(-1),
    destroy: (entity) => alive.delete(entity),
    ...steps,
  };
  const spawner = createSpawner({ Tree: factory, Rock: factory });
  const add = (name, more = {}) => layer.addObject({ name, className: "Tree", ...more });
  const shown = async () => (
    await settled(),
    [...alive].map(({ name, x }) => `${name}${x}`).toSorted(byText)
  );
  return { map, layer, spawner, alive, add, shown };
}

describe("a spawner that follows a map", () => {
  test("hears of objects that are added, moved and removed, and leaves the others alone", async () => {
    const { map, layer, spawner, add, shown } = game();
    const [a, b, c] = ["a", "b", "c"].map((name) => add(name));
    const stop = spawner.follow(map);
    const kept = spawner.entityOf(c);
    a.x = 5;
    layer.removeObject(b);
    add("d");
    expect(await shown()).toEqual(["a5", "c0", "d0"]);
    expect(spawner.entityOf(c)).toBe(kept);
    stop();
    a.x = 6;
    expect(await shown()).toEqual(["a5", "c0", "d0"]);
  });

  test("keeps an entity whose factory can update it, unless its class changes", async () => {
    const { map, spawner, add, shown } = game({ update: (entity, { x }) => (entity.x = x) });
    const tree = add("a");
    spawner.follow(map);
    const entity = spawner.entityOf(tree);
    map.x = 7;
    expect(await shown()).toEqual(["a7"]);
    expect([spawner.entityOf(tree) === entity, spawner.objectOf(entity).x]).toEqual([true, 7]);
    tree.className = "Rock";
    await settled();
    expect(spawner.entityOf(tree).className).toBe("Rock");
  });

  test("hears of a layer's new elevation, which is one of its properties", async () => {
    const { map, layer, spawner, add } = game();
    const tree = add("a");
    spawner.follow(map);
    layer.elevation = 32;
    await settled();
    expect(spawner.objectOf(spawner.entityOf(tree)).z).toBe(32);
  });

  test("does not bring back what the game despawned, or answer a factory's own edits", async () => {
    const { map, spawner, add, shown } = game({
      link: (_, __, { source }) => source.properties.set("made", (source.properties.get("made") ?? 0) + 1),
    });
    const [a, b] = [add("a"), add("b")];
    spawner.follow(map);
    spawner.despawn(spawner.entityOf(a));
    a.x = b.x = 3;
    map.y = 1;
    expect(await shown()).toEqual(["b3"]);
    expect(b.properties.get("made")).toBe(2);
  });

  test("links again what refers to an entity that is made anew, comes or goes", async () => {
    const { map, layer, spawner, add } = game({ link: (entity, { next }) => (entity.next = next) });
    const [lever, door] = [add("lever"), add("door")];
    lever.properties.setTyped("next", { type: "object", value: door.id });
    spawner.follow(map);
    const next = async () => (await settled(), spawner.entityOf(lever).next?.x);
    door.x = 9;
    expect(await next()).toBe(9);
    layer.removeObject(door);
    expect(await next()).toBeUndefined();
    layer.addObject(door);
    expect(await next()).toBe(9);
  });

  test.each([(spawner, map) => spawner.despawn(map), (spawner) => spawner.destroy()])(
    "stops at %s",
    async (end) => {
      const { map, spawner, add, shown } = game();
      spawner.follow(map);
      add("a");
      end(spawner, map);
      expect(await shown()).toEqual([]);
    },
  );

  test("has just the entities that a fresh search asks for, after any edits and undo", async () => {
    let seed = 1;
    const below = (end) => (seed = (seed * 48271) % 0x7fffffff) % end;
    const { map, layer, spawner, add, shown } = game();
    const group = map.addLayer(new GroupLayer("Group"));
    const other = group.addLayer(new ObjectLayer("Other"));
    for (let at = 0; at < 20; at++) add(`o${at}-`, { x: below(100), width: 1, height: 1 });
    const history = new EditHistory(map);
    const query = { area: { x: 0, y: 0, width: 80, height: 9 } };
    spawner.follow(map, query);
    const any = () => layer.objects[below(layer.objects.length || 1)] ?? add("spare");
    const edits = [
      () => add(`n${seed}-`, { x: below(100) }),
      () => layer.removeObject(any()),
      () => other.addObject(any()),
      () => (any().x = below(100)),
      () => (any().className = ["Tree", "Rock", "Cloud"][below(3)]),
      () => (group.offsetX = below(30)),
      () => (group.map ? map.removeLayer(group) : map.addLayer(group)),
      () => history.undo(),
      () => history.redo(),
    ];
    for (let step = 0; step < runs(300); step++) {
      for (let more = below(3); more >= 0; more--) edits[below(edits.length)]();
      const plain = findObjects(map, query).filter(({ className }) => className !== "Cloud");
      expect(await shown()).toEqual(plain.map(({ name, x }) => `${name}${x}`).toSorted(byText));
    }
  });
});

test("an entity is despawned by itself, once", () => {
  const { map, spawner, add, alive } = game();
  const [tree] = [add("a"), add("b")];
  spawner.spawn(map);
  const entity = spawner.entityOf(tree);
  expect(spawner.objectOf(entity).source).toBe(tree);
  expect([spawner.despawn(entity), spawner.despawn(entity), alive.size]).toEqual([true, false, 1]);
  expect(spawner.objectOf(entity)).toBeUndefined();
});

describe("a world", () => {
  const tmx = (name) =>
    `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"><objectgroup name="${name}"><object id="1" name="${name}" type="Tree" x="1" y="1"/></objectgroup></map>`;
  async function open() {
    const maps = ["w", "e"].map((name, at) => ({
      fileName: `${name}.tmx`,
      x: at * 64,
      y: 0,
      width: 64,
      height: 64,
    }));
    const folder = folderWith({ "w.tmx": tmx("w"), "e.tmx": tmx("e"), "a.world": JSON.stringify({ maps }) });
    const world = await loadWorld(folder("a.world"));
    return { world, entries: world.entries, ...game() };
  }

  test("is searched in its loaded maps, which need not all have the layer", async () => {
    const { world, entries } = await open();
    expect(findObjects(world, { layer: "e" })).toEqual([]);
    for (const entry of entries) await world.load(entry);
    expect(findObjects(world).map(({ x }) => x)).toEqual([1, 65]);
    expect(findObject(world, { layer: "e" }).name).toBe("e");
    expect(() => findObjects(world, { class: "Tree" })).toThrow("Use className");
  });

  test("takes away the entities of a map that unloads", async () => {
    const { world, entries, spawner, shown } = await open();
    for (const entry of entries) await world.load(entry);
    spawner.spawn(world);
    world.unload(entries[0]);
    expect(await shown()).toEqual(["e65"]);
    expect([spawner.despawn(world), await shown()]).toEqual([true, []]);
  });

  test("is followed as its maps come, change and go", async () => {
    const { world, entries, spawner, shown } = await open();
    await world.load(entries[0]);
    spawner.follow(world);
    const east = await world.load(entries[1]);
    east.layers[0].objects[0].x = 2;
    expect(await shown()).toEqual(["e66", "w1"]);
    world.unload(entries[1]);
    east.layers[0].addObject({ name: "late", className: "Tree" });
    expect(await shown()).toEqual(["w1"]);
    await world.load(entries[1]);
    expect(await shown()).toEqual(["e65", "w1"]);
    world.destroy();
    expect(await shown()).toEqual([]);
  });
});
