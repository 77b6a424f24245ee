// Loads damaged copies of the fixtures, under a cap on memory and time. See docs/development.md.
// Each try damages one file of test/fixtures, by its bytes or within its syntax, and loads what needs it. A .twmap
// mostly has its checksums mended. A patch is applied to its map, which a refused one must leave as it was. A third of
// the maps that open are also written, read back, compared and merged. A try fails if it throws anything but a
// TilewrightError, takes 10 s, or outgrows a heap of 256 MB or 768 MB in all. `npm test` runs 600 tries, and `npm run
// test:release` 3,000.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Command } from "commander";

const HEAP_MEGABYTES = 256;
/** Far longer than any try needs, so that a busy machine is not taken for a hang. */
const SECONDS_A_TRY = 10;
const SECONDS_TO_START = 60;

const { tries, from, jobs, only } = new Command("npm run fuzz --")
  .option("--tries <n>", "how many files to try", Number, 300_000)
  .option("--from <n>", "the number of the first try, which is its seed", Number, 0)
  .option("--jobs <n>", "how many processes to run", Number, 1)
  .option("--only <text>", "try only the maps and patches whose names hold this", "")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ tries: number; from: number; jobs: number; only: string }>();

const tally = new Map<string, { opened: number; refused: number; failed: number }>();
let slowest = 0;

function note(index: number, file: string, outcome: "opened" | "refused" | "failed", why = ""): void {
  const kind = path.extname(file);
  if (!tally.has(kind)) tally.set(kind, { opened: 0, refused: 0, failed: 0 });
  tally.get(kind)![outcome]++;
  if (outcome === "failed")
    console.log(`FAIL  --from ${index} --tries 1${only && ` --only ${only}`}, in ${file}: ${why}`);
  if (process.stderr.isTTY && index % 500 === 0) process.stderr.write(`Try ${index}\r`);
}

/** Runs tries in one process until they are done or it dies, and returns the number of the next. */
async function runSome(first: number, end: number): Promise<number> {
  const worker = fileURLToPath(new URL("worker.ts", import.meta.url));
  const child = spawn(
    process.execPath,
    [...process.execArgv, `--max-old-space-size=${HEAP_MEGABYTES}`, worker, String(first), String(end), only],
    {
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const closed = once(child, "close");
  let current: { index: number; file: string; started: number } | undefined;
  let watchdog = setTimeout(() => child.kill("SIGKILL"), SECONDS_TO_START * 1000);
  for await (const line of createInterface(child.stdout)) {
    const [word = "", ...rest] = line.split(" ");
    if (word === "try") {
      current = { index: Number(rest[0]), file: rest.slice(1).join(" "), started: performance.now() };
      clearTimeout(watchdog);
      watchdog = setTimeout(() => child.kill("SIGKILL"), SECONDS_A_TRY * 1000);
    } else {
      slowest = Math.max(slowest, performance.now() - current!.started);
      note(
        current!.index,
        current!.file,
        word as "opened",
        word === "failed" ? (JSON.parse(rest.join(" ")) as string) : "",
      );
    }
  }
  const [code] = (await closed) as [number | null];
  clearTimeout(watchdog);
  if (code === 0) return end;
  if (!current) throw new Error("The worker did not start.");
  note(
    current.index,
    current.file,
    "failed",
    child.killed ? `no end after ${SECONDS_A_TRY} s` : "the process died",
  );
  return current.index + 1;
}

await Promise.all(
  Array.from({ length: jobs }, async (_, job) => {
    const [first = 0, end = 0] = [job, job + 1].map((share) => from + Math.floor((tries * share) / jobs));
    for (let next = first; next < end;) next = await runSome(next, end);
  }),
);
const rows = [...tally].toSorted(([a], [b]) => a.localeCompare(b));
console.table(Object.fromEntries(rows));
const failures = rows.reduce((sum, [, { failed }]) => sum + failed, 0);
console.log(`${tries} tries, ${failures} failures; the slowest took ${Math.round(slowest)} ms.`);
process.exitCode = failures > 0 ? 1 : 0;
