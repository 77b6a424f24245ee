// The large map repeats the small one's cave. A round is 200 edits, and a physics engine redoes the block of 32x32
// cells round each.

import * as RAPIER2D from "@dimforge/rapier2d-compat";
import * as RAPIER3D from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import { type Collision, createCollision, findPath } from "tilewright/collision";
import { createMatterColliders } from "tilewright/matter";
import { createRapier2dColliders } from "tilewright/rapier2d";
import { createRapier3dColliders } from "tilewright/rapier3d";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { cave, CELL, mapOf, time } from "./maps.ts";

const [SMALL, LARGE] = [128, 2048];
const EDITS = 200;

/** Each makes something that follows a map, and returns what brings that up to date after a cell is edited. */
const FOLLOWERS: Record<string, (collision: Collision) => (col: number, row: number) => unknown> = {
  "A query": (collision) => (col, row) => collision.solidAt(col * CELL, row * CELL),
  "A path": (collision) => (col, row) =>
    findPath(collision, { col, row }, { col: col + 1, row }, { budget: 50 }),
  Matter(collision) {
    const colliders = createMatterColliders(
      collision,
      Matter,
      Matter.Engine.create({ enableSleeping: true }),
    );
    return () => colliders.sync();
  },
  "Rapier 2D"(collision) {
    const colliders = createRapier2dColliders(collision, RAPIER2D, new RAPIER2D.World({ x: 0, y: 10 }));
    return () => colliders.sync();
  },
  "Rapier 3D"(collision) {
    const colliders = createRapier3dColliders(
      collision,
      RAPIER3D,
      new RAPIER3D.World({ x: 0, y: -10, z: 0 }),
    );
    return () => colliders.sync();
  },
};

/** What one edit costs on a small map and on a large one, with colliders for the whole of each. */
export const edits: Suite = async ({ rounds }) => {
  await Promise.all([RAPIER2D.init(), RAPIER3D.init()]);
  // The large map repeats the small one, so that an edit meets the same rock in both.
  const small = cave(SMALL);
  const large = Uint8Array.from(
    { length: LARGE * LARGE },
    (_, index) => small[(Math.floor(index / LARGE) % SMALL) * SMALL + (index % SMALL)]!,
  );

  const rows = Object.entries(FOLLOWERS).map(([name, follow]) => {
    console.error(`Edits: ${name}`);
    const cases = [small, large].map((cells) => {
      const map = mapOf(cells);
      return {
        layer: map.tileLayer("Collision"),
        catchUp: follow(createCollision(map)),
        random: seeded(10),
        times: [] as number[],
      };
    });
    for (let round = -1; round < rounds; round++) {
      for (const { layer, catchUp, random, times } of cases) {
        const edit = (): void => {
          const [col, row] = [random(), random()].map((share) => 16 + Math.floor(share * (SMALL - 32))) as [
            number,
            number,
          ];
          layer.set(col, row, 1 - layer.get(col, row));
          catchUp(col, row);
        };
        const took = time(() => Array.from({ length: EDITS }, edit));
        if (round >= 0) times.push((took / EDITS) * 1000);
      }
    }
    const [onSmall, onLarge] = cases.map(({ times }) => spreadOf(times));
    return { name, small: onSmall!, large: onLarge!, ratio: onLarge!.median / onSmall!.median };
  });
  const body = rows.map((row) => [
    row.name,
    showSpread(row.small),
    showSpread(row.large),
    row.ratio.toFixed(2),
  ]);
  return {
    rows,
    table: [["Microseconds: one edit, and then", "128x128", "2048x2048", "Ratio"], ...body],
    faults: [],
  };
};
