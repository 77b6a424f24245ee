import { FOV } from "rot-js";
import { createCollision, findVisible } from "tilewright/collision";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { cave, mapOf, time } from "./maps.ts";

const SIDE = 256;
const RADIUS = 20;
const VIEWERS = 2000;
const TURNS = 5;

/** Marks in `seen` what is seen from a cell, as a game does. */
type Look = (col: number, row: number) => void;

/** Viewers keep this far from the edge, so that rot.js's callbacks need check no bounds. */
const MARGIN = RADIUS + 2;

// Both maps share these, so that every engine's callbacks stay the same functions, which the compiler can take in.
const cells = new Uint8Array(SIDE * SIDE);
const seen = new Uint8Array(SIDE * SIDE);
const passes = (col: number, row: number): boolean => cells[row * SIDE + col] === 0;
const mark = (col: number, row: number): void => void (seen[row * SIDE + col] = 1);

function createContenders(): Record<string, Look> {
  const collision = createCollision(mapOf(cells));
  const recursive = new FOV.RecursiveShadowcasting(passes);
  return {
    "for…of"(fromCol, fromRow) {
      for (const { col, row } of findVisible(collision, { col: fromCol, row: fromRow }, RADIUS))
        seen[row * SIDE + col] = 1;
    },
    forEach: (col, row) => findVisible(collision, { col, row }, RADIUS).forEach(mark),
    // Its two other shadowcasters are slower. It sees cells that are nearer than its radius plus 1.
    "rot.js": (col, row) => recursive.compute(col, row, RADIUS - 1, mark),
  };
}

/** Field of view beside rot.js's fastest shadowcaster, from cells all over a map, with each seen cell marked in an array. */
export const sight: Suite = async ({ rounds }) => {
  const faults: string[] = [];
  const rows = Object.entries({ "an open field": cells.slice(), "a cave": cave(SIDE) }).flatMap(
    ([name, walls]) => {
      cells.set(walls);
      const random = seeded(11);
      const inside = (): number => MARGIN + Math.floor(random() * (SIDE - 2 * MARGIN));
      const viewers: { col: number; row: number }[] = [];
      while (viewers.length < VIEWERS) {
        const [col, row] = [inside(), inside()];
        if (cells[row * SIDE + col] === 0) viewers.push({ col, row });
      }
      const contenders = createContenders();
      const looks = Object.values(contenders);
      const times = looks.map((): number[] => []);
      for (let round = -2; round < TURNS * rounds; round++) {
        looks.forEach((look, index) => {
          const took = time(() => viewers.forEach(({ col, row }) => look(col, row)));
          if (round >= 0) times[index]!.push((took / VIEWERS) * 1000);
        });
      }
      const [ourCells, , theirCells] = looks.map((look) => {
        let count = 0;
        for (const { col, row } of viewers.slice(0, 200)) {
          seen.fill(0);
          look(col, row);
          count += seen.reduce((sum, each) => sum + each, 0);
        }
        return Math.round(count / 200);
      }) as [number, number, number];
      // rot.js counts a cell of which any part is seen, and so sees a little more than what is symmetric.
      if (ourCells < 0.8 * theirCells || ourCells > 1.05 * theirCells)
        faults.push(`In ${name} we see ${ourCells} cells, and rot.js ${theirCells}.`);
      const theirs = spreadOf(times[2]!);
      return Object.keys(contenders)
        .slice(0, 2)
        .map((way, index) => {
          const ours = spreadOf(times[index]!);
          return {
            name: `${name}, by ${way}`,
            ours,
            theirs,
            ourCells,
            theirCells,
            ratio: theirs.median / ours.median,
          };
        });
    },
  );
  return {
    rows,
    table: [
      [`Microseconds at radius ${RADIUS}, in`, "Tilewright", "rot.js", "Ratio", "Cells seen", "By rot.js"],
      ...rows.map(({ name, ours, theirs, ratio, ourCells, theirCells }) => [
        name,
        showSpread(ours),
        showSpread(theirs),
        ratio.toFixed(2),
        String(ourCells),
        String(theirCells),
      ]),
    ],
    faults,
    scores: rows.map(({ name, ratio }) => ({
      measure: `Sight in ${name}, against rot.js`,
      value: ratio,
      atLeast: 3,
    })),
  };
};
