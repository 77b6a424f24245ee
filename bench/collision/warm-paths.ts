// Each length must equal l1-path-finder's. We build our landmarks during the first 2,000 paths, and a round is then 300
// new pairs. Rooms are 16x16, with a door in each wall.

import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import type { Cell } from "tilewright";
import { createCollision, findPath, findReachable } from "tilewright/collision";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { cave, mapOf, scatter, time } from "./maps.ts";
import { rooms } from "./rooms.ts";

const SIDE = 512;
const QUERIES = 300;
/** Other paths that each contender finds first. Ours builds its landmarks during them; the peer has none to build by then. */
const WARM_UP = { ours: 2000, peer: 200 };

const MAPS = [
  { name: "Noise", cells: () => scatter(SIDE, 0.25), atLeast: 2 },
  { name: "Caves", cells: () => cave(SIDE), atLeast: 1 },
  { name: "Rooms, doors in line", cells: () => rooms(SIDE, () => 0.5), atLeast: 0.25 },
  { name: "Rooms, doors at random", cells: () => rooms(SIDE, seeded(9)), atLeast: 0.25 },
];

type Pair = readonly [from: Cell, to: Cell];

/** Shortest 4-way paths on a map that is searched often, beside l1-path-finder. */
export const warmPaths: Suite = ({ rounds }) => {
  const faults: string[] = [];
  const rows = MAPS.map(({ name, cells: create, atLeast }) => {
    console.error(`Warm paths: ${name}`);
    const cells = create();
    const pairs = pairsOn(cells);
    const collision = createCollision(mapOf(cells));
    const ours = ([from, to]: Pair): number => findPath(collision, from, to)!.length - 1;
    const first = time(() => pairs(1).map(ours));
    const warming = time(() => pairs(WARM_UP.ours).map(ours)) / WARM_UP.ours;

    let planner!: ReturnType<typeof createPlanner>;
    const setUp = time(() => (planner = createPlanner(ndarray(cells, [SIDE, SIDE], [1, SIDE]))));
    const peer = ([from, to]: Pair): number => planner.search(from.col, from.row, to.col, to.row, []);
    pairs(WARM_UP.peer).forEach(peer);

    const times: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const asked = pairs(QUERIES);
      const [own, theirs] = [ours, peer].map((find, index) => {
        let lengths: number[] = [];
        times[index]!.push(time(() => (lengths = asked.map(find))) / QUERIES);
        return lengths.join();
      });
      if (own !== theirs) faults.push(`${name}: a path's length differs from l1-path-finder's.`);
    }
    const [warm, theirs] = [spreadOf(times[0]), spreadOf(times[1])];
    return {
      name,
      atLeast,
      first,
      warming,
      warm,
      setUp,
      peer: theirs,
      timesAsFast: theirs.median / warm.median,
    };
  });
  const body = rows.map((row) => [
    row.name,
    row.first.toFixed(0),
    row.warming.toFixed(2),
    showSpread(row.warm),
    row.setUp.toFixed(0),
    showSpread(row.peer),
    row.timesAsFast.toFixed(2),
  ]);
  const head = [
    "Milliseconds",
    "First path",
    `Next ${WARM_UP.ours}, each`,
    "Warm",
    "l1-path-finder: set-up",
    "Warm",
  ];
  return Promise.resolve({
    rows,
    table: [[...head, "Times as fast"], ...body],
    faults,
    scores: rows.map(({ name, timesAsFast, atLeast }) => ({
      measure: `A warm 4-way path: ${name.toLowerCase()}`,
      value: timesAsFast,
      atLeast,
    })),
  });
};

/** Gives ever new pairs of random cells, from an open area that covers at least a quarter of the map. */
function pairsOn(cells: Uint8Array): (count: number) => Pair[] {
  const random = seeded(8);
  const collision = createCollision(mapOf(cells));
  const below = (limit: number): number => Math.floor(random() * limit);
  let area: Cell[] = [];
  while (area.length < cells.length / 4)
    area = findReachable(collision, { col: below(SIDE), row: below(SIDE) }, Infinity);
  const pick = (): Cell => area[below(area.length)]!;
  return (count) => Array.from({ length: count }, () => [pick(), pick()]);
}
