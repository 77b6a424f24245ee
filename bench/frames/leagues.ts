import type { ContenderName } from "./page.ts";
import type { WorkloadName } from "./workload.ts";

/** Engines that are measured together on one workload. */
export interface League {
  workload: WorkloadName;
  ours: ContenderName;
  /** Every peer that can draw it, set up as its docs advise. */
  peers: readonly ContenderName[];
  /** A peer that is set up beyond its docs, and so is compared apart. */
  tuned?: ContenderName;
  /** How many times as fast as the best of them we mean to be in each scenario. */
  wholeFrame: readonly number[];
  mainThread?: readonly number[];
  /** The same for loading JSON and `.twmap`, and the bytes that a layer-cell may keep. */
  loading?: { json: number; twmap: number; bytes: number };
}

const ours = "Tilewright";
const tuned = "@pixi/tilemap, tuned";
/** Phaser's GPU layer takes one tileset, and like angry-pixel is only orthogonal. angry-pixel has no flips. */
const versatile = ["Phaser layer", "melonJS", "@pixi/tilemap"] as const;

/** Every league, by the name of its suite. */
export const LEAGUES = {
  frames: {
    workload: "base",
    ours,
    peers: [...versatile, "Phaser GPU layer", "angry-pixel"],
    tuned,
    wholeFrame: [3, 3, 3.5],
    mainThread: [3, 3, 10],
    loading: { json: 1.5, twmap: 2.5, bytes: 2.5 },
  },
  rich: { workload: "rich", ours, peers: versatile, tuned, wholeFrame: [2] },
  isometric: { workload: "isometric", ours, peers: versatile, tuned, wholeFrame: [2] },
  hexagonal: { workload: "hexagonal", ours, peers: versatile, tuned, wholeFrame: [2] },
  pixi: {
    workload: "base",
    ours: "Tilewright on Pixi",
    peers: ["@pixi/tilemap"],
    tuned,
    wholeFrame: [1.5, 1.5, 1.5],
  },
  canvas: {
    workload: "base",
    ours: "Tilewright on Canvas2D",
    peers: ["Phaser on Canvas2D"],
    wholeFrame: [1.5, 1.5, 1.5],
  },
} satisfies Record<string, League>;
