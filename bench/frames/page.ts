import type { ContenderName, Start } from "./contender.ts";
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

/** What one engine did in one browser. Times are in milliseconds. */
export interface Run {
  /** From JSON text in hand to the first finished frame. */
  load: number;
  /** For each scenario: the mean times of a frame, and the share of pixels that were wrong afterwards. */
  scenarios: { mainThread: number; wholeFrame: number; wrong: number }[];
}

declare global {
  /** Measures one engine. */
  var measure: (name: ContenderName, frames: number) => Promise<Run>;
}

const WARM_UP_FRAMES = 10;

const STARTS: Record<ContenderName, () => Promise<Start>> = {
  Tilewright: async () => (await import("./contenders/tilewright.ts")).startTilewright,
  "Phaser layer": async () => (await import("./contenders/phaser.ts")).startPhaser(false),
  "Phaser GPU layer": async () => (await import("./contenders/phaser.ts")).startPhaser(true),
};

globalThis.measure = async (name, frames) => {
  const layers = makeLayers();
  const json = toTiledJson(layers);
  const sheet = makeSheet();
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW));
  const load = await (await STARTS[name]())(canvas, sheet);

  const loadStart = performance.now();
  const contender = await load(json);
  const { gl } = contender;
  const pixel = new Uint8Array(4);
  // Reading a pixel back waits for the GPU to finish the frame.
  const finish = (): void => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  contender.frame(cameraAt(0, 1).x, cameraAt(0, 1).y, 1, []);
  finish();
  const loadTime = performance.now() - loadStart;

  const scenarios = SCENARIOS.map(({ zoom, edits: editCount }) => {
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
      finish();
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
  return { load: loadTime, scenarios };
};
