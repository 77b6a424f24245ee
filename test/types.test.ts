import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { findObjects, loadMap } from "tilewright";
import { tilewright as plugin } from "tilewright/vite";
import { build, createLogger, createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { writeTypes } from "../src/node/write-types.ts";
import { runInNode } from "./docs/run-program.ts";
import { ROOT, tilewright } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { classType, compile, enumType, GAME, member, typedFolder } from "./support/typed-project.ts";

const HEAD = `
  import { createSpawner, findObject, findObjects, flagNames } from "tilewright";
  import type { GroundObject, ObjectClasses, ObjectOf, ObjectQuery, PropertyValue, PropertyValues, Spawner, TileClasses, TileMap } from "tilewright";
  import type { Collision, TileAt } from "tilewright/collision";
  import { type Classes, type Enums, enums } from "./map-types.js";
  declare const map: TileMap, collision: Collision;
  type Same<A, B> = [A, 0 extends 1 & A ? 1 : 0] extends [B, 0] ? ([B] extends [A] ? true : false) : false;
  declare function is<Expected>(): <Actual>(value: Actual, ...same: Same<Actual, Expected> extends true ? [] : [never]) => void;
`;
const json = JSON.stringify;
const mapWith = (objects) => ({
  type: "map",
  width: 1,
  height: 1,
  tilewidth: 8,
  tileheight: 8,
  layers: [{ type: "objectgroup", objects }],
});
const gameWith = (files) => typedFolder({ "game.tiled-project": GAME, ...files });

test("live properties and a plain record can't be taken for each other", () => {
  const at = typedFolder({
    "main.ts": `
      import { findObject, TileLayer, type Tile, type TileMap } from "tilewright";
      import type { Collision } from "tilewright/collision";
      declare const map: TileMap, tile: Tile, collision: Collision;
      const [found, hit] = [findObject(map, {})!, collision.tilesAt(0, 0)[0]!];
      new TileLayer("A", { properties: { ...tile.properties.toJSON(), ...found.properties, ...hit.properties } });
      ${[
        "tile.properties.hp",
        'tile.properties["hp"]',
        'found.properties.get("hp")',
        'hit.properties.get?.("hp")',
        "found.properties.hp = 1",
        "hit.properties.hp = 1",
        'new TileLayer("A", { properties: tile.properties })',
        'new TileLayer("A", { properties: { ...tile.properties, hp: 1 } })',
      ]
        .map((slip) => `// @ts-expect-error\n${slip};`)
        .join("\n")}`,
  });
  expect(compile(at, "main.ts")).toBe("");
});

test("right code compiles with no cast, and a misspelt class or property does not", () => {
  const at = gameWith({
    "main.ts": `${HEAD}
      import type { PhaserMap } from "tilewright/phaser";
      const door = findObject(map, { className: "Door" })!;
      is<"Left" | "Right">()(door.properties.facing);
      is<"Left" | "Right" | "Up">()(door.properties.stale);
      is<{ life: number; size: 0 | 1 }>()(door.properties.stats);
      is<"Small" | "Large">()(enums.Size[door.properties.stats.size]);
      is<PropertyValue[]>()(door.properties.loot);
      is<("Red" | "Green" | "Blue")[]>()(flagNames(door.properties.locks, enums.Lock));
      is<("Fire" | "Ice")[]>()(flagNames(door.properties.resists, enums.Element));
      is<ObjectOf<"Door">>()(door);
      is<number | undefined>()(findObjects(map, { className: "Lava" })[0]!.properties.damage);
      // @ts-expect-error
      findObjects(map, { className: "Dor" });
      // @ts-expect-error
      findObject(map, { className: "Stats" });
      // @ts-expect-error
      door.properties.facng;
      // @ts-expect-error
      door.properties.stats.lif;
      // @ts-expect-error
      door.properties.facing === "left";

      for (const className of ["", "Light", "Marker"] as const)
        is<PropertyValue | undefined>()(findObject(map, { className })!.properties.anything);
      declare const perhaps: "Coin" | undefined;
      // @ts-expect-error With no class, it finds them all.
      findObject(map, { className: perhaps })!.properties.value;
      declare const query: ObjectQuery;
      const plain: GroundObject[] = [door, ...findObjects(map), ...findObjects(map, query)];
      for (const object of findObjects(map, { name: "a" })) {
        if (object.className === "Coin") is<number>()(object.properties.value);
        // @ts-expect-error
        object.className === "Con";
      }
      // @ts-expect-error A map may use classes that the project lacks.
      const known: keyof ObjectClasses | "" | "Light" | "light" = findObjects(map)[0]!.className;

      const spawner = createSpawner({
        Coin: ({ properties }) => properties.value,
        Door: { create: ({ properties }) => properties.facing, destroy: (_, object) => is<boolean>()(object.properties.open) },
        Marker: { create: (object: GroundObject) => object.x, link: (entity) => is<number>()(entity) },
        Light: (object) => object.properties.radius,
        "": (object) => object.name,
      });
      for (const made of spawner.spawn(map).spawned) {
        if (made.className === "Coin") is<number[]>()([made.entity, made.object.properties.value]);
        if (made.className === "Door") is<"Left" | "Right">()(made.entity);
      }
      const anySpawner: Spawner = spawner;
      // @ts-expect-error
      createSpawner({ Con: () => 1 });
      // @ts-expect-error
      createSpawner({ Coin: () => 1, Dor: (object) => object.x });
      // @ts-expect-error
      createSpawner({ Coin: ({ properties }) => properties.valu });
      // @ts-expect-error
      spawner.spawn(map, { className: "Con" });

      const tiles: TileAt[] = collision.tilesAt(0, 0);
      for (const tile of collision.tilesAt(0, 0)) {
        const all: PropertyValues = tile.properties;
        if (tile.className === "Lava") is<number>()(tile.properties.damage);
        if (tile.className === "Coin") is<number | undefined>()(tile.properties.value);
        if (tile.className === "") is<PropertyValue | undefined>()(tile.properties.solid);
        // @ts-expect-error
        tile.className === "Lva";
      }

      declare const level: PhaserMap;
      level.spawn({ Coin: (object) => [level.createSprite(object), is<number>()(object.properties.value)] });
      // @ts-expect-error
      level.spawn({ Con: () => 1 });
      level.addCollider([], (_, contact) => {
        if (contact.className === "Door") is<boolean>()(contact.properties.open);
        // @ts-expect-error
        contact.className === "Dor";
      });`,
  });
  expect(tilewright("types", at("game.tiled-project"), "-o", at("map-types.ts"), "--defaults").status).toBe(
    0,
  );
  expect(compile(at, "main.ts")).toBe("");
});

// The rest of the manual is compiled as one program, with no project's types.
test("the manual's code for typed maps compiles and runs", async () => {
  const blocks = readFileSync(`${ROOT}docs/types.md`, "utf8").matchAll(/^```typescript\r?\n([^]*?)^```/gm);
  const code = Array.from(blocks, ([, block]) => block).join("");
  const objects = [
    { id: 1, type: "Door" },
    { id: 2, type: "Coin" },
  ];
  const at = gameWith({
    "town.tmx": mapWith(objects),
    "manual.ts": `${code} findObjects(map, { className: "Chest" })[0]?.properties.gold?.toFixed();
      const { keys } = spawner.entityOf(findObjects(map)[0]!)!;
      if (gold !== 1 || keys.join() !== "Red,Blue") throw new Error("Wrong values.");`,
  });
  await writeTypes(at("game.tiled-project"), at("map-types.ts"), { defaults: true });
  expect(compile(at, "manual.ts")).toBe("");
  expect(runInNode(at("manual.ts"), at())).toBeUndefined();
});

/** Code that compiles only if the properties of some maps' objects and tiles have the types that are declared. */
function claimsOf(maps) {
  const claim = (registry, { className, properties }) =>
    `fits<${registry}, ${json(className)}>()(${json(properties)} as const);`;
  const claims = maps.flatMap((map) => [
    ...findObjects(map).map((object) => claim("ObjectClasses", object)),
    ...map.tilesets.flatMap(({ tileset }) =>
      [...tileset.tiles.values()].map((tile) => claim("TileClasses", tile)),
    ),
  ]);
  return `${HEAD}
    type Frozen<T> = PropertyValue extends T ? unknown : T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;
    declare function fits<Registry, Class>(): <T extends (Class extends keyof Registry ? Frozen<Registry[Class]> & object : unknown)>(value: T & Record<string, unknown>) => void;
    ${[...new Set(claims)].join("\n")}`;
}

test("members are optional unless defaults are promised, as a map that is loaded alone lacks them", async () => {
  const door = {
    id: 1,
    type: "Door",
    properties: [{ name: "stats", type: "class", propertytype: "Stats", value: { size: 0 } }],
  };
  const objects = [door, { id: 2, type: "Door" }, { id: 3, type: "Coin" }, { id: 4, type: "Lava" }];
  const at = gameWith({
    "a.tmj": mapWith(objects),
  });
  writeFileSync(at("with.ts"), claimsOf([await loadMap(at("a.tmj"))]));
  writeFileSync(at("alone.ts"), claimsOf([await loadMap(at("a.tmj"), { project: false })]));
  await writeTypes(at("game.tiled-project"), at("map-types.ts"), {});
  expect(compile(at, "with.ts", "alone.ts")).toBe("");
  await writeTypes(at("game.tiled-project"), at("map-types.ts"), { defaults: true });
  const errors = compile(at, "with.ts", "alone.ts");
  expect(errors).toContain("alone.ts");
  expect(errors).not.toContain("with.ts");
});

/** By kind: a value as LDtk writes it, and its type as a game reads it. */
const FIELDS = {
  Int: [1, "number"],
  Float: [0.5, "number"],
  Bool: [true, "boolean"],
  String: ["a", "string"],
  Multilines: ["a\nb", "string"],
  Color: ["#FF0000", "string"],
  FilePath: ["a.ogg", "string"],
  "LocalEnum.Item": ["Key", '"Key" | "Map"'],
  "ExternEnum.Mood": ["Calm", '"Calm"'],
  Point: [{ cx: 1, cy: 2 }, 'Record<"cx" | "cy" | "x" | "y", number>'],
  Tile: [
    { tilesetUid: 999, x: 0, y: 0, w: 8, h: 8 },
    '{ tileset: string } & Record<"x" | "y" | "width" | "height", number>',
  ],
  EntityRef: [
    { entityIid: "a" },
    '{ object: number } & Record<`${"entity" | "layer" | "level" | "world"}Iid`, string>',
  ],
};

test("each kind of LDtk field has the type that is read, even where a level of its own file leaves it empty", async () => {
  const fields = Object.entries(FIELDS).flatMap(([kind, [value, type]]) => [
    [kind, kind, false, value, type],
    [`${kind} nullable`, kind, true, value, `${type} | undefined`],
    [`${kind} empty`, kind, false, null, `${type} | undefined`],
    [`${kind} list`, `Array<${kind}>`, false, [value], `(${type})[]`],
    [`${kind} gaps`, `Array<${kind}>`, false, [value, null], `(${type} | "")[]`],
  ]);
  fields.push(["renamed", "Array<LocalEnum.Item>", false, ["Old key"], '("Key" | "Map" | "Old key")[]']);
  const project = JSON.parse(readFileSync(`${ROOT}test/fixtures/harbour/caves.ldtk`, "utf8"));
  const [level] = project.levels;
  const fieldDefs = fields.map(([identifier, __type, canBeNull]) => ({ identifier, __type, canBeNull }));
  const fieldInstances = fields.map(([__identifier, __type, , __value]) => ({
    __identifier,
    __type,
    __value,
  }));
  project.defs.entities = [{ uid: 900, identifier: "Thing", fieldDefs }];
  project.defs.enums = [
    ...(project.defs.enums ?? []),
    { identifier: "Item", values: [{ id: "Key" }, { id: "Map" }] },
  ];
  project.defs.externalEnums = [{ identifier: "Mood", values: [{ id: "Calm" }] }];
  level.layerInstances.find(({ __type }) => __type === "Entities").entityInstances = [
    { __identifier: "Thing", defUid: 900, iid: "a", px: [0, 0], fieldInstances },
  ];
  project.levels = [{ ...level, layerInstances: null, externalRelPath: "one.ldtkl" }];
  const at = typedFolder({ "game.ldtk": project, "one.ldtkl": level });

  const map = await loadMap(at("game.ldtk"), { onWarning: () => {} });
  const checks = fields.map(([name, , , , type]) => `is<${type}>()(thing.properties[${json(name)}]);`);
  writeFileSync(
    at("main.ts"),
    `${claimsOf([map])} const thing = findObject(map, { className: "Thing" })!; ${checks.join("\n")}
    for (const tile of collision.tilesAt(0, 0)) if (tile.className === "wall") is<1>()(tile.properties["ldtk:value"]);`,
  );
  await writeTypes(at("game.ldtk"), at("map-types.ts"), {});
  expect(compile(at, "main.ts")).toBe("");
});

test("any names stay text: the file compiles, runs, and holds just those names", async () => {
  const pieces = [
    '"',
    "'",
    "`",
    "${a}",
    "\\",
    "\n",
    "\r",
    "\u2028",
    "\u202e",
    "\0",
    "\ud800",
    "*/",
    "//",
    "};",
    "$&",
    " ",
    "1",
  ];
  const words = [
    "__proto__",
    "constructor",
    "toString",
    "class",
    "default",
    "enums",
    "Classes",
    "ObjectClasses",
    "a b",
    "a_b",
    "A_b",
  ];
  const name = fc.oneof(
    fc.constantFrom(...words),
    fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 }),
    fc.string({ unit: "binary", minLength: 1, maxLength: 4 }),
  );
  const samples = fc.sample(fc.uniqueArray(name, { minLength: 1, maxLength: 6 }), 25);
  const at = typedFolder({});
  const files = [];
  for (const [index, names] of [words, pieces, ...samples].entries()) {
    const tiled = names.flatMap((each) => [
      enumType(each, names),
      classType(
        each,
        names.map((key) => member(key, "string", names[0], each)),
      ),
    ]);
    const defs = {
      enums: names.map((identifier) => ({ identifier, values: names.map((id) => ({ id })) })),
      entities: names.map((each) => ({
        identifier: each,
        fieldDefs: names.map((identifier) => ({ identifier, __type: "String", canBeNull: false })),
      })),
    };
    for (const [kind, project] of Object.entries({
      tiled: { propertyTypes: tiled },
      ldtk: { jsonVersion: "1.5.3", defs },
    })) {
      const file = `${kind}${index}`;
      writeFileSync(at(`${file}.json`), json(project));
      await writeTypes(at(`${file}.json`), at(`${file}.ts`), { defaults: true });
      const { enums, ...rest } = await import(at(`${file}.ts`));
      expect([new Map(Object.entries(enums)), rest]).toEqual([
        new Map(names.map((each) => [each, names])),
        {},
      ]);

      // One run of tsc takes them all, so each fills a registry of its own.
      const all = names.map((each) => json(each).replaceAll("\u2028", "\\u2028")).join(" | ");
      const text = readFileSync(at(`${file}.ts`), "utf8").replace(
        '\ndeclare module "tilewright" {',
        "\ndeclare namespace Own {",
      );
      writeFileSync(
        at(`${file}.ts`),
        `${text}
        type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;
        type Members = Exclude<keyof Own.ObjectClasses[${all}], \`ldtk:\${string}\`>;
        true satisfies Same<[keyof Own.ObjectClasses, keyof Enums, Enums[${all}], Members], [${Array(4).fill(all)}]>;`,
      );
      files.push(`${file}.ts`);
    }
  }
  expect(compile(at, ...files)).toBe("");
});

