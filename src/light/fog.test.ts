import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { cellToGround, generateWorld, groundToCell, ObjectLayer, TileMap, TilewrightError } from "tilewright";
import { createCollision, findVisible, GridWalker } from "tilewright/collision";
import { Fog } from "tilewright/light";
import { expect, test } from "vitest";
import { ROOT } from "../../test/support/command.ts";
import { runs } from "../../test/support/length.ts";
import { applyFill, buildLevel, fills, level, levelPlans } from "../../test/support/level.ts";
import { cut, worldOf } from "../../test/support/world.ts";
import { sightOf } from "../collision/sight/sight.ts";

const int = (min, max) => fc.integer({ min, max });
const line = (fog, width = 7) => Array.from({ length: width }, (_, col) => fog.stateAt(col, 0)[0]).join("");
const endless = () => new Fog(createCollision(new TileMap({ tileWidth: 16 })));
const fnv = (text) =>
  Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261);
const signed = (body) => `fog1:${body}.${fnv(body).toString(16).padStart(8, "0")}`;
const STORED = readFileSync(`${ROOT}test/fixtures/explored.v1.fog`, "utf8");

test("fog follows a walker, a door and its list of viewers", () => {
  const map = level(["....#.."]);
  const collision = createCollision(map);
  const hero = new GridWalker(collision, { col: 0, row: 0 });
  const viewers = [hero];
  const fog = new Fog(collision, { viewers, radius: 2 });
  expect(line(fog)).toBe("vvvuuuu");
  hero.walkTo({ col: 3, row: 0 });
  hero.update(5000);
  expect(line(fog)).toBe("rvvvvuu");
  map.tileLayer("Main").set(4, 0, 0);
  expect(line(fog)).toBe("rvvvvvu");
  fog.radius = 1;
  expect(line(fog)).toBe("rrvvvru");
  viewers[0] = { x: 56, y: 8, sight: { radius: 9, angle: 1 } };
  expect(line(fog)).toBe("rrrvvvv");
  viewers[0].sight.direction = Math.PI;
  expect([line(fog), fog.isVisible(6, 0), fog.isSeen(6, 0), fog.isSeen(2 ** 32, 0)]).toEqual([
    "vvvvrrr",
    false,
    true,
    false,
  ]);
  fog.forget();
  expect(line(fog)).toBe("vvvvuuu");
  fog.viewers = [];
  fog.reveal({ col: 6, row: -1e9, width: 1e9, height: 2e9 });
  expect(line(fog, 8)).toBe("rrrruuru");
  fog.reveal();
  expect([line(fog, 8), fog.save()]).toEqual(["rrrrrrru", "fog1:all"]);
});

