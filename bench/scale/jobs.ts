// A job of a few milliseconds takes three times as long if garbage is collected during it, so its ratio varies widely.

import { findObjects, loadWorld, ObjectLayer, TileMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { applyPatch, EditHistory, patchBetween } from "tilewright/edit";
import { seeded } from "../frames/workload.ts";
import type { Score } from "../scores.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";

/** Some work among a number of objects or maps. */
interface Job {
  /** The smaller of the two numbers. */
  few: number;
  /** How many times as long it may take with ten times as many. */
  atMost: number;
  /** Returns the part that is timed. */
  prepare(count: number): Promise<() => unknown> | (() => unknown);
}

const CALLS = 5000;

function crowd(count: number): { map: TileMap; layer: ObjectLayer } {
  const map = new TileMap({ width: 700, height: 700, tileWidth: 16 });
  const layer = map.addLayer(new ObjectLayer("Collision"));
  for (let at = 0; at < count; at++)
    layer.addObject({ x: (at % 100) * 32, y: Math.floor(at / 100) * 32, width: 8, height: 8 });
  return { map, layer };
}

/** Returns what removes all the objects of a layer, in a random order. */
function removal(layer: ObjectLayer): () => void {
  const random = seeded(3);
  const order = layer.objects.map((object) => ({ object, key: random() })).toSorted((a, b) => a.key - b.key);
  return () => order.forEach(({ object }) => layer.removeObject(object));
}

/** Returns what loads each map of a world in turn, with a query after each. */
async function loading(count: number, isBroken: (index: number) => boolean): Promise<() => Promise<void>> {
  const layers = [{ type: "tilelayer", name: "Ground", width: 32, height: 32, data: Array(1024).fill(0) }];
  const size = { width: 32, height: 32, tilewidth: 16, tileheight: 16 };
  const text = JSON.stringify({ type: "map", orientation: "orthogonal", ...size, layers });
  const maps = Array.from({ length: count }, (_, at) => ({
    fileName: `${at}.tmj`,
    x: (at % 32) * 512,
    y: (at >> 5) * 512,
    width: 512,
    height: 512,
  }));
  const read = async (file: string): Promise<Uint8Array> =>
    Buffer.from(isBroken(Number(/(\d+)\.tmj$/.exec(file)![1])) ? "{" : text);
  const world = await loadWorld({ type: "world", maps }, { read, onWarning() {} });
  const collision = createCollision(world);
  return async () => {
    for (const entry of world.entries) {
      await world.load(entry).catch(() => undefined);
      collision.solidAt(5, 5);
    }
  };
}

/** Returns what makes a call many times. The first, which builds an index, is made at once. */
function repeated(call: (turn: number) => unknown): () => void {
  call(0);
  return () => {
    for (let turn = 1; turn <= CALLS; turn++) call(turn);
  };
}

const JOBS: Record<string, Job> = {
  "Removing every object": { few: 4000, atMost: 20, prepare: (count) => removal(crowd(count).layer) },
  "Undoing and redoing that": {
    few: 4000,
    atMost: 20,
    prepare(count) {
      const { map, layer } = crowd(count);
      const history = new EditHistory(map);
      history.transact("Remove", removal(layer));
      return () => [history.undo(), history.redo()];
    },
  },
  "A patch that removes every object": {
    few: 2000,
    atMost: 20,
    prepare(count) {
      const { map } = crowd(count);
      const patch = patchBetween(map, crowd(0).map);
      return () => applyPatch(map, patch);
    },
  },
  "5,000 moves of an object, each with a query": {
    few: 10_000,
    atMost: 2,
    prepare(count) {
      const { map, layer } = crowd(count);
      const collision = createCollision(map);
      const object = layer.objects[0]!;
      return repeated((turn) => collision.solidAt((object.x = turn % 1000), 3));
    },
  },
  "5,000 searches of an area": {
    few: 10_000,
    atMost: 2,
    prepare(count) {
      const { map } = crowd(count);
      return repeated((turn) =>
        findObjects(map, { area: { x: turn % 1000, y: 500, width: 64, height: 64 } }),
      );
    },
  },
  "Loading a world's maps": { few: 200, atMost: 13, prepare: (count) => loading(count, () => false) },
  "Loading them when a third fail": {
    few: 200,
    atMost: 13,
    prepare: (count) => loading(count, (at) => at % 3 === 1),
  },
};

/** How the time of a job grows with ten times the objects or maps. */
export const jobs: Suite = async ({ rounds }) => {
  const table = [["Milliseconds", "Among", "Time", "Among ten times as many"]];
  const rows: unknown[] = [];
  const scores: Score[] = [];
  for (const [name, job] of Object.entries(JOBS)) {
    console.error(name);
    const time = async (count: number): Promise<number> => {
      const work = await job.prepare(count);
      const start = performance.now();
      await work();
      return performance.now() - start;
    };
    await time(job.few);
    const pairs: number[][] = [];
    while (pairs.length < rounds) pairs.push([await time(job.few), await time(job.few * 10)]);
    const [few, many] = [0, 1].map((at) => spreadOf(pairs.map((pair) => pair[at]!)));
    rows.push({ name, few, many });
    table.push([name, job.few.toLocaleString("en"), showSpread(few!), showSpread(many!)]);
    scores.push({
      measure: `${name}, with 10 times as many`,
      value: many!.median / few!.median,
      atMost: job.atMost,
    });
  }
  return { rows, table, faults: [], scores };
};
