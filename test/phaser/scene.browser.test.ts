import * as Phaser from "phaser";
import { loadMap, ObjectLayer, TileLayer, TileMap } from "tilewright";
import { PhaserMap } from "tilewright/phaser";
import { describe, expect, test, vi } from "vitest";
import { gidOf, level as levelOf } from "../support/level.ts";
import { solidTiles, RED } from "../support/canvas.ts";
import { gameOn } from "../support/phaser.ts";
import { worldOf } from "../support/world.ts";

const TOWN = "/examples/town/town.json";
const settle = () => new Promise((resolve) => setTimeout(resolve, 5));

describe("a scene", () => {
  const run = gameOn("Canvas");

  /** Runs the scene's loader to its end, and gives its events. */
  async function load(add) {
    const { load: loader } = run.scene;
    const heard = { progress: [], loaderror: [], filecomplete: [] };
    for (const [name, list] of Object.entries(heard)) loader.on(name, (first) => list.push(first));
    add(loader);
    await new Promise((resolve) => loader.once("complete", resolve).start());
    return heard;
  }

  test("loads a map with its images, under the loader's path and prefix, with progress that only rises", async () => {
    const { progress, filecomplete } = await load((loader) =>
      loader.setBaseURL("/examples/").setPath("town").setPrefix("my ").tilewright("town", "town.json"),
    );
    expect(filecomplete).toEqual(["my town"]);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress[0], progress.at(-1), new Set(progress).size > 3]).toEqual([0, 1, true]);
    run.scene.add.tilewright("my town");
    expect(run.shot().colors().length).toBeGreaterThan(5);
  });

  test("takes options, parsed JSON, a function as Vite gives, and an asset pack's entry", async () => {
    const json = await (await fetch(TOWN)).json();
    const imported = vi.fn((options) => loadMap(TOWN, { signal: options.signal }));
    await load((loader) => {
      loader.tilewright("some", TOWN, { layers: ["Ground"] }).tilewright("json", json, { location: TOWN });
      loader.tilewright("imported", imported, { saved: null });
      loader.addPack({
        maps: { files: [{ type: "tilewright", key: "packed", url: TOWN, layers: ["Ground"] }] },
      });
    });
    const counts = ["some", "json", "imported", "packed"].map(
      (key) => run.scene.add.tilewright(key).map.layers.length,
    );
    expect(counts).toEqual([1, json.layers.length, json.layers.length, 1]);
    expect(imported.mock.calls[0][0].saved).toBe(null);
    expect(() => run.scene.load.tilewright("typo", TOWN, { levle: "A" })).toThrow('"levle"');
  });

  test("hears of a map that fails, and the key then says why", async () => {
    const { loaderror } = await load((loader) =>
      loader
        .tilewright("lost", "/examples/town/lost.tmx")
        .tilewright("odd", "/package.json")
        .tilewright("fine", TOWN),
    );
    expect(
      loaderror.map(({ key, error }) => [key, error.code]).toSorted(([a], [b]) => a.localeCompare(b)),
    ).toEqual([
      ["lost", "not-found"],
      ["odd", "unknown-format"],
    ]);
    expect(() => run.scene.add.tilewright("lost")).toThrow(/"lost" did not load: .*lost\.tmx.*404/);
    expect(() => run.scene.add.tilewright("fnie")).toThrow(/No map is loaded as "fnie".*"fine"/);
    expect(() => run.scene.add.tilewright({})).toThrow("A map is needed");
  });

  test("sends the loader's headers with each of a map's files", async () => {
    const spy = vi.spyOn(XMLHttpRequest.prototype, "setRequestHeader");
    run.scene.load.xhr.headers = { "X-Player": "7" };
    await load((loader) => loader.tilewright("headed", TOWN));
    run.scene.load.xhr.headers = undefined;
    const { calls } = spy.mock;
    expect([...calls]).toEqual([
      ["X-Player", "7"],
      ["X-Player", "7"],
    ]);
    spy.mockRestore();
  });

  test("that stops in mid-load stops the load, and can load the same key afterwards", async () => {
    let given;
    run.scene.load.tilewright("slow", ({ signal }) => loadMap(TOWN, { signal: (given = signal) })).start();
    run.fresh();
    expect(given.aborted).toBe(true);
    expect((await load((loader) => loader.tilewright("slow", TOWN))).loaderror).toEqual([]);
    expect(run.scene.add.tilewright("slow").map.width).toBeGreaterThan(0);
  });

  test("that restarts gets the map as its file has it, and the last one keeps its edits", async () => {
    await load((loader) => loader.tilewright("again", TOWN));
    const { map } = run.scene.add.tilewright("again").setScale(2);
    const gid = map.tileLayer("Ground").get(1, 1);
    map.tileLayer("Ground").set(1, 1, 0);
    const fresh = run.fresh().add.tilewright("again").map;
    expect([fresh.tileLayer("Ground").get(1, 1), fresh.scale, map.tileLayer("Ground").get(1, 1)]).toEqual([
      gid,
      1,
      0,
    ]);
  });

  test.for(["orthogonal", "isometric", "staggered", "hexagonal"])(
    "finds the cell under a pointer: %s",
    (orientation) => {
      const map = new TileMap({
        orientation,
        width: 9,
        height: 9,
        tileWidth: 32,
        tileHeight: 16,
        hexSideLength: 8,
        x: 7,
        y: -3,
        scale: 1.5,
      });
      const level = run.scene.add.tilewright(map);
      const camera = run.scene.cameras.add(10, 6, 80, 70).setZoom(0.75).setRotation(0.4).setScroll(-9, 12);
      run.scene.cameras.add().ignore(level);
      run.shot();
      for (const [x, y] of [
        [12, 8],
        [50, 40],
        [88, 70],
      ]) {
        const pointer = Object.assign(run.scene.input.activePointer, { x, y });
        const [found, expected] = [level.groundAt(pointer), level.groundAt(camera.getWorldPoint(x, y))];
        expect(Math.hypot(found.x - expected.x, found.y - expected.y)).toBeLessThan(1e-3);
      }
      for (const [col, row] of [
        [0, 0],
        [3, 4],
        [8, 1],
      ])
        expect(level.cellAt(level.cellToScene(col, row))).toEqual({ col, row });
    },
  );

  /** Ten maps in a row, 64 wide, each with a floor at y 48 and a bat. */
  const corridor = () =>
    worldOf(
      Array.from({ length: 10 }, (_, index) => ({
        x: 64 * index,
        y: 0,
        make() {
          const map = levelOf(["", "", "", "####"]);
          map.tilesets[0].tileset.setImage(solidTiles(Array(20).fill(RED)).image);
          map.addLayer(new ObjectLayer("Things")).addObject({ className: "Bat", x: 8, y: 8 });
          return map;
        },
      })),
      { loaded: false },
    );

  test("streams a world round its cameras, and spawns and destroys each map's objects", async () => {
    const world = await corridor();
    const level = run.scene.add.tilewright(world);
    level.spawn({ Bat: ({ x, y }) => run.scene.add.rectangle(x, y, 4, 4).setName("bat") });
    const bats = () =>
      run.scene.children
        .getAll("name", "bat")
        .map(({ x }) => x)
        .toSorted((a, b) => a - b);
    const loaded = vi.fn();
    level.on("mapload", loaded);
    await level.stream();
    expect([bats(), loaded.mock.calls.length, run.shot().at(90, 50)]).toEqual([[8, 72], 2, RED]);
    run.scene.cameras.main.setScroll(520, 0);
    run.frames();
    await settle();
    expect(bats()).toEqual([520, 584]);
    run.scene.cameras.add(0, 0, 20, 20).setScroll(10, 0);
    await level.stream();
    expect([bats(), level.getBounds().width]).toEqual([[8, 520, 584], 640]);
    level.destroy();
    expect([bats(), world.maps.length]).toEqual([[], 3]);
  });

  test("keeps a world's maps round the cameras of each scene that shows it", async () => {
    const world = await corridor();
    const level = run.scene.add.tilewright(world);
    const other = run.game.scene.add("other", {}, true);
    run.frames();
    other.cameras.main.setScroll(520, 0);
    other.add.tilewright(world);
    await level.stream();
    const dropped = vi.fn();
    level.on("mapunload", dropped);
    run.frames(3);
    expect([world.maps.length, dropped.mock.calls.length]).toEqual([4, 0]);
    const late = vi.fn();
    void level.stream().then(late);
    run.game.scene.remove("other");
    run.fresh();
    await settle();
    expect(late).not.toHaveBeenCalled();
  });

  test("holds a body still until the map under it has loaded", async () => {
    const level = run.scene.add.tilewright(await corridor());
    const [near, far] = [20, 600].map((x) => run.scene.physics.add.image(x, 20, "__WHITE").setGravityY(600));
    level.addCollider([near, far]);
    run.frames(60);
    expect([near.body.bottom, far.y, far.body.velocity.y < 20]).toEqual([48, 20, true]);
    run.scene.cameras.main.setScroll(540, 0);
    await level.stream();
    run.frames(60);
    expect([near.body.bottom, far.body.bottom, far.body.onFloor()]).toEqual([48, 48, true]);
    level.destroy();
    run.frames(10);
    expect(far.body.bottom).toBeGreaterThan(48);
  });

  test("that stops unloads a world from the cache, after telling of each map", async () => {
    const world = await corridor();
    run.scene.cache.addCustom("tilewright").add("world", world);
    const level = run.scene.add.tilewright("world");
    const edited = [];
    level.on("mapunload", ({ map }) => edited.push(map.layers[0].get(0, 3)));
    await level.stream();
    world.maps[0].layers[0].set(0, 3, 0);
    const next = run.fresh().add.tilewright("world");
    expect([world.maps, edited]).toEqual([[], [0, gidOf("#")]]);
    await next.stream();
    expect(world.maps[0].layers[0].get(0, 3)).toBe(gidOf("#"));
  });

  test("refuses what is no actor, and a map that has been destroyed", () => {
    const map = new TileMap({ tileWidth: 16 });
    map.addLayer(new TileLayer("Ground"));
    const level = run.scene.add.existing(new PhaserMap(run.scene, map));
    const hero = run.scene.add.image(0, 0, "__WHITE");
    expect(() => level.addActor({ x: 0, y: 0 })).toThrow("such as a sprite");
    expect(() => level.addActor(hero, { layer: "Sky" })).toThrow('"Sky"');
    expect(() => run.scene.add.tilewright(map, { smooth: true })).toThrow('"smooth"');
    expect(() => run.scene.physics.collide(run.scene.physics.add.image(0, 0, ""), level)).toThrow(
      "addCollider",
    );
    level.addActor(hero);
    level.destroy();
    expect(hero.displayList).toBeInstanceOf(Phaser.GameObjects.DisplayList);
    expect(() => level.addActor(hero)).toThrow("destroyed");
  });
});