test("after any moves and edits it holds what findVisible found, and its revision changes just when a cell does", () => {
  const step = fc.oneof(
    fc.record({ viewer: int(0, 1), x: int(-90, 90), y: int(-90, 90), z: fc.constantFrom(undefined, 0, 40) }),
    fc.record({ nudge: int(-6, 6) }),
    fc.record({ fill: fills("# ") }),
    fc.record({
      region: fc.record({ col: int(-9, 5), row: int(-9, 5), width: int(0, 4), height: int(0, 4) }),
    }),
    fc.constantFrom({ forget: true }, { restore: true }, { leave: true }),
  );
  const cells = Array.from({ length: 56 * 56 }, (_, index) => [
    (index % 56) - 28,
    Math.floor(index / 56) - 28,
  ]);
  fc.assert(
    fc.property(levelPlans(), fc.array(step, { maxLength: 10, size: "max" }), (plan, steps) => {
      const map = buildLevel(plan);
      const fog = new Fog(createCollision(map), { viewers: [{ x: 0, y: 0 }], radius: 3 });
      const seen = new Set();
      let last = { revision: 0, states: "0".repeat(cells.length) };
      for (const { viewer, nudge, fill, region, forget, restore, leave, ...place } of [{}, ...steps]) {
        if (viewer !== undefined) fog.viewers[Math.min(viewer, fog.viewers.length)] = place;
        if (nudge && fog.viewers[0]) fog.viewers[0].x += nudge;
        if (leave) fog.viewers.shift();
        if (fill) applyFill(map, fill);
        if (region) fog.reveal(region);
        if (restore) fog.restore(fog.save());
        if (forget) fog.forget();
        if (forget) seen.clear();
        fog.update();
        const sights = fog.viewers.map((each) => {
          const [fresh, cell] = [createCollision(map), groundToCell(map, each.x, each.y)];
          if (sightOf(fresh.solids).piecesIn(cell.col, cell.row, -1).length === 0)
            return findVisible(fresh, { ...cell, z: each.z }, 3);
          // It may be cut off from the centre of its cell.
          const alone = new Fog(fresh, { viewers: [each], radius: 3 });
          return { has: (col, row) => alone.isVisible(col, row) };
        });
        const expected = cells.map(([col, row], index) => {
          const isVisible = sights.some((each) => each.has(col, row));
          const [across, down] = [col - region?.col, row - region?.row];
          if (isVisible || (across >= 0 && down >= 0 && across < region.width && down < region.height))
            seen.add(index);
          return Number(isVisible) + Number(seen.has(index));
        });
        const states = cells.map(([col, row]) => fog.levelAt(col, row)).join("");
        expect(states).toBe(expected.join(""));
        expect(fog.revision !== last.revision).toBe(states !== last.states);
        last = { revision: fog.revision, states };
      }
    }),
    { numRuns: runs(200) },
  );
});

test("revealing all of a map that has all been seen changes nothing", () => {
  const fog = new Fog(createCollision(level([".".repeat(40)])));
  fog.reveal({ col: 0, row: 0, width: 40, height: 1 });
  const [text, { revision }] = [fog.save(), fog];
  fog.reveal();
  fog.restore(text);
  expect(fog.revision).toBe(revision);
  fog.forget();
  fog.reveal();
  expect(fog.revision).toBe(revision + 2);
});

test("a world's cells are seen as they load, and are remembered in another fog before they do", async () => {
  const parts = cut(level([".....#."]), [2], []);
  const world = await worldOf(parts, { loaded: false });
  const fog = new Fog(createCollision(world), { viewers: [cellToGround(world.grid, 0, 0)] });
  expect(line(fog)).toBe("uuuuuuu");
  await world.loadAll();
  expect(line(fog)).toBe("vvvvvvu");
  const later = new Fog(createCollision(await worldOf(parts, { loaded: false })));
  later.restore(fog.save());
  expect(line(later)).toBe("rrrrrru");
});

test.each(["orthogonal", "isometric", "staggered"])(
  "on a %s grid, nothing is remembered through a map that has yet to load",
  async (orientation) => {
    const whole = level(
      Array.from({ length: 8 }, (_, row) => (row < 4 ? "....####...." : "............")),
      { orientation },
    );
    const seenAfter = async (order) => {
      const world = await worldOf(cut(whole, [4, 8], [4]), { loaded: false });
      const fog = new Fog(createCollision(world), { viewers: [cellToGround(world.grid, 2, 2)], radius: 14 });
      for (const batch of order) {
        for (const index of batch) await world.load(`map ${index}`);
        fog.update();
      }
      return fog.save();
    };
    const atOnce = await seenAfter([[0, 1, 2, 3, 4, 5]]);
    expect(await seenAfter([[0], [2], [3], [4], [5], [1]])).toBe(atOnce);
    expect(await seenAfter([[5], [4], [3], [2], [1], [0]])).toBe(atOnce);
  },
);

test("a generated piece that has yet to come hides what is behind it, and no more", async () => {
  const world = generateWorld({ tileWidth: 16, tilesets: [], pieceWidth: 2, pieceHeight: 2, generate() {} });
  const fog = new Fog(createCollision(world), { viewers: [{ x: 8, y: 8 }] });
  for (const name of ["0,0", "2,0"]) await world.load(name);
  expect(line(fog)).toBe("vvuuuuu");
  await world.load("1,0");
  expect(line(fog)).toBe("vvvvvvu");
});

