import * as fc from "fast-check";
import { encodeMap, loadMap, ObjectLayer, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { drawStamp, EditHistory, Stamp } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { csvLayer, load, png, readerOf, tmx } from "../../test/support/files.ts";
import { runs } from "../../test/support/length.ts";

const image = (rows) => ({ width: 32, height: 16 * rows, pixels: undefined, source: `${rows}.png` });
const sheet = (name, rows = 2) => new Tileset({ name, image: image(rows), tileWidth: 16 });
const firstgids = (map) => map.tilesets.map(({ firstgid }) => firstgid);

function nameOf(map, gid) {
  const tile = map.resolve(gid);
  return gid && `${tile?.tileset.name} ${tile?.id}${gid >>> 28 ? " flipped" : ""}`;
}

/** What each cell and tile object shows. */
function pictures(map) {
  return map
    .allLayers()
    .flatMap((layer) => (layer.type === "tile" ? [...layer.read()] : layer.objects.map(({ gid }) => gid)))
    .map((gid) => nameOf(map, gid));
}

function mapWith(tilesets) {
  const map = new TileMap({ width: 3, height: 1, tileWidth: 16, tilesets });
  const ground = map.addLayer(new TileLayer("Ground"));
  ground.set(0, 0, map.gid(3, "grass"));
  ground.set(1, 0, withFlips(map.gid(0, "lava"), { horizontal: true }));
  const things = map.addLayer(new ObjectLayer("Things"));
  return { map, ground, things, rock: things.addObject({ gid: map.gid(1, "lava") }) };
}
const SHOWN = ["grass 3", "lava 0 flipped", 0, "lava 1"];

describe("a tileset that grows", () => {
  test("moves the later ones of every map that uses it, and leaves marks alone", () => {
    const [grass, lava] = [sheet("grass"), sheet("lava")];
    const [one, other] = [mapWith([grass, lava]), mapWith([sheet("sand"), grass, lava])];
    const marks = one.map.addLayer(new TileLayer("Collision", { marks: true }));
    marks.set(0, 0, 5);
    grass.setImage(image(3));
    expect([firstgids(one.map), firstgids(other.map), marks.get(0, 0)]).toEqual([[1, 7], [1, 5, 11], 5]);
    one.map.removeLayer(marks);
    expect([pictures(one.map), pictures(other.map)]).toEqual([SHOWN, SHOWN]);
    expect(nameOf(one.map, one.map.gid(5, "grass"))).toBe("grass 5");
  });

  test("a tile at a time renumbers the map only now and then", async () => {
    const props = new Tileset({ name: "props" });
    const { map } = mapWith([props, sheet("grass"), sheet("lava")]);
    const numberings = new Set();
    for (let count = 0; count < 1000; count++) {
      expect(nameOf(map, map.gid(props.addTile(image(1)).id, props))).toBe(`props ${count}`);
      numberings.add(map.tilesets);
    }
    expect(pictures(map)).toEqual(SHOWN);
    expect(numberings.size).toBeLessThan(15);
  });

  test("is heard of, with the cells that it renumbers", async () => {
    const { map } = mapWith([sheet("grass"), sheet("lava")]);
    const heard = new Promise((resolve) => map.onChange(resolve));
    map.tilesets[0].tileset.setImage(image(3));
    expect((await heard).map(({ type, field }) => `${type} ${field ?? ""}`.trim())).toEqual([
      "tileset image",
      "tileset firstgid",
      "cells",
      "object gid",
    ]);
  });

  test("leaves right a stamp, and a layer or object that was out of the map meanwhile", () => {
    const { map, ground, things, rock } = mapWith([sheet("grass"), sheet("lava")]);
    const stamp = Stamp.copy(ground, { col: 1, row: 0, width: 1, height: 1 });
    map.removeLayer(ground);
    things.removeObject(rock);
    map.tilesets[0].tileset.setImage(image(3));
    map.addLayer(ground, 0);
    things.addObject(rock);
    drawStamp(ground, { col: 2, row: 0 }, stamp);
    expect(pictures(map)).toEqual(SHOWN.with(2, "lava 0 flipped"));
  });

  test("beyond what gids can count is refused, and nothing changes", () => {
    const props = new Tileset({ name: "props" });
    const { map } = mapWith([props, sheet("grass"), sheet("lava")]);
    expect(() => props.addTile(image(1), { id: 2 ** 28 - 3 })).toThrow("beyond 2^28");
    expect([props.tileCount, firstgids(map), pictures(map)]).toEqual([0, [1, 2, 6], SHOWN]);
  });
});

test("a tileset that is added where there is no room for it takes no tile of another", () => {
  const { map } = mapWith([sheet("grass"), sheet("lava")]);
  expect(map.addTileset(sheet("sand"), 3)).toBe(5);
  expect([firstgids(map), pictures(map)]).toEqual([[1, 5, 9], SHOWN]);

  map.removeTileset(map.tilesets[0].tileset);
  expect(map.addTileset(sheet("snow", 4), 1)).toBe(1);
  expect([firstgids(map), pictures(map)]).toEqual([[1, 9, 13], SHOWN.with(0, "snow 3")]);
});

describe("undo", () => {
  test("of the step in which a tileset grew brings back the very gids", () => {
    const { map, ground } = mapWith([sheet("grass"), sheet("lava")]);
    const history = new EditHistory(map);
    const before = ground.read();
    history.transact("Grow", () => {
      ground.set(0, 0, map.gid(2, "lava"));
      map.tilesets[0].tileset.setImage(image(3));
      ground.set(2, 0, map.gid(4, "grass"));
    });
    history.undo();
    expect([firstgids(map), ground.read(), pictures(map)]).toEqual([[1, 5], before, SHOWN]);
    history.redo();
    expect(pictures(map)).toEqual(["lava 2", "lava 0 flipped", "grass 4", "lava 1"]);
  });

  test("keeps what was painted untracked with tiles that its step never knew", () => {
    const { map, ground, things } = mapWith([sheet("grass"), sheet("lava")]);
    const history = new EditHistory(map);
    history.transact("Erase", () => ground.set(1, 0, 0));
    history.untracked(() => {
      map.tilesets[0].tileset.setImage(image(3));
      ground.set(2, 0, map.gid(4, "grass"));
      things.addObject({ gid: map.addTileset(sheet("sand")) });
    });
    history.undo();
    expect([pictures(map), history.undoLabel]).toEqual([[...SHOWN.with(2, "grass 4"), "sand 0"], undefined]);
  });

  test("and redo show the tiles that were there, however tilesets have grown", () => {
    const pick = (list, n) => list[n % list.length];
    const anyGid = (map, a, b) => {
      const { tileset } = pick(map.tilesets, a);
      return map.gid(tileset.tileCount - 1 - (b % tileset.tileCount), tileset);
    };
    const grow = (tileset) =>
      tileset.image ? tileset.setImage(image(tileset.tileCount / 2 + 1)) : tileset.addTile(image(1));
    const EDITS = [
      ({ map, ground }, a, b) => ground.map && ground.set(b % 3, 0, anyGid(map, a, b >> 2)),
      ({ map, things }, a, b) => things.addObject({ gid: anyGid(map, a, b) }),
      ({ map, rock }, a, b) => rock.layer && (rock.gid = anyGid(map, a, b)),
      ({ things }, a) => things.objects.length > 0 && things.removeObject(pick(things.objects, a)),
      ({ map, ground }) => ground.map && map.removeLayer(ground),
      ({ map }, a) => map.addTileset(sheet(`added ${a}`)),
      ({ map }) => grow(map.tilesets[1].tileset),
    ];
    const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(20), fc.nat(20));
    const action = fc.tuple(
      fc.constantFrom("step", "step", "cancel", "undo", "undo", "redo", "untracked", "elsewhere"),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
    );
    fc.assert(
      fc.property(fc.array(action, { maxLength: 25, size: "max" }), (actions) => {
        const props = new Tileset({ name: "props" });
        props.addTile(image(1));
        const [grass, lava] = [sheet("grass"), sheet("lava")];
        const [ours, other] = [mapWith([grass, props, lava]), mapWith([props, grass, lava])];
        const [history, otherHistory] = [new EditHistory(ours.map), new EditHistory(other.map)];
        const seen = new Map([[history.state, pictures(ours.map)]]);
        for (const [kind, edits] of actions) {
          if (kind === "undo" || kind === "redo") history[kind]();
          else if (kind === "untracked") history.untracked(() => grow(grass));
          else if (kind === "elsewhere") otherHistory.transact("Grow", () => grow(grass));
          else {
            const transaction = history.begin("Edit");
            for (const [index, a, b] of edits) {
              EDITS[index](ours, a, b);
              if (a === 0) history.untracked(() => grow(grass));
            }
            transaction[kind === "step" ? "commit" : "cancel"]();
          }
          if (!seen.has(history.state)) seen.set(history.state, pictures(ours.map));
          expect([pictures(ours.map), pictures(other.map)]).toEqual([seen.get(history.state), SHOWN]);
          for (const { map } of [ours, other])
            for (const { tileset } of map.tilesets)
              expect(map.resolve(map.gid(tileset.tileCount - 1, tileset)).tileset).toBe(tileset);
        }
      }),
      { numRuns: runs(200) },
    );
  });
});

