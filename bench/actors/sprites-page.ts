import { Camera, Sprite, type TileMap } from "tilewright";
import { hasTime, readBack } from "../frames/contender.ts";
import { VIEW } from "../frames/workload.ts";
import { type BackEnd, openHost } from "./back-ends.ts";
import {
  advance,
  type CrowdEngine,
  makeCrowd,
  makeMap,
  paintPlainly,
  type Piece,
  piecesOf,
  tileset,
} from "./crowd.ts";
import { type Peer, PEERS } from "./peers.ts";

/** The mean milliseconds of a frame, its draw calls, and how many pixels of the last were wrong. */
export interface SpriteRun {
  mainThread: number;
  wholeFrame: number;
  drawCalls: number | undefined;
  wrongPixels: number;
}

declare global {
  /** Times frames with 10,000 moving sprites. */
  var measureSprites: (engine: BackEnd | Peer, frames: number, turned: boolean) => Promise<SpriteRun>;
}

/** Enough for every engine's code to be optimised, and its buffers to have grown. */
const WARM_UP_FRAMES = 30;

async function startOurs(backEnd: BackEnd, map: TileMap, crowd: readonly Piece[]): Promise<CrowdEngine> {
  const host = await openHost(backEnd);
  const renderer = host.create(map);
  const camera = new Camera({ ...VIEW, x: VIEW.width / 2, y: VIEW.height / 2 });
  const sprites = crowd.map(({ turn, ...piece }) => new Sprite({ tileset, ...piece, ...turn }));
  const canvas = document.querySelector("canvas")!;
  return {
    context: canvas.getContext("webgl2") ?? canvas.getContext("2d")!,
    move: () =>
      crowd.forEach(({ x, y, turn }, index) => {
        sprites[index]!.x = x;
        sprites[index]!.y = y;
        if (turn) sprites[index]!.rotation = turn.rotation;
      }),
    draw() {
      renderer.draw(map, camera, { sprites });
      return renderer.stats.drawCalls;
    },
  };
}

globalThis.measureSprites = async (name, frames, turned) => {
  const map = makeMap(128, 128);
  const crowd = makeCrowd(10_000, turned);
  const ground = piecesOf(map, "Ground");
  const sorted = [...piecesOf(map, "Walls"), ...crowd];
  const engine = await (name in PEERS
    ? PEERS[name as Peer](
        document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW)),
        paintPlainly(ground).canvas,
        sorted,
      )
    : startOurs(name as BackEnd, map, crowd));
  const timeFrames = (most: number): Omit<SpriteRun, "wrongPixels"> => {
    let [mainThread, wholeFrame, count] = [0, 0, 0];
    let drawCalls: number | undefined;
    for (; count < most && hasTime(count, wholeFrame); count++) {
      advance(crowd);
      engine.move();
      const start = performance.now();
      drawCalls = engine.draw() ?? undefined;
      mainThread += performance.now() - start;
      readBack(engine, 1, 1);
      wholeFrame += performance.now() - start;
    }
    return { mainThread: mainThread / count, wholeFrame: wholeFrame / count, drawCalls };
  };
  timeFrames(WARM_UP_FRAMES);
  const run = timeFrames(frames);
  const [shown, right] = [engine, { context: paintPlainly(ground, sorted) }].map((each) =>
    readBack(each, VIEW.width, VIEW.height),
  );
  return { ...run, wrongPixels: shown!.filter((pixel, at) => pixel !== right![at]).length };
};