test("the command writes only its own file, and only when it differs", () => {
  const at = folderWith({ "game.tiled-project": GAME, "mine.ts": "export {};", "other.json": { a: 1 } });
  const run = (output, ...flags) => tilewright("types", at("game.tiled-project"), "-o", at(output), ...flags);
  expect(run("src/t.ts", "--check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("out of date"),
  });
  expect(existsSync(at("src"))).toBe(false);
  expect(run("src/t.ts")).toMatchObject({ status: 0, stderr: "" });
  writeFileSync(at("src/t.ts"), readFileSync(at("src/t.ts"), "utf8").replaceAll("\n", "\r\n"));
  const { ino, mtimeMs } = statSync(at("src/t.ts"));
  expect([run("src/t.ts").status, run("src/t.ts", "--check").status]).toEqual([0, 0]);
  expect(tilewright("types", at("other.json"), "-o", at("src/t.ts")).stderr).toMatch(
    /other\.json.*none of them/,
  );
  expect(statSync(at("src/t.ts"))).toMatchObject({ ino, mtimeMs });

  expect(run("mine.ts")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/mine\.ts.*not written by/),
  });
  expect(readFileSync(at("mine.ts"), "utf8")).toBe("export {};");
  expect(run("game.tiled-project").stderr).toContain("must end in .ts");
  run("t.d.ts");
  expect(readFileSync(at("t.d.ts"), "utf8")).toMatch(/^(?![^]*const enums)[^]*interface ObjectClasses/);
});

