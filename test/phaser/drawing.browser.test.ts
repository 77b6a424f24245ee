import * as fc from "fast-check";
import * as Phaser from "phaser";
import { Camera, ImageLayer, ObjectLayer, TileLayer, TileMap, Tileset, tintCells } from "tilewright";
import { DebugOverlay } from "tilewright/debug";
import { Fog, Light, Lighting } from "tilewright/light";
import "tilewright/phaser";
import { describe, expect, test } from "vitest";
import { BLEND_MODES } from "../../src/core/layer.ts";
import { block, countOf, GRASS_TILE, isometricMap, PLANK, PLANK_TILE } from "../support/actors.ts";
import { BLUE, blocks, CLEAR, GREEN, noise, RED, solidTiles, WHITE, YELLOW } from "../support/canvas.ts";
import { mapWith, MODES } from "../support/ldtk-entity.ts";
import { watchObjects } from "../support/gl.ts";
import { runs } from "../support/length.ts";
import { gameOn, IS_PHASER_4, RENDERERS } from "../support/phaser.ts";
import { cameraAt, drawOnce } from "../support/picture.ts";
import { applyEdit, buildMap, edits, mapPlans } from "../support/random-map.ts";

/** Green ground, a red wall 32 tall that stands on cell (1, 2), and a blue roof over cell (3, 2). */
function yard() {
  const tilesets = [solidTiles([GREEN, BLUE]), solidTiles([RED], 16, 32)];
  const map = new TileMap({ width: 4, height: 4, tilesets });
  map.addLayer(new TileLayer("Ground")).fill(1);
  map.addLayer(new TileLayer("Walls", { ysort: true })).set(1, 2, 3);
  map.addLayer(new TileLayer("Overhead")).set(3, 2, 2);
  return map;
}

/** Two layers of noise in one pass, as the scrolling picture needs. */
function patchwork(options) {
  const map = new TileMap({
    width: 40,
    height: 40,
    tilesets: [solidTiles([RED, GREEN, BLUE, YELLOW], 8)],
    ...options,
  });
  const [under, over] = ["A", "B"].map((name) => map.addLayer(new TileLayer(name)));
  for (let at = 0; at < 1600; at++) under.set(at % 40, Math.floor(at / 40), 1 + (((at * at) % 7) & 3));
  for (let at = 0; at < 1600; at += 7) over.set(at % 40, Math.floor(at / 40), 4);
  return map;
}