describe("a file whose ranges overlap", () => {
  const tileset = (name, firstgid) =>
    `<tileset firstgid="${firstgid}" name="${name}" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="${name}.png" width="64" height="64"/></tileset>`;
  const objects = '<objectgroup name="Things"><object id="1" gid="18" x="0" y="16"/></objectgroup>';
  const files = {
    "map.tmx": tmx(tileset("grass", 1) + tileset("lava", 17) + csvLayer("16,2147483665,0,0") + objects),
    "grass.png": png(64, 80),
    "lava.png": png(64, 64),
  };

  test.each(["tmx", "tmj", "twmap"])(
    "shows what Tiled shows, and is mended by a save as %s",
    async (format) => {
      const { map, warnings } = await load(files);
      expect(warnings.map(({ code, reason }) => [code, reason])).toEqual([
        [
          "overlap",
          expect.stringContaining('"grass" run into those of "lava", which now starts at 21, not 17'),
        ],
      ]);
      map.tileLayer("Ground").set(0, 1, map.gid(17, "grass"));
      const read = readerOf(files);
      const back = await loadMap(await encodeMap(map, { format, read }), {
        read,
        onWarning: ({ message }) => expect.fail(message),
      });
      expect(pictures(back)).toEqual(["grass 15", "lava 0 flipped", "grass 17", 0, "lava 1"]);
    },
  );

  test("is read rightly from a .twmap whose sheet has grown since", async () => {
    const { map } = await load({ ...files, "grass.png": png(64, 64) });
    const back = await load({ "map.twmap": await encodeMap(map), ...files });
    expect([firstgids(back.map), pictures(back.map)]).toEqual([[1, 21], pictures(map)]);
  });
});
