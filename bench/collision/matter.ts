// The cave is 47% noise smoothed five times, which leaves 38% rock. The saving depends on how ragged the rock is: a
// cave of 46% noise smoothed three times has 6.2 times fewer shapes.

import Matter from "matter-js";
import { createCollision } from "tilewright/collision";
import { createMatterColliders } from "tilewright/matter";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { cave, CELL, mapOf, time } from "./maps.ts";

const SIDE = 256;
const BALLS = 100;
const STEP = 1000 / 60;
const WARM_UP_STEPS = 20;

/** Adds a cave's rock to an engine, and returns what must be called before each step. */
type Builder = (engine: Matter.Engine, cells: Uint8Array) => () => void;

const BUILDERS: Record<"ours" | "perTile", Builder> = {
  ours(engine, cells) {
    const colliders = createMatterColliders(createCollision(mapOf(cells)), Matter, engine);
    return () => colliders.sync();
  },
  perTile(engine, cells) {
    const rock = [...cells.keys()].filter((index) => cells[index]);
    Matter.Composite.add(
      engine.world,
      rock.map((index) => Matter.Bodies.rectangle(...centreOf(index), CELL, CELL, { isStatic: true })),
    );
    return () => undefined;
  },
};

function centreOf(index: number): [x: number, y: number] {
  return [((index % SIDE) + 0.5) * CELL, (Math.floor(index / SIDE) + 0.5) * CELL];
}

/** Balls in a cave, on merged shapes and on a body for each tile. */
export const matter: Suite = ({ rounds, frames }) => {
  console.error("Matter");
  const cells = cave(SIDE);
  const open = [...cells.keys()].filter((index) => !cells[index]);
  const collision = createCollision(mapOf(cells));
  const shapes = { ours: 0, perTile: 0 };
  const times = { ours: [] as number[], perTile: [] as number[] };
  const faults = new Set<string>();

  for (let round = 0; round < rounds; round++) {
    for (const name of ["ours", "perTile"] as const) {
      const engine = Matter.Engine.create();
      const sync = BUILDERS[name](engine, cells);
      // A body's list of parts starts with itself, so this counts bodies and their parts.
      shapes[name] = engine.world.bodies.reduce((sum, { parts }) => sum + parts.length, 0);
      const random = seeded(9);
      const balls = Array.from({ length: BALLS }, () =>
        Matter.Bodies.circle(...centreOf(open[Math.floor(random() * open.length)]!), 6),
      );
      Matter.Composite.add(engine.world, balls);
      const run = (steps: number): void => {
        for (let step = 0; step < steps; step++) {
          sync();
          Matter.Engine.update(engine, STEP);
        }
      };
      run(WARM_UP_STEPS);
      times[name].push(time(() => run(frames)) / frames);
      if (name === "ours" && balls.some(({ position: { x, y } }) => collision.solidAt(x, y)))
        faults.add("A ball ended inside the rock.");
    }
  }
  const [ours, perTile] = [spreadOf(times.ours), spreadOf(times.perTile)];
  return Promise.resolve({
    rows: [
      { measure: "shapes", ...shapes },
      { measure: "step", ours, perTile },
    ],
    table: [
      ["Matter, 256x256 cave", "Tilewright", "A body a tile", "Ratio"],
      [
        "Bodies and their parts",
        String(shapes.ours),
        String(shapes.perTile),
        (shapes.perTile / shapes.ours).toFixed(1),
      ],
      [
        "Milliseconds a step",
        showSpread(ours),
        showSpread(perTile),
        (perTile.median / ours.median).toFixed(1),
      ],
    ],
    faults: [...faults],
  });
};