describe.each(RENDERERS)("on %s", (renderer) => {
  const run = gameOn(renderer);
  const ours = renderer === "Canvas" ? "canvas" : "webgl";
  const person = (x, y) => run.scene.add.image(x, y, "__WHITE").setDisplaySize(8, 24);

  test("cells that are tinted and faded look as our own renderer draws them", () => {
    const map = yard();
    run.scene.add.tilewright(map);
    const before = run.shot();
    for (const layer of map.layers)
      tintCells(layer, { col: 1, row: 2, width: 3, height: 1 }, { tint: "#c08040", opacity: 0.5 });
    expect(run.shot().differences(before)).toBe(4 * 256);
    expect(run.shot().differences(drawOnce(ours, map, cameraAt(0, 0, 96, 80)), { levels: 2 })).toBe(0);
  });

  test("a random map, through edits and any camera, looks as our own renderer draws it", () => {
    const position = fc.integer({ min: -150, max: 150 });
    const view = fc.record({
      x: position,
      y: position,
      zoom: fc.constantFrom(1, 1, 2, 3, 0.5),
      turns: fc.constantFrom(0, 0, 1, 2),
      time: fc.nat(600),
    });
    const steps = fc.array(fc.record({ edit: edits, view }), { minLength: 1, maxLength: 3 });
    const property = fc.property(mapPlans, steps, (plan, sequence) => {
      const map = buildMap(plan);
      const level = run.scene.add.tilewright(map);
      for (const { edit, view: at } of sequence) {
        const rotation = (at.turns * Math.PI) / 2;
        run.scene.cameras.main
          .setZoom(at.zoom)
          .setRotation(rotation)
          .centerOn(2 * at.x, 2 * at.y);
        level.time = at.time;
        run.shot();
        applyEdit(map, edit);
        const centre = level.groundAt({ x: 2 * at.x, y: 2 * at.y });
        const camera = new Camera({ width: 96, height: 80, ...centre, zoom: at.zoom, rotation: -rotation });
        expect(run.shot().differences(drawOnce(ours, map, camera, { time: at.time }))).toBe(0);
      }
      level.destroy();
    });
    fc.assert(property, { numRuns: runs(40) });
  });

  test("a pan that keeps its picture, in a viewport of its own, with parallax about that one's centre", () => {
    const map = patchwork();
    map.addLayer(new ImageLayer("Sky", { image: noise(20, 20), parallaxX: 0.5, offsetX: 10, offsetY: 20 }));
    run.scene.add.tilewright(map);
    const camera = run.scene.cameras.main.setViewport(20, 6, 60, 50);
    for (let step = 0; step < 6; step++) {
      camera.setScroll(4 * step, 3 * step);
      const picture = run.shot();
      const expected = drawOnce(ours, map, cameraAt(4 * step, 3 * step, 60, 50));
      expect(expected.differences(picture, { left: 20, top: 6 })).toBe(0);
      expect(picture.box()).toEqual({ x: 20, y: 6, width: 60, height: 50 });
    }
  });

  test("each camera has its own view, and a small one does no more work than it shows", () => {
    const map = patchwork({ width: 400, height: 400 });
    map.layers[0].fill(1, { col: 40, row: 0, width: 360, height: 400 });
    const level = run.scene.add.tilewright(map);
    run.scene.cameras.add(64, 48, 32, 32).setZoom(2).centerOn(100, 100);
    const picture = run.shot();
    const inset = drawOnce(ours, map, new Camera({ width: 32, height: 32, x: 100, y: 100, zoom: 2 }));
    expect(inset.differences(picture, { left: 64, top: 48 })).toBe(0);
    expect(drawOnce(ours, map, cameraAt(0, 0, 96, 48)).differences(picture)).toBe(0);
    expect(level.stats.chunks).toBe(1);
  });

  test.for(BLEND_MODES)("a layer blends with Phaser's objects under it: %s", (blendMode) => {
    const mapOf = (layers) => {
      const map = new TileMap({ width: 4, height: 4, tilesets: [solidTiles(["#4080c0", "#c09030"])] });
      for (const [gid, options] of layers) map.addLayer(new TileLayer("", options)).fill(gid);
      return map;
    };
    const over = [2, { blendMode, opacity: 0.75 }];
    run.scene.cameras.main.setViewport(8, 4, 80, 70);
    run.scene.add.rectangle(32, 32, 64, 64, 0x4080c0);
    run.scene.add.tilewright(mapOf([over]));
    const expected = drawOnce(ours, mapOf([[1, {}], over]));
    expect(expected.differences(run.shot(), { left: 8, top: 4, levels: 2 })).toBe(0);
  });

  test("smoothing, text, shapes, sprites, overlays and a far view are as our own renderer draws them", () => {
    const map = patchwork();
    map.layers[1].tint = "#80ff80";
    map
      .addLayer(new ObjectLayer("Notes"))
      .addObject({ x: 4, y: 4, width: 60, height: 20, text: { text: "Inn" } });
    const options = { smoothing: true, shapes: true, sprites: [block(WHITE, 6, 6, { x: 30, y: 30 })] };
    const overlays = [new DebugOverlay({ grid: true })];
    run.scene.add.tilewright(map, { ...options, overlays });
    for (const zoom of [2, 0.125]) {
      run.scene.cameras.main.setZoom(zoom).centerOn(24, 16);
      const camera = new Camera({ width: 96, height: 80, x: 24, y: 16, zoom });
      expect(
        run.shot().differences(drawOnce(ours, map, camera, { ...options, overlays }), { levels: 1 }),
      ).toBe(0);
    }
  });

  test("Phaser's objects are drawn rightly before and after it, and a layer takes a depth among them", () => {
    run.scene.add.rectangle(64, 64, 32, 16, 0xffff00);
    const level = run.scene.add.tilewright(yard());
    person(48, 40).setDisplaySize(32, 8);
    expect([run.shot().at(56, 60), run.shot().at(70, 60), run.shot().at(56, 40)]).toEqual([
      GREEN,
      YELLOW,
      WHITE,
    ]);
    const roof = level.layer("Overhead").setDepth(1);
    expect([run.shot().at(56, 40), run.shot().at(40, 40)]).toEqual([BLUE, WHITE]);
    expect(level.layer(level.map.layers[2])).toBe(roof);
    roof.setVisible(false);
    expect(run.shot().at(56, 33)).toBe(GREEN);
    expect(() => level.layer("Roof")).toThrow(/"Roof".*"Walls"/);
  });

  test("alpha, tint, blend mode and scroll factor work as on any game object", () => {
    run.scene.add.rectangle(48, 40, 96, 80, 0x000080);
    const level = run.scene.add.tilewright(yard());
    const near = (x, y, color) =>
      run
        .shot()
        .rgba(x, y)
        .forEach((value, at) => expect(Math.abs(value - color[at])).toBeLessThan(2));
    level.setAlpha(0.5);
    near(4, 4, [0, 128, 64, 255]);
    near(20, 20, [128, 64, 32, 255]);
    level.setAlpha(1).setTint(0x804000);
    near(4, 4, [0, 64, 0, 255]);
    near(20, 20, [128, 0, 0, 255]);
    level.clearTint().setBlendMode(Phaser.BlendModes.ADD);
    near(4, 4, [0, 255, 128, 255]);
    near(20, 20, [255, 255, 128, 255]);
    level.setBlendMode(Phaser.BlendModes.NORMAL).setScrollFactor(0.5);
    run.scene.cameras.main.setScroll(32, 0);
    expect([run.shot().at(0, 20), run.shot().at(16, 20)]).toEqual([RED, GREEN]);
  });

  test("its position and scale are the map's, so its layers and its collision follow", () => {
    const map = yard();
    map.layers[1].properties.set("solid", true);
    const level = run.scene.add.tilewright(map);
    level.layer("Overhead");
    level.setPosition(10, 4).setScale(0.5);
    const picture = run.shot();
    expect(picture.box()).toEqual({ x: 10, y: 4, width: 32, height: 32 });
    expect([picture.at(38, 24), level.collision.solidAt(22, 24), map.scale]).toEqual([BLUE, true, 0.5]);
    expect(level.getBounds()).toMatchObject({ x: 10, y: 4, width: 32, height: 32 });
    expect(level.cellAt({ x: 38, y: 24 })).toEqual({ col: 3, row: 2 });
    run.scene.add.container(20, 0, [level]);
    expect([run.shot().at(31, 5), level.cellAt({ x: 31, y: 5 })]).toEqual([GREEN, { col: 0, row: 0 }]);
  });

  test("actors sort by their feet with ysort tiles and each other, and go under overhead layers", () => {
    const level = run.scene.add.tilewright(yard());
    const hero = person(24, 32);
    const other = run.scene.add.rectangle(28, 40, 8, 8, 0xffff00);
    const actor = level.addActor(hero);
    level.addActor(other);
    expect([run.shot().at(22, 40), run.shot().at(26, 40)]).toEqual([RED, RED]);
    hero.y = 40;
    other.y = 50;
    expect([run.shot().at(22, 40), run.shot().at(26, 48)]).toEqual([WHITE, YELLOW]);
    actor.ysortOffset = -8;
    expect(run.shot().at(22, 40)).toBe(RED);
    hero.x = 56;
    expect([run.shot().at(56, 30), run.shot().at(56, 40)]).toEqual([WHITE, BLUE]);
    actor.layer = "Overhead";
    expect(run.shot().at(56, 40)).toBe(WHITE);
    actor.layer = undefined;
    expect([level.removeActor(hero), level.removeActor(hero), run.shot().at(56, 40)]).toEqual([
      true,
      false,
      WHITE,
    ]);
    other.destroy();
    expect(countOf(run.shot(), YELLOW)).toBe(0);
  });

  test("an actor of any kind keeps its blend mode and is not cut off", () => {
    const level = run.scene.add.tilewright(yard());
    const graphics = run.scene.add.graphics().fillStyle(0xffff00).fillRect(200, 4, 8, 8);
    level.addActor(run.scene.add.container(-196, 0, [graphics, person(0, 0)]));
    level.addActor(run.scene.add.rectangle(40, 8, 8, 8, 0xff0000).setBlendMode(Phaser.BlendModes.ADD));
    level.addActor(run.scene.add.rectangle(56, 8, 8, 8, 0xff0000));
    const picture = run.shot();
    expect([picture.at(6, 6), picture.at(40, 8), picture.at(56, 8), picture.at(20, 20)]).toEqual([
      YELLOW,
      YELLOW,
      RED,
      RED,
    ]);
  });

  test("on isometric ground an actor goes under a bridge and over it, and is clicked where it shows", () => {
    const map = isometricMap();
    map.addLayer(new TileLayer("Ground")).fill(GRASS_TILE);
    map
      .addLayer(new TileLayer("Bridge", { elevation: 32 }))
      .fill(PLANK_TILE, { col: 3, row: 3, width: 4, height: 4 });
    const level = run.scene.add.tilewright(map);
    const hero = person(128, 144).setOrigin(0.5, 1).setInteractive();
    const actor = level.addActor(hero);
    const camera = run.scene.cameras.main.startFollow(actor);
    expect(run.shot().at(48, 30)).toBe(PLANK);
    actor.z = 32;
    expect(run.shot().box()).toEqual({ x: 0, y: 0, width: 96, height: 80 });
    expect([run.shot().at(48, 30), countOf(run.shot(), WHITE), hero.x, hero.y]).toEqual([
      WHITE,
      8 * 24,
      128,
      144,
    ]);
    const hits = (x, y) => run.game.input.hitTest({ x, y }, [hero], camera).length;
    expect([hits(48, 30), hits(58, 30)]).toEqual([1, 0]);
    level.setVisible(false);
    expect(hits(48, 30)).toBe(0);
    const pointer = Object.assign(run.scene.input.activePointer, { x: 48, y: 42 });
    expect(level.pick(pointer)).toMatchObject({ col: 4, row: 4, z: 32 });
    expect(level.cellAt(pointer)).toEqual({ col: 3, row: 3 });
  });

  test("it draws into a render texture, and Phaser carries on there", () => {
    const level = run.scene.add.tilewright(yard()).setVisible(false);
    level.addActor(person(24, 44));
    const dot = run.scene.make.image({ x: 44, y: 4, key: "__WHITE" }, false);
    const texture = run.scene.add.renderTexture(10, 10, 48, 60).setOrigin(0);
    level.setVisible(true);
    texture.draw([level, dot]).render?.();
    level.setVisible(false);
    const picture = run.shot();
    expect(picture.box()).toEqual({ x: 10, y: 10, width: 48, height: 60 });
    expect([picture.at(12, 12), picture.at(28, 28), picture.at(34, 50), picture.at(54, 14)]).toEqual([
      GREEN,
      RED,
      WHITE,
      WHITE,
    ]);
  });

  test.skipIf(renderer === "Canvas")("filters work on it and on its camera", () => {
    const level = run.scene.add.tilewright(yard());
    const negate = (thing) =>
      (IS_PHASER_4
        ? (thing.enableFilters?.() ?? thing).filters.internal.addColorMatrix().colorMatrix
        : thing.postFX.addColorMatrix()
      ).negative();
    const camera = run.scene.cameras.main.setViewport(8, 4, 80, 70).setScroll(4, 0);
    negate(level);
    // Phaser 3 starts an effect a frame late.
    run.frames();
    expect([run.shot().at(10, 6), run.shot().at(22, 22), run.shot().at(22, 18)]).toEqual([
      "#ff00ff",
      "#00ffff",
      "#ff00ff",
    ]);
    negate(camera);
    run.frames();
    expect([run.shot().at(10, 6), run.shot().at(22, 22), run.shot().at(22, 18)]).toEqual([GREEN, RED, GREEN]);
  });

  // Phaser 4 has a filter for this on WebGL.
  test.skipIf(IS_PHASER_4 && renderer !== "Canvas")("a geometry mask cuts it and its actors", () => {
    const level = run.scene.add.tilewright(yard());
    level.addActor(person(24, 32));
    level.setMask(run.scene.make.graphics().fillRect(10, 10, 30, 30).createGeometryMask());
    expect(run.shot().box()).toEqual({ x: 10, y: 10, width: 30, height: 30 });
  });

  test("a second object for a map moves only its own picture, and an ignoring camera shows none of its layers", () => {
    const level = run.scene.add.tilewright(yard());
    run.scene.add.tilewright(level.map).setPosition(64, 0).setScale(0.5);
    level.layer("Overhead");
    run.scene.cameras.add(0, 0, 64, 80).setScroll(48, 32).ignore(run.scene.children.list.slice(0, 2));
    const picture = run.shot();
    expect([level.map.scale, picture.at(92, 20), picture.at(92, 34), picture.at(4, 4)]).toEqual([
      1,
      BLUE,
      CLEAR,
      GREEN,
    ]);
  });

  test("it reaches the edges of a view of odd size that its bounds stop", () => {
    const { width, height } = run.scene.add.tilewright(yard()).getBounds();
    const camera = run.scene.cameras.main
      .setSize(95, 79)
      .setZoom(2)
      .setBounds(0, 0, width, height)
      .setRoundPixels(IS_PHASER_4);
    for (const far of [-99, 99]) {
      camera.setScroll(far, far);
      expect(run.shot().box()).toEqual({ x: 0, y: 0, width: 95, height: 79 });
    }
  });

  test("light and fog are as our own renderer draws them, with a layer apart and in a viewport", () => {
    const map = yard();
    map.layers[1].properties.set("solid", true);
    map.addLayer(new TileLayer("Glow", { properties: { unlit: true } }), 1).set(0, 0, 2);
    const level = run.scene.add.tilewright(map);
    const { collision } = level;
    const fog = new Fog(collision, { viewers: [{ x: 40, y: 24 }], radius: 2 });
    const lighting = new Lighting(collision, {
      ambient: "#203040",
      lights: [new Light({ x: 44, y: 30 })],
      fog,
    });
    level.options.lighting = lighting;
    run.scene.cameras.main.setViewport(8, 4, 80, 70);
    const expected = drawOnce(ours, map, cameraAt(0, 0, 80, 70), { lighting });
    const differences = () => expected.differences(run.shot(), { left: 8, top: 4, levels: 3 });
    expect(differences()).toBe(0);
    level.layer("Overhead");
    expect(differences()).toBe(0);
    level.layer("Ground").setDepth(-1);
    expect(differences()).toBe(0);
  });

  test.for([0, 1])("a fogged minimap with a scroll factor of %d leaves the main view alone", (factor) => {
    const level = run.scene.add.tilewright(yard());
    const { collision } = level;
    level.options.lighting = new Lighting(collision, { ambient: "#808080" });
    const minimap = run.scene.add
      .tilewright(level.map)
      .setScale(0.25)
      .setPosition(72, 8)
      .setScrollFactor(factor);
    const fog = new Fog(collision, { viewers: [{ x: 8, y: 8 }], radius: 1 });
    minimap.options.lighting = new Lighting(collision, { fog, crisp: true });
    const picture = run.shot();
    expect([picture.at(56, 56), picture.at(73, 9), picture.at(86, 22)]).toEqual([
      "#008000",
      GREEN,
      "#000000",
    ]);
  });

  test("actors are lit, in front of an unlit one too, and objects over the map are not", () => {
    const level = run.scene.add.tilewright(yard());
    level.options.lighting = new Lighting(level.collision, { ambient: "#808080" });
    const front = person(8, 20).setTint(0xffffff);
    level.addActor(run.scene.add.rectangle(8, 12, 16, 8, 0xffff00), { unlit: true });
    level.addActor(front);
    level.addActor(person(40, 20));
    person(56, 20);
    const picture = run.shot();
    expect([1, 8, 40, 56].map((x) => picture.at(x, 12))).toEqual([YELLOW, "#808080", "#808080", WHITE]);
    expect(front.tintTopLeft).toBe(0xffffff);
  });

  test("it follows the scale manager", () => {
    const map = patchwork();
    run.scene.add.tilewright(map);
    run.shot();
    run.game.scale.resize(120, 50);
    const picture = run.shot();
    run.game.scale.resize(96, 80);
    expect(drawOnce(ours, map, cameraAt(0, 0, 120, 50)).differences(picture)).toBe(0);
  });

  test("a tile object becomes a sprite with the same picture and animation, which goes with the map", () => {
    const map = yard();
    const tileset = solidTiles([YELLOW, WHITE]);
    tileset.setAnimation(0, [
      { tile: 0, duration: 100 },
      { tile: 1, duration: 300 },
    ]);
    const coin = map.addTileset(tileset);
    const flag = map.addTileset(
      new Tileset({
        image: blocks(
          [
            [RED, BLUE],
            [WHITE, CLEAR],
          ],
          8,
        ),
        tileWidth: 16,
      }),
    );
    const things = map.addLayer(new ObjectLayer("Things"), 1);
    things.addObject({ className: "Coin", name: "gold", gid: coin, x: 0, y: 16, properties: { value: 5 } });
    things.addObject({
      className: "Flag",
      gid: flag + 2 ** 31,
      x: 64,
      y: 8,
      width: 32,
      height: 16,
      rotation: 90,
    });
    const keys = run.scene.textures.getTextureKeys();
    const level = run.scene.add.tilewright(map);
    const before = run.shot();
    const make = (object) => level.createSprite(object);
    const spawner = level.spawn({ Coin: make, Flag: make });
    expect(run.shot().differences(before)).toBe(0);
    const sprite = spawner.entityOf(things.objects[0]);
    expect([sprite.name, sprite.getData("value")]).toEqual(["gold", 5]);
    run.frames(9);
    expect(run.shot().at(4, 4)).toBe(WHITE);
    run.frames(18);
    expect(run.shot().at(4, 4)).toBe(YELLOW);
    const group = run.scene.add.group();
    const grouped = level.spawn({ Flag: (object) => group.add(level.createSprite(object)) });
    expect([group.getLength(), grouped.despawn(map), group.getLength()]).toEqual([1, true, 0]);
    sprite.destroy();
    expect(run.shot().at(4, 4)).toBe(GREEN);
    level.destroy();
    expect([run.shot().box(), run.scene.textures.getTextureKeys()]).toEqual([undefined, keys]);
  });

  test.each(MODES)(
    "a sprite looks like an LDtk entity that is drawn as %s, and has its box",
    async (mode) => {
      for (const [width, height] of [
        [40, 27],
        [7, 9],
      ]) {
        const map = await mapWith({ mode, width, height, pivot: [0.5, 1] });
        const level = run.scene.add.tilewright(map);
        const before = run.shot();
        const spawner = level.spawn({ Thing: (object) => level.createSprite(object) });
        const sprite = spawner.entityOf(map.objectLayer("Things").objects[0]);
        const { x, y } = sprite.getTopLeft();
        expect([x, y, sprite.displayWidth, sprite.displayHeight]).toEqual(
          [32 - Math.floor(width / 2), 40 - height, width, height].map((value) => expect.closeTo(value)),
        );
        expect(before.box()).toBeDefined();
        // A shrunk picture is kept in more detail, from which Phaser picks its own pixels.
        const shrinks = width === 7 && ["Cover", "FitInside", "Stretch"].includes(mode);
        expect(shrinks ? 0 : run.shot().differences(before)).toBe(0);
        level.destroy();
      }
    },
  );

  test("its animations stop while the scene is paused", () => {
    const level = run.scene.add.tilewright(yard());
    run.frames(6);
    run.scene.sys.pause();
    run.frames(6);
    run.scene.sys.resume();
    expect(level.time).toBeCloseTo(100);
  });

  test.skipIf(renderer === "Canvas")("a lost context recovers", async () => {
    const level = run.scene.add.tilewright(yard());
    level.addActor(person(24, 40));
    const before = run.shot();
    const next = (event) =>
      new Promise((resolve) => run.game.renderer.once(event, () => setTimeout(resolve)));
    const lost = next("losewebgl");
    run.loss.loseContext();
    run.frames();
    await lost;
    run.frames();
    const restored = next("restorewebgl");
    run.loss.restoreContext();
    await restored;
    run.gl.getError();
    expect(run.shot().differences(before)).toBe(0);
  });

  test("a scene that restarts leaves nothing behind", () => {
    const count = run.gl ? watchObjects(run.gl) : () => 0;
    const listeners = () =>
      [run.scene.events, run.game.renderer].map((each) =>
        each.eventNames().reduce((sum, name) => sum + each.listenerCount(name), 0),
      );
    const play = () => {
      const level = run.scene.add.tilewright(patchwork()).removeFromDisplayList().addToDisplayList();
      const hero = person(24, 40);
      level.addActor(hero);
      const part = level.layer("B");
      run.frames(4);
      run.fresh();
      return [level.scene, hero.scene, part.scene, count(), listeners()];
    };
    const first = play();
    expect(first.slice(0, 3)).toEqual([undefined, undefined, undefined]);
    expect([play(), play()]).toEqual([first, first]);
  });
});
