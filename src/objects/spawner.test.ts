import {
  createSpawner,
  encodeMap,
  findObject,
  findObjects,
  ObjectLayer,
  TileMap,
  TilewrightError,
} from "tilewright";
import { describe, expect, test } from "vitest";
import { load, tmj } from "../../test/support/files.ts";
import { objectsToDraw } from "../render/object-list.ts";
import { ArtTable } from "../render/tile-art.ts";

/** A map of objects given as "name:Class", with ids from 1. */
function mapOf(...objects) {
  const map = new TileMap({ tileWidth: 16, tileHeight: 16 });
  const layer = map.addLayer(new ObjectLayer("Things"));
  for (const [name, className] of objects.map((each) => each.split(":")))
    layer.addObject({ name, className });
  return map;
}
const source = (map, name) => findObject(map, { name }).source;
const refer = (map, name, value) => source(map, name).properties.setTyped("next", { type: "object", value });
const entities = ({ spawned }) => spawned.map(({ entity }) => entity);
const arts = new WeakMap();
/** Keeps one table for a map, as a renderer does, so that a stale list would show. */
function drawn(map) {
  if (!arts.has(map)) arts.set(map, new ArtTable(map));
  return objectsToDraw(map.layers[0], arts.get(map), true).map(({ object }) => object.name);
}
const NODE = {
  create: ({ name }) => ({ name }),
  link: (node, references) => Object.assign(node, references),
};

/** A factory that logs its steps, and throws at the one given. */
function logging(log, failAt?) {
  const step = (text) => {
    log.push(text);
    if (text === failAt) throw new RangeError("no room");
  };
  return {
    create: ({ name }) => (step(`create ${name}`), name),
    link: (name) => step(`link ${name}`),
    destroy: (name) => step(`destroy ${name}`),
  };
}

describe("spawning", () => {
  test("hands back what the factories make, and the objects of unknown classes", () => {
    const map = mapOf("a:Coin", "b:Ghost", "c:", "d:Door");
    const { spawned, unknown } = createSpawner({ Coin: ({ name }) => name, Door: NODE }).spawn(map);
    expect(spawned).toMatchObject([
      { className: "Coin", object: { id: 1 }, entity: "a" },
      { className: "Door", object: { id: 4 }, entity: { name: "d" } },
    ]);
    expect(unknown).toMatchObject([{ name: "b" }]);
  });

  test('gives objects with no class to the factory for ""', () => {
    expect(entities(createSpawner({ "": ({ name }) => name }).spawn(mapOf("a:", "b:Coin")))).toEqual(["a"]);
  });

  test.each([0, undefined, null])("makes an entity of %s once, and destroys it", (entity) => {
    const map = mapOf("a:Coin");
    const destroyed = [];
    const spawner = createSpawner({
      Coin: { create: () => entity, destroy: (each) => destroyed.push(each) },
    });
    expect([entities(spawner.spawn(map)), entities(spawner.spawn(map))]).toEqual([[entity], []]);
    expect(spawner.entityOf(source(map, "a"))).toBe(entity);
    expect(spawner.despawn(source(map, "a"))).toBe(true);
    expect(destroyed).toEqual([entity]);
  });

  test("finds no factory on a prototype", () => {
    const map = mapOf("a:constructor", "b:__proto__", "c:toString");
    expect(createSpawner({}).spawn(map).unknown).toHaveLength(3);
    expect(entities(createSpawner({ ["__proto__"]: () => 1 }).spawn(map))).toEqual([1]);
  });

  test("calls a factory's steps as its methods", () => {
    class Counter {
      count = 0;
      create() {
        return ++this.count;
      }
    }
    expect(entities(createSpawner({ Coin: new Counter() }).spawn(mapOf("a:Coin", "b:Coin")))).toEqual([1, 2]);
  });

  test("lets a factory change the map and call the spawner", () => {
    const map = mapOf("a:Nest", "b:Coin");
    const log = [];
    const spawner = createSpawner({
      Nest: ({ layer }) => (layer.addObject({ name: "c", className: "Coin" }), entities(spawner.spawn(map))),
      Coin: logging(log),
    });
    expect(entities(spawner.spawn(map))).toEqual([["b", "c"]]);
    expect(log).toEqual(["create b", "create c", "link b", "link c"]);
  });
});

describe("references", () => {
  test("may point forward, back and to themselves", () => {
    const map = mapOf("a:Node", "b:Node", "c:Node");
    [2, 1, 3].forEach((id, index) => refer(map, "abc"[index], id));
    const [a, b, c] = entities(createSpawner({ Node: NODE }).spawn(map));
    expect([a.next === b, b.next === a, c.next === c]).toEqual([true, true, true]);
  });

  test.each([0, 2, 99])("to id %i, which has no entity, are undefined", (id) => {
    const map = mapOf("a:Node", "b:Ghost");
    refer(map, "a", id);
    expect(entities(createSpawner({ Node: NODE }).spawn(map))).toStrictEqual([
      { name: "a", next: undefined },
    ]);
  });

  test("reach earlier calls, but not other maps or what was despawned", () => {
    const [map, other] = [mapOf("a:Node", "b:Node"), mapOf("x:Node", "y:Node")];
    refer(map, "a", 2);
    const spawner = createSpawner({ Node: NODE });
    const [b] = entities(spawner.spawn(map, { name: "b" }));
    spawner.spawn(other);
    expect(entities(spawner.spawn(map))[0].next).toBe(b);
    spawner.despawn(map);
    expect(entities(spawner.spawn(map, { name: "a" }))[0].next).toBeUndefined();
  });

  test("are resolved in lists and classes, beside the other values", async () => {
    const properties = [
      { name: "count", type: "int", value: 2 },
      { name: "route", type: "list", value: [2, 0].map((value) => ({ type: "object", value })) },
      { name: "wire", type: "class", propertytype: "Wire", value: { to: 2 } },
    ];
    const members = [
      { name: "to", type: "object", value: 0 },
      { name: "delay", type: "int", value: 2 },
    ];
    const objects = [
      { id: 1, name: "a", type: "Node", properties },
      { id: 2, type: "Zero" },
    ];
    const { map } = await load(
      { "map.tmj": tmj({ layers: [{ type: "objectgroup", name: "Things", objects }] }) },
      { project: { propertyTypes: [{ id: 1, type: "class", name: "Wire", useAs: ["property"], members }] } },
    );
    const [a] = entities(createSpawner({ Node: NODE, Zero: () => 0 }).spawn(map));
    expect(a).toEqual({ name: "a", count: 2, route: [0, undefined], wire: { to: 0, delay: 2 } });
  });
});

