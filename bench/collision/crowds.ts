import { Path } from "rot-js";
import { createCollision, findReachable, FlowField, keepApart, TopDownMover } from "tilewright/collision";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { cave, CELL, mapOf, scatter, time } from "./maps.ts";

const SIDE = 256;
const TURNS = 3;

/** A whole flow field beside rot.js's Dijkstra over the same cells of a cave, to a new goal each time. */
export const flowField: Suite = async ({ rounds }) => {
  const cells = cave(SIDE);
  const map = mapOf(cells);
  const collision = createCollision(map);
  const passes = (col: number, row: number): boolean =>
    col >= 0 && row >= 0 && col < SIDE && row < SIDE && cells[row * SIDE + col] === 0;
  const random = seeded(3);
  const cavern = Array.from({ length: 20 }, () =>
    findReachable(
      collision,
      { col: Math.floor(random() * SIDE), row: Math.floor(random() * SIDE) },
      Infinity,
    ),
  ).reduce((a, b) => (b.length > a.length ? b : a));
  const faults: string[] = [];
  const rows = [false, true].map((diagonal) => {
    const field = new FlowField(collision, [], { diagonal });
    const times: [number[], number[], number[]] = [[], [], []];
    for (let round = -2; round < TURNS * rounds; round++) {
      const goal = cavern[Math.floor(random() * cavern.length)]!;
      const dijkstra = new Path.Dijkstra(goal.col, goal.row, passes, { topology: diagonal ? 8 : 4 });
      const took = [
        time(() => {
          field.goals = goal;
          field.costAt(goal);
        }),
        time(() => new FlowField(createCollision(map), goal, { diagonal }).costAt(goal)),
        // A start that it never finds has it cover every cell.
        time(() => dijkstra.compute(-1, -1, () => {})),
      ];
      if (round >= 0) took.forEach((each, index) => times[index]!.push(each));
      if (cavern.some((cell) => field.costAt(cell) === Infinity)) faults.push("The field misses a cell.");
      // Across corners rot.js pays 1 and squeezes between walls, so only the plain costs can be compared.
      if (diagonal) continue;
      for (let sample = 0; sample < 20; sample++) {
        const cell = cavern[Math.floor(random() * cavern.length)]!;
        let steps = -1;
        dijkstra.compute(cell.col, cell.row, () => steps++);
        if (steps !== field.costAt(cell)) faults.push(`We pay ${field.costAt(cell)}, and rot.js ${steps}.`);
      }
    }
    const [ours, first, theirs] = [spreadOf(times[0]), spreadOf(times[1]), spreadOf(times[2])];
    return { name: diagonal ? "8 ways" : "4 ways", ours, first, theirs, ratio: theirs.median / ours.median };
  });
  return {
    rows,
    table: [
      [`Milliseconds for ${cavern.length} cells`, "Tilewright", "On a map not yet read", "rot.js", "Ratio"],
      ...rows.map(({ name, ours, first, theirs, ratio }) => [
        name,
        ...[ours, first, theirs].map(showSpread),
        ratio.toFixed(1),
      ]),
    ],
    faults,
    scores: rows.map(({ name, ratio }) => ({
      measure: `A flow field of ${name}, against rot.js`,
      value: ratio,
      atLeast: 5,
    })),
  };
};

const CELLS_EACH = 10;
const STEPS = 60;

/** Chasers spread among pillars, with the step of a game in which they chase a hero who circles the middle. */
function createChase(count: number): { step: () => void; countInWalls: () => number } {
  const side = Math.round(Math.sqrt(count * CELLS_EACH));
  const cells = scatter(side, 0.1);
  const collision = createCollision(mapOf(cells));
  const random = seeded(5);
  const all: TopDownMover[] = [];
  while (all.length < count) {
    const [col, row] = [Math.floor(random() * side), Math.floor(random() * side)];
    if (cells[row * side + col] === 0)
      all.push(
        new TopDownMover(collision, { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL, width: 10, height: 10 }),
      );
  }
  const hero = { x: 0, y: 0 };
  const field = new FlowField(collision, hero);
  let frame = 0;
  return {
    step() {
      hero.x = (side * CELL) / 2 + 60 * Math.cos(++frame / 40);
      hero.y = (side * CELL) / 2 + 60 * Math.sin(frame / 40);
      for (const chaser of all) {
        const { x, y } = field.directionAt(chaser);
        chaser.move(x, y);
      }
      keepApart(all);
    },
    countInWalls: () => all.filter(({ bounds }) => collision.overlaps(bounds)).length,
  };
}

/** How the cost of a step grows with the crowd, at one density. It includes the field's searches. */
export const chasers: Suite = async ({ rounds }) => {
  const faults: string[] = [];
  const counts = [100, 1000];
  const times = counts.map((): number[] => []);
  for (let round = -2; round < TURNS * rounds; round++) {
    counts.forEach((count, index) => {
      const { step, countInWalls } = createChase(count);
      step();
      const took = time(() => {
        for (let made = 0; made < STEPS; made++) step();
      });
      if (round >= 0) times[index]!.push(took / STEPS);
      if (countInWalls() > 0) faults.push(`${countInWalls()} of ${count} chasers are in walls.`);
    });
  }
  const rows = counts.map((count, index) => ({ count, step: spreadOf(times[index]!) }));
  return {
    rows,
    table: [
      ["Chasers", "Milliseconds a step"],
      ...rows.map(({ count, step }) => [String(count), showSpread(step)]),
    ],
    faults,
    scores: [
      {
        measure: "A step of 1,000 chasers, against 100",
        value: rows[1]!.step.median / rows[0]!.step.median,
        atMost: 12,
      },
    ],
  };
};
