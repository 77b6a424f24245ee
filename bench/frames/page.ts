import { type Contender, type ContenderName, readBack, type Start } from "./contender.ts";
import { wrongShare } from "./pixel-check.ts";
import {
  cameraAt,
  makeEdits,
  makeLayers,
  makeSheet,
  SCENARIOS,
  seeded,
  SIDE,
  toTiledJson,
  VIEW,
} from "./workload.ts";

/** The mean times of a frame in one scenario, in milliseconds, and the share of pixels that were wrong afterwards. */
export interface Timing {
  mainThread: number;
  wholeFrame: number;
  wrong: number;
}

declare global {
  /** Starts an engine, with the map's text at hand. */
  var startEngine: (name: ContenderName) => Promise<void>;
  /** Loads the map, and gives the milliseconds to its first finished frame. */
  var loadWorkload: () => Promise<number>;
  /** Times each scenario. */
  var timeFrames: (frames: number) => Timing[];
}

const WARM_UP_FRAMES = 10;

const ours = (): Promise<typeof import("./contenders/tilewright.ts")> => import("./contenders/tilewright.ts");
const STARTS: Record<ContenderName, () => Promise<Start>> = {
  Tilewright: async () => (await ours()).startTilewright("webgl"),
  "Tilewright on Canvas2D": async () => (await ours()).startTilewright("canvas"),
  "Tilewright on Pixi": async () => (await import("./contenders/tilewright-pixi.ts")).startTilewrightOnPixi,
  "Phaser layer": async () => (await import("./contenders/phaser.ts")).startPhaser("layer"),
  "Phaser GPU layer": async () => (await import("./contenders/phaser.ts")).startPhaser("gpu"),
  "Phaser on Canvas2D": async () => (await import("./contenders/phaser.ts")).startPhaser("canvas"),
  melonJS: async () => (await import("./contenders/melon.ts")).startMelon,
  "@pixi/tilemap": async () => (await import("./contenders/pixi-tilemap.ts")).startPixiTilemap,
  "angry-pixel": async () => (await import("./contenders/angry-pixel.ts")).startAngryPixel,
};

const layers = makeLayers();
const json = toTiledJson(layers);
const sheet = makeSheet();
let load: Awaited<ReturnType<Start>>;
let contender: Contender;

globalThis.startEngine = async (name) => {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW));
  // Text is built in pieces and joined at its first use, which would count as the engine's time and memory.
  JSON.parse(json);
  load = await (await STARTS[name]())(canvas, sheet);
};

globalThis.loadWorkload = async () => {
  const start = performance.now();
  contender = await load(json);
  contender.frame(cameraAt(0, 1).x, cameraAt(0, 1).y, 1, []);
  readBack(contender, 1, 1);
  return performance.now() - start;
};

globalThis.timeFrames = (frames) =>
  SCENARIOS.map(({ zoom, edits: editCount }) => {
    const random = seeded(3);
    let mainThread = 0;
    let wholeFrame = 0;
    for (let frame = -WARM_UP_FRAMES; frame < frames; frame++) {
      const centre = cameraAt(frame, zoom);
      const edits = makeEdits(editCount, centre, random);
      for (const { layer, col, row, gid } of edits) layers[layer]![row * SIDE + col] = gid;
      const start = performance.now();
      contender.frame(centre.x, centre.y, zoom, edits);
      const issued = performance.now();
      readBack(contender, 1, 1);
      if (frame < 0) continue;
      mainThread += (issued - start) / frames;
      wholeFrame += (performance.now() - start) / frames;
    }
    return {
      mainThread,
      wholeFrame,
      wrong: wrongShare(contender, layers, sheet, cameraAt(frames, zoom), zoom),
    };
  });
