import type { ContenderName } from "./page.ts";
import type { WorkloadName } from "./workload.ts";

/** Engines that are measured together on one workload. */
export interface League {
  workload: WorkloadName;
  ours: ContenderName;
  /** Every peer that can draw it. */
  peers: readonly ContenderName[];
  /** How many times as fast as the best of them we mean to be in each scenario. */
  wholeFrame: readonly number[];
  mainThread?: readonly (number | undefined)[];
  /** The same for loading JSON and `.twmap`. Then the bytes that a layer-cell may keep, or how many times fewer than the best peer. */
  loading?: { json: number; twmap?: number; bytes?: number; fewerBytes?: number };
  /** Another set-up of ours, which is shown beside it. */
  beside?: ContenderName;
}

const ours = "Tilewright";
const tilemaps = ["@pixi/tilemap", "@pixi/tilemap, tuned"] as const;
/** Phaser's GPU layer takes one tileset, and like angry-pixel is only orthogonal. angry-pixel has no flips. */
const versatile = ["Phaser layer", "melonJS", ...tilemaps] as const;

/** Every league, by the name of its suite. */
export const LEAGUES = {
  frames: {
    workload: "base",
    ours,
    peers: [...versatile, "Phaser GPU layer", "angry-pixel"],
    wholeFrame: [4, 5, 4],
    mainThread: [undefined, undefined, 10],
    loading: { json: 1.3, twmap: 3, bytes: 2.5 },
  },
  rich: { workload: "rich", ours, peers: versatile, wholeFrame: [2] },
  isometric: { workload: "isometric", ours, peers: versatile, wholeFrame: [2] },
  hexagonal: { workload: "hexagonal", ours, peers: versatile, wholeFrame: [2] },
  pixi: {
    workload: "base",
    ours: "Tilewright on Pixi",
    peers: tilemaps,
    wholeFrame: [2, 5, 1.5],
    mainThread: [1, 1],
  },
  phaser: {
    workload: "base",
    ours: "Tilewright in Phaser",
    beside: "Tilewright in Phaser, WebGL2",
    peers: ["Phaser layer", "Phaser GPU layer"],
    wholeFrame: [2.5, 2.5, 2.5],
    loading: { json: 4, fewerBytes: 20 },
  },
  canvas: {
    workload: "base",
    ours: "Tilewright on Canvas2D",
    peers: ["Phaser on Canvas2D"],
    wholeFrame: [1.5, 1.5, 1.5],
  },
} satisfies Record<string, League>;
