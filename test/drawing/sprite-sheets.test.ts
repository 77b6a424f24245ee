import { loadSpriteSheet, Sprite, TileMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, GREEN, makeCanvas, noise, pngOf, RED, YELLOW } from "../support/canvas.ts";
import { BACK_ENDS, cameraAt, openStage } from "../support/picture.ts";

const COLORS = [RED, GREEN, BLUE, YELLOW];
const STRIP = pngOf(blocks([COLORS], 4));
const map = new TileMap({ tileWidth: 16 });

const frameAt = (index, more) => ({ frame: { x: 4 * index, y: 0, w: 4, h: 4 }, ...more });
const hashOf = (names) => Object.fromEntries(names.map((name, index) => [name, frameAt(index)]));
const NAMES = [0, 1, 2, 3].map((index) => `hero ${index}.aseprite`);
const sheetOf = (names, meta) => ({ frames: hashOf(names), meta: { image: "strip.png", ...meta } });

function load(json, others, options) {
  const files = { "art/hero.json": json, "art/strip.png": STRIP, ...others };
  const read = async (name) =>
    files[name] instanceof Uint8Array
      ? files[name]
      : files[name] && new TextEncoder().encode(JSON.stringify(files[name]));
  return loadSpriteSheet("art/hero.json", { read, ...options });
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  function viewer() {
    const stage = openStage(backEnd);
    const show = (sprite, time) => stage.draw(map, cameraAt(-24, -24, 48, 48), { sprites: [sprite], time });
    /** The frames that show each 100 ms, with a dot after those on which it has stopped. */
    const film = (sheet, name, options, length = 10) => {
      const sprite = new Sprite({ sheet });
      return Array.from({ length }, (_, step) => {
        sprite.play(name, options);
        return COLORS.indexOf(show(sprite, 1234 + 100 * step).at(24, 22)) + (sprite.playing ? "" : ".");
      }).join("");
    };
    return { show, film };
  }

  test("tags play as Aseprite plays them", async () => {
    const cases = [
      [{ direction: "forward" }, {}, "1231231231"],
      [{ direction: "reverse" }, {}, "3213213213"],
      [{ direction: "pingpong" }, {}, "1232123212"],
      [{ direction: "pingpong_reverse" }, {}, "3212321232"],
      [{ direction: "pingpong" }, { loop: false }, "123211.1.1.1.1."],
      [{ direction: "pingpong", repeat: "1" }, {}, "1233.3.3.3.3.3.3."],
      [{ direction: "pingpong_reverse", repeat: "3" }, {}, "32123211.1.1."],
      [{ direction: "pingpong", to: 1, repeat: "2" }, {}, "111.1.1.1.1.1.1.1."],
      [{ repeat: "2" }, {}, "1231233.3.3.3."],
      [{ repeat: "2" }, { loop: true }, "1231231231"],
      [{}, { fps: 5 }, "1122331122"],
    ];
    const frameTags = cases.map(([tag], index) => ({ name: `tag ${index}`, from: 1, to: 3, ...tag }));
    const sheet = await load(sheetOf(NAMES, { frameTags }));
    const { film } = viewer();
    expect(cases.map(([, options], index) => film(sheet, `tag ${index}`, options))).toEqual(
      cases.map((each) => each[2]),
    );
  });

  test("frames keep their durations and their order, in an array, a hash of numbers or split tags", async () => {
    const { film } = viewer();
    const frameTags = [{ name: "walk", from: 0, to: 2 }];
    const frames = [100, 300, 200].map((duration, index) => frameAt(index, { filename: "walk", duration }));
    expect(film(await load({ frames, meta: { image: "strip.png", frameTags } }), "walk")).toBe("0111220111");
    expect(film(await load(sheetOf(["08", "09", "10"], { frameTags })), "walk", {}, 3)).toBe("012");
    expect(film(await load(sheetOf(["a 10", "a 8", "a 9"], { frameTags })), "walk", {}, 3)).toBe("120");
    const split = ["hero #idle 0.aseprite", ...[0, 1, 2].map((index) => `hero #walk ${index}.aseprite`)];
    expect(film(await load(sheetOf(split, { frameTags })), "walk", {}, 3)).toBe("123");
  });

  test("TexturePacker's animations come from its lists or from names, over several images", async () => {
    const { film } = viewer();
    const named = await load(sheetOf(["orc/run_10.png", "orc/run_9.png", "idle.png", "orc/run_11.png"]));
    expect([named.animations, film(named, "orc/run", {}, 4)]).toEqual([["orc/run", "idle"], "1031"]);

    const others = {
      "art/back.png": pngOf(blocks([COLORS.toReversed()], 4)),
      "art/more.json": sheetOf(["b"], { image: "back.png", related_multi_packs: ["hero.json"] }),
    };
    const packs = {
      ...sheetOf(["a"], { related_multi_packs: ["more.json"] }),
      animations: { hop: ["b", "a", "a"] },
    };
    expect(film(await load(packs, others), "hop", {}, 4)).toBe("3003");
    const textures = ["strip.png", "back.png"].map((image, index) => ({
      image,
      frames: [frameAt(0, { filename: `hop/000${index}` })],
    }));
    expect(film(await load({ textures }, others), "hop", {}, 3)).toBe("030");
  });

  test("a trimmed, rotated or padded frame looks as it did before it was packed", async () => {
    const art = noise(6, 4);
    const whole = makeCanvas(12, 10);
    whole.getContext("2d").drawImage(art, 1, 4);
    const atlas = makeCanvas(24, 8);
    const context = atlas.getContext("2d");
    context.drawImage(art, 2, 2);
    context.setTransform(0, 1, -1, 0, 20, 1);
    context.drawImage(art, 0, 0);
    const trim = {
      trimmed: true,
      spriteSourceSize: { x: 1, y: 4, w: 6, h: 4 },
      sourceSize: { w: 12, h: 10 },
    };
    const frames = {
      trimmed: { ...trim, frame: { x: 2, y: 2, w: 6, h: 4 } },
      padded: { ...trim, frame: { x: 0, y: 0, w: 10, h: 8 } },
      rotated: { ...trim, frame: { x: 16, y: 1, w: 6, h: 4 }, rotated: true },
    };
    const sheet = await loadSpriteSheet({ frames, meta: { image: "a.png" } }, { images: { "a.png": atlas } });
    const { show } = viewer();
    for (const fields of [{}, { flipX: true, scale: 2 }, { flipY: true, rotation: Math.PI / 2, scaleX: 3 }]) {
      const expected = show(new Sprite({ image: whole, ...fields }), 0);
      for (const frame of sheet.frames)
        expect(show(new Sprite({ sheet, frame, ...fields }), 0).differences(expected)).toBe(0);
    }
  });

  test("each frame's pivot is the anchor, until the game gives its own", async () => {
    const { show } = viewer();
    const corners = (sprite) => {
      sprite.play("hero");
      return [0, 100, 200].map((time) => Object.values(show(sprite, time).box()).slice(0, 2));
    };
    const pivots = [{ pivot: { x: 0, y: 0.5 } }, { anchor: { x: 1, y: 0 } }, {}];
    const frames = pivots.map((pivot, index) => frameAt(index, { filename: `hero${index}`, ...pivot }));
    const sheet = await load({ frames, meta: { image: "strip.png" } });
    expect(corners(new Sprite({ sheet })).join(" ")).toBe("24,22 20,24 22,20");
    expect(corners(new Sprite({ sheet, anchorY: 1 })).join(" ")).toBe("24,20 20,20 22,20");
    const keys = [{ frame: 1, bounds: { x: 1, y: 2, w: 2, h: 2 }, pivot: { x: 2, y: -1 } }];
    const sliced = await load(
      sheetOf(NAMES, {
        slices: [
          { name: "hit", keys: [] },
          { name: "feet", keys },
        ],
      }),
    );
    expect(corners(new Sprite({ sheet: sliced })).join(" ")).toBe("22,20 21,23 21,23");
  });
});