describe("despawning", () => {
  test("takes an object, a map or everything, newest first", () => {
    const [map, other] = [mapOf("a:Coin", "b:Coin", "c:Coin"), mapOf("x:Coin", "y:Coin")];
    const log = [];
    const spawner = createSpawner({ Coin: logging(log) });
    spawner.spawn(other);
    const { object } = spawner.spawn(map).spawned[1];
    log.length = 0;
    object.layer.removeObject(object.source);
    expect(spawner.entityOf(object)).toBe("b");
    expect([spawner.despawn(object), spawner.despawn(object), spawner.entityOf(object)]).toEqual([
      true,
      false,
      undefined,
    ]);
    spawner.despawn(map);
    spawner.destroy();
    expect(log).toEqual(["b", "c", "a", "y", "x"].map((name) => `destroy ${name}`));
    expect(entities(spawner.spawn(map))).toEqual(["a", "c"]);
  });

  test("hideObjects stops objects being drawn while any spawner holds them", () => {
    const map = mapOf("a:Coin", "b:Coin", "c:Ghost");
    source(map, "b").visible = false;
    createSpawner({ Coin: () => 1 }).spawn(map);
    expect(drawn(map)).toEqual(["a", "c"]);
    const spawners = [0, 1].map(() => createSpawner({ Coin: () => 1 }, { hideObjects: true }));
    for (const spawner of spawners) spawner.spawn(map);
    expect(drawn(map)).toEqual(["c"]);
    spawners[0].destroy();
    expect(drawn(map)).toEqual(["c"]);
    spawners[1].destroy();
    expect(drawn(map)).toEqual(["a", "c"]);
  });

  test("hideObjects is no edit, and is not saved", async () => {
    const map = mapOf("a:Coin");
    const before = await encodeMap(map);
    const changes = [];
    map.onChange((batch) => changes.push(...batch));
    createSpawner({ Coin: () => 1 }, { hideObjects: true }).spawn(map);
    expect(await encodeMap(map)).toEqual(before);
    expect(changes).toEqual([]);
  });

  test("goes on after a failure, and then reports it", () => {
    const log = [];
    const spawner = createSpawner({ Coin: logging(log, "destroy b") });
    spawner.spawn(mapOf("a:Coin", "b:Coin"));
    expect(() => spawner.destroy()).toThrow('Could not destroy the entity for object 2 "b"');
    expect(log.slice(-2)).toEqual(["destroy b", "destroy a"]);
  });
});

test.each([
  ["create", ["create b", "create c", "destroy b"]],
  ["link", ["create b", "create c", "link b", "link c", "destroy c", "destroy b"]],
])("a failure in %s undoes that call alone", (step, steps) => {
  const map = Object.assign(mapOf("a:Coin", "b:Coin", "c:Coin"), { location: "town.tmx" });
  const log = [];
  const spawner = createSpawner({ Coin: logging(log, `${step} c`) }, { hideObjects: true });
  spawner.spawn(map, { name: "a" });
  log.length = 0;
  expect(() => spawner.spawn(map)).toThrow(
    expect.objectContaining({
      constructor: TilewrightError,
      message: `town.tmx: Could not ${step} the entity for object 3 "c" of class "Coin": no room`,
      cause: expect.any(RangeError),
    }),
  );
  expect(log).toEqual(steps);
  expect(findObjects(map).map((object) => spawner.entityOf(object))).toEqual(["a", undefined, undefined]);
  expect(drawn(map)).toEqual(["b", "c"]);
});

test.each([
  [() => createSpawner(), "The factories must be a plain record"],
  [() => createSpawner(new Map()), "The factories must be a plain record"],
  [() => createSpawner({ Coin: undefined }), 'The factory for "Coin"'],
  [() => createSpawner({ Coin: { create() {}, link: 1 } }), "whose link is one"],
  [() => createSpawner({}).spawn(), "A map is needed"],
  [() => createSpawner({}).spawn(mapOf(), { class: "Coin" }), "Use className"],
  [() => createSpawner({}).spawn(Promise.resolve()), "await"],
  [() => createSpawner({}).entityOf(3), "entityOf takes an object"],
  [() => createSpawner({}).despawn(undefined), "despawn takes an entity, an object, a map or a world"],
])("a wrong call is refused (%#)", (call, message) => {
  expect(call).toThrow(message);
});
