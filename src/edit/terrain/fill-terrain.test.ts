import { cellToGround, generateWorld, TileLayer, TileMap } from "tilewright";
import { fillTerrain, paintTerrain, terrainAt } from "tilewright/edit";
import { expect, test } from "vitest";
import { ground, isBlob, SPOTS } from "../../../test/support/terrain.ts";
import { axesOf } from "../paint/axes.ts";
import { sharersOf } from "./spots.ts";

const speckle = (colors) => (col, row) =>
  colors[
    (Math.imul(Math.imul(col, 374761393) ^ Math.imul(row, 668265263), 1274126177) >>> 20) % colors.length
  ];
/** A and C have no tile together. */
const isChain = (marks) => !(marks.includes(1) && marks.includes(3));
const SETS = {
  corner: [
    ["corner", [1, 2]],
    ["A", "B"],
  ],
  chain: [
    ["corner", [1, 2, 3], isChain],
    ["A", "C", "C", "B"],
  ],
  edge: [
    ["edge", [0, 1]],
    ["A", "A", null],
  ],
  blob: [
    ["mixed", [0, 1], isBlob],
    ["A", "A", "A", null],
  ],
};
const GRIDS = [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "staggered", staggerIndex: "even" },
  { orientation: "hexagonal", staggerAxis: "x", hexSideLength: 8 },
];
const AREA = { col: -8, row: -8, width: 16, height: 16 };
const CELLS = Array.from({ length: 256 }, (_, at) => ({ col: (at & 15) - 8, row: (at >> 4) - 8 }));

/** The same land as 16 pieces, and as one map. */
async function land(kind, grid, seed = 7) {
  const [set, colors] = SETS[kind];
  const tilesets = [ground(...set).layer.map.tilesets[0].tileset];
  const fill = (layer, within?) => fillTerrain(layer, "Land", speckle(colors), { seed, within });
  const world = generateWorld({
    ...grid,
    tilesets,
    pieceWidth: 4,
    layers: ["Ground"],
    generate: ({ map }) => fill(map.tileLayer("Ground")),
  });
  for (const x of [1, -2, 0, -1]) for (const y of [0, -2, 1, -1]) await world.load(`${x},${y}`);
  const whole = new TileMap({ ...grid, tilesets }).addLayer(new TileLayer("Ground"));
  fill(whole, AREA);
  const read = () =>
    Uint32Array.from(CELLS, (cell) => {
      const { map, col, row } = world.findCell(cell);
      return map.tileLayer("Ground").get(col, row);
    });
  return { world, whole, read, set: tilesets[0].wangSets[0] };
}

test.for(Object.keys(SETS).flatMap((kind) => GRIDS.map((grid) => ({ kind, ...grid }))))(
  "a $kind set joins across the pieces of a grid that is $orientation",
  async ({ kind, ...grid }) => {
    const { whole, read, set, world } = await land(kind, grid);
    expect(read()).toEqual(whole.read(AREA));
    const axes = axesOf(whole.map);
    const markAt = ({ col, row }, spot) => set.tiles.get(whole.get(col, row) - 1)?.[spot] ?? 0;
    const seams = CELLS.flatMap((cell) =>
      SPOTS[set.type].flatMap((spot) =>
        sharersOf(axes.toAxial(cell), spot).filter(([at, own]) => {
          const other = axes.toCell(...at);
          return (
            Math.min(other.col, other.row) >= -8 &&
            Math.max(other.col, other.row) < 8 &&
            markAt(other, own) !== markAt(cell, spot)
          );
        }),
      ),
    );
    expect(seams).toEqual([]);
    expect(new Set(read()).size).toBeGreaterThan(10);

    const stroke = [{ col: -1, row: -1 }, { col: 0, row: 1 }, cellToGround(world.grid, -1, 2)];
    const brush = { set: "Land", color: "A" };
    const layer = { world, layer: "Ground" };
    expect(paintTerrain(layer, stroke, brush)).toEqual(paintTerrain(whole, stroke, brush));
    expect(read()).toEqual(whole.read(AREA));
    expect(CELLS.map((cell) => terrainAt(layer, cell))).toEqual(CELLS.map((cell) => terrainAt(whole, cell)));
    expect(terrainAt(layer, stroke[0]).name).toBe("A");
  },
);

test("the seed chooses among variants, and changes no terrain", async () => {
  const [one, other] = [await land("corner", {}, 1), await land("corner", {}, 2)];
  expect(one.read()).not.toEqual(other.read());
  for (const { world } of [one, other])
    expect(
      CELLS.map(
        ({ col, row }) => terrainAt({ world, layer: "Ground" }, { x: 16 * col + 2, y: 16 * row + 2 }).name,
      ),
    ).toEqual(CELLS.map(({ col, row }) => speckle(["A", "B"])(col, row)));
});

test("paint that would reach a piece that is not loaded changes nothing", async () => {
  const { world, read } = await land("corner", {});
  const before = read();
  const edge = CELLS.filter(({ col }) => col === 7);
  expect(() => paintTerrain({ world, layer: "Ground" }, edge, { set: "Land", color: "B" })).toThrow(
    "not loaded",
  );
  expect([read(), terrainAt({ world, layer: "Ground" }, { col: 99, row: 0 })]).toEqual([before, undefined]);
});

test("mistakes are named", async () => {
  const { world, whole } = await land("corner", {});
  expect(() => fillTerrain(whole, "Land", () => "A")).toThrow("no bounds");
  expect(() => fillTerrain(whole, "Land", () => "Lava", { within: AREA })).toThrow('no colour "Lava"');
  expect(() => terrainAt({ world, layer: "Sky" }, { col: 0, row: 0 })).toThrow('named "Sky"');
});
