import { Camera, Tileset, TileLayer, TileMap } from "tilewright";
import { createWebGLRenderer } from "tilewright/webgl";
import { readBack } from "../frames/contender.ts";
import { loadWith } from "../frames/contenders/tilewright.ts";
import { makeSheets, sheetPixels } from "../frames/sheets.ts";
import { toTiledJson } from "../frames/tiled-json.ts";
import { COLUMNS, decode, makeLayers, seeded, VIEW, WORKLOADS } from "../frames/workload.ts";

/** What a map is made of. */
export interface Amounts {
  side: number;
  layers: number;
  objects: number;
}

/** What was found on large maps. Times are the milliseconds of a whole frame. */
export interface LargeRun {
  small: number;
  large: number;
  distant: number;
  whole: number;
  /** The first frame that shows the whole map. */
  firstWhole: number;
  /** The share of pixels that differ between the same pan near the origin and far from it. */
  jitter: number;
  /** The mean change of a channel, out of 255, when the whole map's zoom changes by a ten-thousandth. */
  shimmer: number;
  /** How far the whole map's mean colour is from that of its art. */
  colorError: number;
}

declare global {
  var measureLarge: (frames: number) => LargeRun;
  /** Makes a map's file, after loading a small one so that starting up hides no growth. */
  var prepareGrowth: (amounts: Amounts) => Promise<void>;
  /** Loads it, and gives the milliseconds to its first frame. */
  var loadGrowth: () => Promise<number>;
  /** Keeps 1,000 infinite layers, each with two tiles this many cells apart. */
  var keepSparse: (gap: number) => void;
  /** Pans to and fro over cells that have all been seen before. */
  var panSteadily: (frames: number) => void;
}

const { base } = WORKLOADS;
const TILE = base.tileWidth;
const REPEAT = 256;
const DISTANT = 10_000_000;

const canvas = document.body.appendChild(document.createElement("canvas"));
const renderer = createWebGLRenderer(canvas);
const screen = { context: canvas.getContext("webgl2")! };
const sheets = makeSheets(base);
const pattern = makeLayers({ ...base, side: REPEAT });
const kept: unknown[] = [];

/** The base workload's layers, repeated over a square that starts at a cell. */
function createMap(side: number, first = 0): TileMap {
  const map = new TileMap({
    tileWidth: TILE,
    tileHeight: TILE,
    width: side,
    height: side,
    infinite: first !== 0,
  });
  map.addTileset(new Tileset({ image: sheets[0]!, tileWidth: TILE }));
  for (const gids of pattern) {
    const layer = map.addLayer(new TileLayer("Layer"));
    for (let row = first; row < first + side; row += REPEAT)
      for (let col = first; col < first + side; col += REPEAT)
        layer.write({ col, row, width: REPEAT, height: REPEAT }, gids);
  }
  return map;
}

function timeFrame(map: TileMap, camera: Camera): number {
  const start = performance.now();
  renderer.draw(map, camera);
  readBack(screen, 1, 1);
  return performance.now() - start;
}

function pixelsOf(map: TileMap, camera: Camera): Uint8Array {
  renderer.draw(map, camera);
  return new Uint8Array(readBack(screen, VIEW.width, VIEW.height).buffer);
}

function panned(origin: number, frame: number, zoom = 1): Camera {
  return new Camera({ ...VIEW, zoom, x: origin + (frame * 7.3) / zoom, y: origin + (frame * 3.1) / zoom });
}