function viteConfig(at, errors = []) {
  const types = { project: "../maps/game.tiled-project", output: "src/map-types.ts" };
  return {
    root: at("app"),
    configFile: false,
    customLogger: { ...createLogger("silent"), error: (message) => errors.push(message) },
    plugins: [plugin({ types })],
    server: { host: "127.0.0.1", port: 0 },
  };
}

test("Vite's server follows saves of the project, outlives a broken one, and leaves a file of the user's alone", async () => {
  const at = folderWith({ "maps/game.tiled-project": GAME, "app/index.html": "" });
  const errors = [];
  const server = await (await createServer(viteConfig(at, errors))).listen();
  onTestFinished(() => server.close());
  const output = at("app/src/map-types.ts");
  const text = () => readFileSync(output, "utf8");
  const save = (content) => writeFileSync(at("maps/game.tiled-project"), content);
  const withClass = (name) => json({ propertyTypes: [classType(name, [])] });
  const soon = (read) => expect.poll(read, { timeout: 30_000 });
  expect(text()).toContain('"Coin"');
  await soon(() => server.watcher.getWatched()[at("maps")]).toContain("game.tiled-project");

  save(withClass("Gem"));
  await soon(text).toContain('"Gem"');
  const { ino, mtimeMs } = statSync(output);
  const heard = new Promise((resolve) =>
    server.watcher.on("change", (file) => file.endsWith("-project") && resolve()),
  );
  save(`${withClass("Gem")}\n`);
  await heard;
  save('{ "propertyTypes": [{ "type": "class", "name": [] }] }');
  await soon(() => errors.at(-1)).toMatch(/game\.tiled-project.*name/);
  expect(statSync(output)).toMatchObject({ ino, mtimeMs });
  save(withClass("Key"));
  await soon(text).toContain('"Key"');

  writeFileSync(output, "// Mine.");
  save(withClass("Bat"));
  await soon(() => errors.at(-1)).toContain("not written by");
  expect(text()).toBe("// Mine.");
});

test("a Vite build writes the types before they are imported, and fails if it can't", async () => {
  const at = folderWith({
    "maps/game.tiled-project": GAME,
    "app/index.html":
      '<script type="module">import { enums } from "./src/map-types.ts"; console.log(enums);</script>',
  });
  const { output } = await build(viteConfig(at));
  expect(output[0].code).toContain("Green");
  writeFileSync(at("maps/game.tiled-project"), "{");
  await expect(build(viteConfig(at))).rejects.toThrow("game.tiled-project");
  expect(() => plugin({ types: "game.tiled-project" })).toThrow("must be like { project:");
});
