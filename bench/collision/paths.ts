// A quarter of the cells are blocked, and the 200 pairs are random and connected. Our time includes reading the map in
// each round. The first 20 paths are checked against an independent exact search. easystarjs runs synchronously, with
// no cutting of corners.

import EasyStar from "easystarjs";
import type { Cell } from "tilewright";
import { createCollision, findPath, findReachable } from "tilewright/collision";
import { seeded } from "../frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import { mapOf, scatter, time } from "./maps.ts";

const SIDE = 512;
const QUERIES = 200;
/** How many of them are checked against a search with no estimate. */
const CHECKED = 20;

function lengthOf(path: readonly Cell[]): number {
  return path
    .slice(1)
    .reduce(
      (sum, { col, row }, index) => sum + Math.hypot(col - path[index]!.col, row - path[index]!.row),
      0,
    );
}

/** Paths between random cells, beside easystarjs. */
export const paths: Suite = ({ rounds }) => {
  console.error("Paths");
  const cells = scatter(SIDE, 0.25);
  const map = mapOf(cells);
  const random = seeded(8);
  const connected = findReachable(
    createCollision(map),
    { col: cells.indexOf(0, SIDE * 256) % SIDE, row: 256 },
    Infinity,
  );
  const pick = (): Cell => connected[Math.floor(random() * connected.length)]!;
  const pairs = Array.from({ length: QUERIES }, () => [pick(), pick()] as const);
  const faults: string[] = [];

  const rows = [false, true].map((diagonal) => {
    const times = { ours: [] as number[], peer: [] as number[] };
    const lengths = { ours: [] as number[], peer: [] as number[] };
    for (let round = 0; round < rounds; round++) {
      // A new one each round, so that our time includes reading the map.
      const collision = createCollision(map);
      times.ours.push(
        time(
          () =>
            (lengths.ours = pairs.map(([from, to]) =>
              lengthOf(findPath(collision, from, to, { diagonal })!),
            )),
        ) / QUERIES,
      );
      const peer = createPeer(cells, diagonal);
      times.peer.push(
        time(() => (lengths.peer = pairs.map(([from, to]) => lengthOf(peer(from, to))))) / QUERIES,
      );
    }
    const wrong = lengths.ours.some(
      (length, index) =>
        length > lengths.peer[index]! + 1e-6 ||
        (index < CHECKED && Math.abs(length - shortest(cells, pairs[index]!, diagonal)) > 1e-6),
    );
    const name = diagonal ? "8-way" : "4-way";
    if (wrong) faults.push(`A ${name} path is not the shortest.`);
    const [ours, peer] = [spreadOf(times.ours), spreadOf(times.peer)];
    const [own, theirs] = [lengths.ours, lengths.peer].map((all) => all.reduce((sum, each) => sum + each, 0));
    return { name, ours, peer, timesAsFast: peer.median / ours.median, peerExcess: theirs! / own! - 1 };
  });
  const body = rows.map((row) => [
    row.name,
    showSpread(row.ours),
    showSpread(row.peer),
    row.timesAsFast.toFixed(1),
    `${(row.peerExcess * 100).toFixed(1)}%`,
  ]);
  return Promise.resolve({
    rows,
    table: [
      ["Milliseconds a path", "Tilewright", "easystarjs", "Times as fast", "Its paths are longer by"],
      ...body,
    ],
    faults,
  });
};

function createPeer(cells: Uint8Array, diagonal: boolean): (from: Cell, to: Cell) => Cell[] {
  const finder = new EasyStar.js();
  finder.setGrid(
    Array.from({ length: SIDE }, (_, row) => Array.from(cells.subarray(row * SIDE, (row + 1) * SIDE))),
  );
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  finder.disableCornerCutting();
  if (diagonal) finder.enableDiagonals();
  return (from, to) => {
    let found: Cell[] = [];
    finder.findPath(
      from.col,
      from.row,
      to.col,
      to.row,
      (path) => (found = path.map(({ x, y }) => ({ col: x, row: y }))),
    );
    finder.calculate();
    return found;
  };
}

/** The true distance, by relaxing steps until none improves. It shares no code with what is measured. */
function shortest(cells: Uint8Array, [from, to]: readonly [Cell, Cell], diagonal: boolean): number {
  const isOpen = (col: number, row: number): boolean =>
    col >= 0 && col < SIDE && cells[row * SIDE + col] === 0;
  const best = new Float64Array(cells.length).fill(Infinity);
  const queue = [from.row * SIDE + from.col];
  best[queue[0]!] = 0;
  for (const at of queue) {
    const [col, row] = [at % SIDE, Math.floor(at / SIDE)];
    for (let way = 0; way < 9; way++) {
      const [x, y] = [(way % 3) - 1, Math.floor(way / 3) - 1];
      const cost = best[at]! + (x !== 0 && y !== 0 ? (diagonal ? Math.SQRT2 : Infinity) : 1);
      if (
        !(cost < best[at + y * SIDE + x]! - 1e-9) ||
        !isOpen(col + x, row + y) ||
        !isOpen(col + x, row) ||
        !isOpen(col, row + y)
      )
        continue;
      best[at + y * SIDE + x] = cost;
      queue.push(at + y * SIDE + x);
    }
  }
  return best[to.row * SIDE + to.col]!;
}