globalThis.measureLarge = (frames) => {
  const [small, large, distant] = [createMap(REPEAT), createMap(4096), createMap(REPEAT, DISTANT)];
  const [middle, fit] = [2048 * TILE, (VIEW.height * 0.95) / (4096 * TILE)];
  const views = {
    small: (frame: number) => timeFrame(small, panned(1000, frame)),
    large: (frame: number) => timeFrame(large, panned(middle + 1000, frame)),
    distant: (frame: number) => timeFrame(distant, panned(DISTANT * TILE + 1000, frame)),
    // It pans to and fro, so that all of the map stays in view.
    whole: (frame: number) => timeFrame(large, panned(middle, frame % 5, fit)),
  };
  const times = { small: 0, large: 0, distant: 0, whole: 0 };
  views.small(0);

  const firstWhole = views.whole(0);
  // Each view has its own warm-up, since a frame pays for what the one before it left to do.
  for (const name of ["small", "large", "distant", "whole"] as const) {
    for (let frame = -10; frame < frames; frame++) {
      const time = views[name](frame);
      if (frame >= 0) times[name] += time / frames;
    }
  }

  const before = pixelsOf(large, panned(middle, 0, fit));
  const after = pixelsOf(large, panned(middle, 0, fit * 1.0001));
  const shown = before.filter((_, index) => before[index | 3] === 255 && index % 4 !== 3);
  const shimmer =
    before.reduce((sum, value, index) => sum + Math.abs(value - after[index]!), 0) / shown.length;
  const colorError = Math.abs(shown.reduce((sum, value) => sum + value, 0) / shown.length - meanChannel());

  let jitter = 0;
  for (let frame = 0; frame < 8; frame++) {
    renderer.smoothing = frame % 2 === 1;
    const near = pixelsOf(small, panned(1000, frame / 8, 2));
    const far = pixelsOf(distant, panned(DISTANT * TILE + 1000, frame / 8, 2));
    jitter = Math.max(
      jitter,
      near.filter((value, index) => Math.abs(value - far[index]!) > 1).length / near.length,
    );
  }
  return { ...times, firstWhole, jitter, shimmer, colorError };
};

/** The mean of red, green and blue over the pattern, from one pixel of each cell. */
function meanChannel(): number {
  const art = sheetPixels(base)[0]!;
  const random = seeded(5);
  let sum = 0;
  for (let cell = 0; cell < REPEAT ** 2; cell++) {
    const [x, y] = [Math.floor(random() * TILE), Math.floor(random() * TILE)];
    let color = 0;
    for (const gids of pattern) {
      const { u, v } = decode(base, gids[cell]!);
      if (gids[cell]) color = art[(v + y) * COLUMNS * TILE + u + x]! || color;
    }
    sum += ((color & 255) + ((color >> 8) & 255) + ((color >> 16) & 255)) / 3;
  }
  return sum / REPEAT ** 2;
}

let file: string;

globalThis.prepareGrowth = async (amounts) => {
  const fileOf = ({ side, layers, objects: count }: Amounts): string => {
    const workload = { ...base, side, fills: Array.from({ length: layers }, (_, at) => base.fills[at % 4]!) };
    const random = seeded(6);
    const objects = Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      gid: 129 + (index % 128),
      x: random() * side * TILE,
      y: random() * side * TILE,
      properties: [{ name: "health", type: "int", value: index }],
    }));
    const things = { type: "objectgroup", name: "Things", objects };
    return toTiledJson(workload, makeLayers(workload), [things]);
  };
  file = fileOf({ side: 64, layers: amounts.layers > 4 ? 16 : 4, objects: 500 });
  await loadGrowth();
  file = fileOf(amounts);
  // Text is built in pieces and joined at its first use, which would count as memory.
  JSON.parse(file);
};

globalThis.loadGrowth = async () => {
  const start = performance.now();
  const map = await loadWith(file, sheets);
  kept.push(map);
  timeFrame(map, panned(700, 0));
  return performance.now() - start;
};

globalThis.keepSparse = (gap) => {
  for (let count = 0; count < 1000; count++) {
    const layer = new TileLayer("Layer");
    layer.set(0, 0, 1);
    layer.set(gap, gap, 1);
    kept.push(layer);
  }
};

let steady: { map: TileMap; cameras: Camera[] } | undefined;

globalThis.panSteadily = (frames) => {
  // The view is small, so that thousands of frames are soon drawn.
  const { map, cameras } = (steady ??= {
    map: createMap(REPEAT),
    cameras: Array.from({ length: 50 }, (_, frame) =>
      Object.assign(panned(2000, frame), { width: 64, height: 64 }),
    ),
  });
  for (let frame = 0; frame < frames; frame++) renderer.draw(map, cameras[frame % cameras.length]!);
};