test("a stored fog opens, and is written the same", () => {
  const fog = endless();
  fog.restore(STORED);
  for (let row = -25; row <= 25; row++)
    for (let col = -25; col <= 25; col++) expect(fog.isSeen(col, row)).toBe(col * col + row * row <= 400);
  const far = [
    [500_000_000, -70],
    [500_000_039, -68],
    [500_000_040, -68],
  ];
  expect(far.map((cell) => fog.stateAt(...cell))).toEqual(["remembered", "remembered", "unseen"]);
  expect(fog.save()).toBe(STORED.trim());
});

test("a reader that follows the specification in the docs reads the stored fog", () => {
  const body = STORED.slice(5).split(".")[0];
  const bytes = [...Buffer.from(body, "base64")];
  expect(signed(body)).toBe(STORED.trim());
  const shifted = (number, byte) => (number * 256 + byte) % 2 ** 32;
  let [low, high, value] = [0, 2 ** 32 - 1, bytes.splice(0, 4).reduce(shifted)];
  const counts = Array.from({ length: 352 }, () => [0, 0]);
  const bit = (context) => {
    const [zeros, ones] = counts[context];
    const odds = Math.min(4080, Math.max(16, Math.floor((2048 * (2 * ones + 1)) / (zeros + ones + 1))));
    const middle = low + Math.floor(((high - low) * odds) / 4096);
    const read = Number(value <= middle);
    [low, high] = read ? [low, middle] : [middle + 1, high];
    counts[context][read]++;
    while (low >>> 24 === high >>> 24)
      [low, high, value] = [shifted(low, 0), shifted(high, 255), shifted(value, bytes.shift())];
    return read;
  };
  const number = (first) =>
    Array.from({ length: 32 }, (_, at) => bit(first + 31 - at)).reduce((all, each) => (all << 1) | each);
  const around = [
    [-2, 0],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [0, -2],
  ];
  const fog = endless();
  for (let left = number(256), x = 0, y = 0; left > 0; left--) {
    [x, y] = [x + number(288), y + number(320)];
    const cells = Array.from({ length: 32 }, () => []);
    for (let at = 0; at < 1024; at++) {
      const [col, row] = [at % 32, at >> 5];
      const sum = around.reduce(
        (all, [across, down], index) => all + (cells[row + down]?.[col + across] ?? 0) * 2 ** index,
        0,
      );
      cells[row][col] = bit(sum + (col ? 0 : 64) + (row ? 0 : 128));
      if (cells[row][col]) fog.reveal({ col: 32 * x + col, row: 32 * y + row, width: 1, height: 1 });
    }
  }
  expect([bytes, value, fog.save()]).toEqual([[], low, STORED.trim()]);
});

test("a save that is cut short or has a letter changed is refused, and changes nothing", () => {
  const fog = endless();
  fog.reveal({ col: 1, row: 2, width: 3, height: 4 });
  const [before, { revision }] = [fog.save(), fog];
  const accepted = [];
  const attempt = (damaged) => {
    try {
      fog.restore(damaged);
      accepted.push(damaged);
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
    }
  };
  for (const text of [STORED.trim(), before, "fog1:all"]) {
    for (let at = 0; at < text.length; at++) {
      attempt(text.slice(0, at));
      for (const letter of ["", ..."ABZafz09+/=. é".split("")])
        if (letter !== text[at]) attempt(text.slice(0, at) + letter + text.slice(at + 1));
    }
  }
  expect(accepted).toEqual([]);
  expect([fog.save(), fog.revision]).toEqual([before, revision]);
});

test("a bad viewer does not hide the moves of the others", () => {
  const fog = new Fog(createCollision(level(["......."])), { viewers: [{ x: 8, y: 8 }], radius: 1 });
  fog.update();
  fog.viewers[0].x = 104;
  fog.viewers.push({ x: NaN, y: 0 });
  expect(() => fog.update()).toThrow("A viewer's x must be a finite number, not NaN.");
  fog.viewers.pop();
  expect(line(fog)).toBe("rruuuvv");
});

