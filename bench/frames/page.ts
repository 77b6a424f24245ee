import { type Contender, hasTime, readBack, type Start } from "./contender.ts";
import { frameAt } from "./motion.ts";
import { wrongShare } from "./pixel-check.ts";
import { makeSheets } from "./sheets.ts";
import { toTiledJson } from "./tiled-json.ts";
import { makeLayers, VIEW, type Workload, type WorkloadName, WORKLOADS } from "./workload.ts";

/** The mean times of a frame in one scenario, in milliseconds, and the share of pixels that were wrong afterwards. */
export interface Timing {
  mainThread: number;
  wholeFrame: number;
  wrong: number;
}

declare global {
  /** Starts an engine, with the map's text at hand. */
  var startEngine: (name: ContenderName, workload: WorkloadName) => Promise<void>;
  /** Loads the map, and gives the milliseconds to its first finished frame. */
  var loadWorkload: () => Promise<number>;
  /** Times each scenario. */
  var timeFrames: (frames: number) => Timing[];
}

const WARM_UP_FRAMES = 10;
/** Those frames are drawn again and again for this long, so that a quick engine's code is compiled before it is timed. */
const WARM_UP_MILLISECONDS = 500;

const ours = (): Promise<typeof import("./contenders/tilewright.ts")> => import("./contenders/tilewright.ts");
const inPhaser = (): Promise<typeof import("./contenders/tilewright-phaser.ts")> =>
  import("./contenders/tilewright-phaser.ts");
const STARTS = {
  Tilewright: async () => (await ours()).startTilewright("webgl"),
  "Tilewright from .twmap": async () => (await ours()).startTilewright("webgl", "map.twmap"),
  "Tilewright on Canvas2D": async () => (await ours()).startTilewright("canvas"),
  "Tilewright on Pixi": async () => (await import("./contenders/tilewright-pixi.ts")).startTilewrightOnPixi,
  "Tilewright in Phaser": async () => (await inPhaser()).startTilewrightInPhaser("webgl"),
  "Tilewright in Phaser, WebGL2": async () => (await inPhaser()).startTilewrightInPhaser("webgl2"),
  "Phaser layer": async () => (await import("./contenders/phaser.ts")).startPhaser("layer"),
  "Phaser GPU layer": async () => (await import("./contenders/phaser.ts")).startPhaser("gpu"),
  "Phaser on Canvas2D": async () => (await import("./contenders/phaser.ts")).startPhaser("canvas"),
  melonJS: async () => (await import("./contenders/melon.ts")).startMelon,
  "@pixi/tilemap": async () => (await import("./contenders/pixi-tilemap.ts")).startPixiTilemap(false),
  "@pixi/tilemap, tuned": async () => (await import("./contenders/pixi-tilemap.ts")).startPixiTilemap(true),
  "angry-pixel": async () => (await import("./contenders/angry-pixel.ts")).startAngryPixel,
} satisfies Record<string, () => Promise<Start>>;

/** The name of an engine. */
export type ContenderName = keyof typeof STARTS;

let workload: Workload;
let layers: Uint32Array[];
let json: string;
let load: Awaited<ReturnType<Start>>;
let contender: Contender;

globalThis.startEngine = async (name, workloadName) => {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW));
  workload = WORKLOADS[workloadName];
  layers = makeLayers(workload);
  json = toTiledJson(workload, layers);
  // Text is built in pieces and joined at its first use, which would count as the engine's time and memory.
  JSON.parse(json);
  load = await (await STARTS[name]())({ workload, canvas, sheets: makeSheets(workload) });
};

globalThis.loadWorkload = async () => {
  const first = frameAt(workload, workload.scenarios[0]!, -WARM_UP_FRAMES);
  const start = performance.now();
  contender = await load(json);
  contender.frame(first);
  readBack(contender, 1, 1);
  return performance.now() - start;
};

globalThis.timeFrames = (frames) =>
  workload.scenarios.map((scenario) => {
    /** The milliseconds until a frame has been issued, and until it is finished. */
    const time = (index: number): [number, number] => {
      const frame = frameAt(workload, scenario, index);
      for (const { layer, col, row, gid } of frame.edits) layers[layer]![row * workload.side + col] = gid;
      const start = performance.now();
      contender.frame(frame);
      const issued = performance.now();
      readBack(contender, 1, 1);
      return [issued - start, performance.now() - start];
    };
    const warm = performance.now() + WARM_UP_MILLISECONDS;
    for (let count = 0; count < WARM_UP_FRAMES / 2 || performance.now() < warm; count++)
      time((count % WARM_UP_FRAMES) - WARM_UP_FRAMES);
    time(-1);

    let mainThread = 0;
    let wholeFrame = 0;
    let count = 0;
    for (; count < frames && hasTime(count, wholeFrame); count++) {
      const [issued, finished] = time(count);
      mainThread += issued;
      wholeFrame += finished;
    }
    const wrong = wrongShare(contender, workload, layers, frameAt(workload, scenario, count));
    return { mainThread: mainThread / count, wholeFrame: wholeFrame / count, wrong };
  });
