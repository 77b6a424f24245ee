// The map has an object for every ten cells. To send is to make the patch, take it through JSON, check it and apply it
// to a copy of the map.

import { ObjectLayer, TileLayer, TileMap } from "tilewright";
import {
  applyPatch,
  EditHistory,
  floodFill,
  onPatch,
  type Patch,
  patchBetween,
  squashPatches,
} from "tilewright/edit";
import { seeded } from "./frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "./suite.ts";

interface Level {
  map: TileMap;
  ground: TileLayer;
  things: ObjectLayer;
}

/** A map of about some number of cells, with an object for every ten. */
function levelOf(cells: number): Level {
  const side = Math.round(Math.sqrt(cells));
  const map = new TileMap({ width: side, height: side, tileWidth: 16 });
  const things = map.addLayer(new ObjectLayer("Things"));
  for (let x = 0; x < cells / 10; x++) things.addObject({ x });
  return { map, things, ground: map.addLayer(new TileLayer("Ground")) };
}

/** Starts sending a level's patches, as JSON, to a copy of it. Gives the patches. */
function replicate({ map }: Level, cells: number): Patch[] {
  const [patches, replica] = [[] as Patch[], levelOf(cells).map];
  applyPatch(replica, { v: 1 });
  onPatch(map, (patch) => {
    patches.push(patch);
    applyPatch(replica, JSON.parse(JSON.stringify(patch)) as Patch, { strict: true });
  });
  return patches;
}

const batches = async (count: number, edit: (index: number) => unknown): Promise<void> => {
  for (let index = 0; index < count; index++) await edit(index);
};

/** Each sets a level up, and returns the work to time. */
const JOBS: Record<string, (level: Level, cells: number) => (() => unknown) | Promise<() => unknown>> = {
  "Set each cell, unobserved":
    ({ map, ground }) =>
    () => {
      for (let row = 0; row < map.height; row++)
        for (let col = 0; col < map.width; col++) ground.set(col, row, 1);
    },
  "Fill, unobserved":
    ({ ground }) =>
    () =>
      ground.fill(1),
  "Flood fill, with undo"({ map, ground }) {
    const history = new EditHistory(map);
    return () => history.transact("Fill", () => floodFill(ground, { col: 0, row: 0 }, 1));
  },
  "Fill, sent to a replica"(level, cells) {
    replicate(level, cells);
    return () => level.ground.fill(1);
  },
  "Noise, sent to a replica"(level, cells) {
    const { map, ground } = level;
    const random = seeded(1);
    const gids = Uint32Array.from({ length: map.width * map.height }, () => 1 + random() * 64);
    replicate(level, cells);
    return () => ground.write(map.bounds!, gids);
  },
  "Remove all objects, sent to a replica"(level, cells) {
    replicate(level, cells);
    return () => level.map.removeLayer(level.things);
  },
  "1,000 small patches, sent to a replica"(level, cells) {
    replicate(level, cells);
    return () =>
      batches(1000, (index) => [level.ground.set(index % 300, 0, index), level.things.addObject({})]);
  },
  async "Squash a patch for every 100 cells"(level, cells) {
    const patches = replicate(level, cells);
    await batches(cells / 100, (index) => [
      level.ground.set(index % 300, index >> 8, 1),
      level.things.addObject({}),
    ]);
    return () => squashPatches(patches);
  },
  patchBetween({ map, ground }, cells) {
    const original = levelOf(cells);
    for (const layer of [ground, original.ground]) layer.fill(1);
    ground.set(0, 0, 2);
    return () => patchBetween(original.map, map);
  },
};

/** What edits cost with and without those who observe them, on a map and on one of ten times its size. */
export const changes: Suite = async ({ rounds }) => {
  const rows = [];
  for (const [name, prepare] of Object.entries(JOBS)) {
    console.error(`Changes: ${name}`);
    const times: number[][] = [[], []];
    for (let round = -1; round < rounds; round++) {
      for (const [index, cells] of [1e5, 1e6].entries()) {
        const work = await prepare(levelOf(cells), cells);
        const start = performance.now();
        await work();
        await new Promise(setImmediate);
        if (round >= 0) times[index]!.push(performance.now() - start);
      }
    }
    const [small, large] = times.map(spreadOf);
    rows.push({ name, small: small!, large: large!, ratio: large!.median / small!.median });
  }
  const body = rows.map((row) => [
    row.name,
    showSpread(row.small),
    showSpread(row.large),
    row.ratio.toFixed(1),
  ]);
  return { rows, table: [["Milliseconds", "100,000 cells", "A million", "Ratio"], ...body], faults: [] };
};
