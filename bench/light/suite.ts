import { withPage } from "../browser.ts";
import { bytesAllocated } from "../heap.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";
import type { LightRun, LitEngine } from "./page.ts";

const ENGINES: LitEngine[] = ["Tilewright", "Phaser layer", "Phaser GPU layer"];
const STILL_FRAMES = 2000;

/** What 100 lights add to a whole frame, beside Phaser's own, and what they allocate while they stand still. */
export const light: Suite = ({ rounds, frames }) =>
  withPage(new URL("page.ts", import.meta.url), async (visit) => {
    const runs = new Map<LitEngine, LightRun[]>(ENGINES.map((engine) => [engine, []]));
    let bytes = NaN;
    for (let round = 0; round < rounds; round++) {
      for (const engine of ENGINES) {
        await visit(async (page) => {
          runs
            .get(engine)!
            .push(await page.evaluate((args) => measureLights(...args), [engine, frames] as const));
          if (round > 0 || engine !== "Tilewright") return;
          // The GPU would only make this slow.
          await page.evaluate(() => {
            const gl = document.querySelector("canvas")!.getContext("webgl2")!;
            gl.enable(gl.SCISSOR_TEST);
            gl.scissor(0, 0, 1, 1);
          });
          const stand = (): Promise<void> => page.evaluate((count) => standStill(count), STILL_FRAMES);
          for (let pass = 0; pass < 25; pass++) await stand();
          bytes = Math.round((await bytesAllocated(page, stand)) / STILL_FRAMES);
        });
      }
    }
    const rows = Array.from(runs, ([engine, own]) => ({
      engine,
      unlit: spreadOf(own.map((run) => run.unlit)),
      moving: spreadOf(own.map((run) => run.moving - run.unlit)),
      standing: spreadOf(own.map((run) => run.standing - run.unlit)),
      colors: Math.min(...own.map((run) => run.colors)),
    }));
    const [ours, ...peers] = rows.map((row) => row.moving.median);
    return {
      rows,
      table: [
        [
          "Milliseconds of a whole frame",
          "With no light",
          "100 moving lights add",
          "100 standing lights add",
        ],
        ...rows.map((row) => [row.engine, ...[row.unlit, row.moving, row.standing].map(showSpread)]),
      ],
      faults: rows.filter(({ colors }) => colors < 50).map(({ engine }) => `${engine} showed no lights.`),
      scores: [
        { measure: "What 100 moving lights add to a frame", value: Math.min(...peers) / ours!, atLeast: 2 },
        { measure: "Bytes allocated in a frame of 100 standing lights", value: bytes, atMost: 0 },
      ],
    };
  });