test("a bad viewer does not stop a save", () => {
  const fog = new Fog(createCollision(level(["......."])), { viewers: [{ x: 8, y: 8 }], radius: 1 });
  const text = fog.save();
  fog.viewers[0].x = NaN;
  expect(fog.save()).toBe(text);
  expect(() => fog.update()).toThrow("A viewer's x");
});

test("a viewer can go to its saved place before a restore or after it", () => {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const hero = { x: 8, y: 8 };
    const fog = new Fog(createCollision(level(["......."])), { viewers: new Set([hero]), radius: 1 });
    const text = fog.save();
    hero.x = 104;
    expect(line(fog)).toBe("rruuuvv");
    for (const step of order) [() => fog.restore(text), () => (hero.x = 8)][step]();
    expect(line(fog)).toBe("vvuuuuu");
    fog.viewers.clear();
    expect(line(fog)).toBe("rruuuuu");
  }
});

test("reveal takes a cell, a list and what findVisible found", () => {
  const fog = new Fog(createCollision(level(["......."])));
  fog.reveal({ col: 0, row: 0 });
  fog.reveal([{ col: 2, row: 0 }]);
  fog.reveal(findVisible(fog.collision, { col: 6, row: 0 }, 1));
  expect(() =>
    fog.reveal([
      { col: 1, row: 0 },
      { col: 0.5, row: 0 },
    ]),
  ).toThrow("whole");
  expect(line(fog)).toBe("ruruurr");
});

test("a viewer deep in a wall, where its tiles meet, looks from the centre of its cell", () => {
  const fog = new Fog(createCollision(level(["..##...", "..##..."])), { viewers: [{ x: 48, y: 16 }] });
  expect([fog.isVisible(6, 1), fog.isVisible(0, 1)]).toEqual([true, false]);
});

test.each([96, 100, 102, 103, 104, 108, 110])("a viewer beside a thin wall at %d sees its own side", (x) => {
  const map = level(Array(5).fill(".".repeat(12)));
  map
    .addLayer(new ObjectLayer("Walls"))
    .addObject({ x, y: -8, width: 2, height: 96, properties: { solid: true } });
  const hero = { x: 0, y: 40 };
  const fog = new Fog(createCollision(map), { viewers: [hero] });
  for (const at of [x - 3, x + 2.5, x, x + 2, x - 0.5]) {
    hero.x = at;
    fog.forget();
    expect([at, fog.isSeen(4, 2), fog.isSeen(8, 2)]).toEqual([at, at <= x, at > x]);
    for (hero.y = 1; hero.y < 80; hero.y += 7) expect(fog.isSeen(at > x ? 4 : 8, 2)).toBe(false);
    hero.y = 40;
  }
});

test.each([
  ["radius must be a number of cells", (fog) => (fog.radius = NaN)],
  [
    "A viewer's sight.radius must be",
    (fog) => fog.viewers.push({ x: 0, y: 0, sight: { radius: -1 } }) && fog.update(),
  ],
  [
    "angle must be in radians",
    (fog) => fog.viewers.push({ x: 0, y: 0, sight: { angle: 60 } }) && fog.update(),
  ],
  ["viewers must be a list", (fog) => new Fog(fog.collision, { viewers: { x: 0, y: 0 } })],
  ["use groundToCell()", (fog) => fog.isVisible(0.5, 0)],
  ["A cell has a whole col and row", (fog) => fog.reveal({ x: 0, y: 0 })],
  ["can keep 65536 squares", (fog) => fog.reveal({ col: 0, row: 0, width: 1e8, height: 1e8 })],
  ["the text that save() gave, not null", (fog) => fog.restore(null)],
  ["version 2 of the format", (fog) => fog.restore("fog2:AAAA")],
  ["it claims 4294967295 squares", (fog) => fog.restore(signed("A".repeat(400)))],
])("a wrong call says: %s", (message, call) => {
  expect(() => call(endless())).toThrow(message);
});