test("a fault in a sheet is an error that names the file and the place", async () => {
  const tagged = (tag, names = NAMES) =>
    sheetOf(names, { frameTags: [{ name: "walk", from: 0, to: 1, ...tag }] });
  for (const [json, message] of [
    [{ layers: [] }, /^art\/hero.json: This has no "frames"/],
    [sheetOf([]), /has no frames/],
    [{ frames: hashOf(NAMES) }, /meta.image: "image" is missing/],
    [sheetOf([...NAMES, "fifth"]), /frames.fifth.frame: .*outside its image of 16x4/],
    [{ ...sheetOf([]), frames: { a: frameAt(0, { duration: -1 }) } }, /frames.a.duration: .*more than 0/],
    [{ ...sheetOf(NAMES), animations: { walk: ["x"] } }, /animations.walk\[0\]: .*no frame "x"/],
    [tagged({ to: 4 }), /meta.frameTags\[0\]: .*ends at frame 4/],
    [tagged({ from: 2 }), /frameTags\[0\].to: .*at least 2/],
    [tagged({}, ["a 0.aseprite", "a 1.aseprite", "b 0.aseprite"]), /several files or layers/],
  ])
    await expect(load(json)).rejects.toThrow(message);
  await expect(load(sheetOf(NAMES), {}, { limits: { imageSide: 8 } })).rejects.toMatchObject({
    code: "limit",
  });
  await expect(load(undefined)).rejects.toThrow(/art\/hero.json: Can't read the sprite sheet/);

  const warnings = [];
  await load(
    sheetOf(NAMES, { image: "gone.png" }),
    {},
    { onWarning: ({ message }) => warnings.push(message) },
  );
  expect(warnings).toEqual([expect.stringMatching(/meta.image: Can't read the image "gone.png"/)]);
});

test("an unknown name is an error that lists the known ones", async () => {
  const loading = load(sheetOf(["walk1", "walk2", "idle"]));
  expect(() => new Sprite({ sheet: loading })).toThrow(/is an await missing/);
  const sprite = new Sprite({ sheet: await loading });
  expect(() => sprite.play("run")).toThrow('art/hero.json has no animation "run". It has: "walk", "idle".');
  expect(() => sprite.show({ frame: "walk" })).toThrow(/no frame "walk". It has: "walk1", "walk2", "idle"/);
  expect(() => sprite.play({ tiles: [0, 1], fps: 8 })).toThrow('by name: play("walk")');
  expect(() => sprite.play("walk", { fps: 0 })).toThrow(/fps must be above 0/);
  sprite.show({ image: blocks([[RED]]) });
  expect(() => sprite.play("walk")).toThrow(/shows a { sheet }/);
});
