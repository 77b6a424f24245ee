import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { loadImage } from "tilewright";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { sharedBrowser } from "./browser.ts";
import { ROOT } from "./command.ts";
import { Picture } from "./picture.ts";

// What `npm start` runs after its setup, which would rebuild dist/ under the other tests.
const { scripts } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
export const START = ["--import", ...scripts.start.split(" && ").at(-1).split(" "), "--no-open"];

/** Runs in the page. Frames come only when asked for, so that a game plays the same however slow the machine is. */
function takeOverFrames() {
  const waiting = [];
  let time = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  window.playFrames = async (most, milliseconds, until) => {
    const labels = () =>
      ["cell", "score", "message"].map((id) => document.getElementById(id).textContent).join(" | ");
    const isDone = () => until && new RegExp(until).test(labels());
    for (let frame = 0; frame < most && !isDone(); frame++) {
      time += milliseconds;
      for (const callback of waiting.splice(0)) callback(time);
      await Promise.resolve();
    }
    return labels();
  };
}

/** Serves the front page for the tests of one file. */
export function serveGames() {
  const site = gamesSite();
  let server;
  beforeAll(async () => {
    server = spawn(process.execPath, [...START, "--port", "0"], {
      cwd: ROOT,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    site.url = new URL(String(line).trim());
  });
  afterAll(() => server.kill());
  return site;
}

/** Opens the games at a `url`, which the caller sets. An error in a page fails its test, unless `allowErrors`. */
export function gamesSite({ allowErrors = false } = {}) {
  const site = { url: undefined, visit, play };

  async function visit(path, options, ...scriptsFirst) {
    const context = await (await sharedBrowser()).newContext(options);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on(
      "console",
      (message) => message.text().startsWith("Tilewright:") && errors.push(new Error(message.text())),
    );
    onTestFinished(async () => {
      await context.close();
      if (errors.length > 0 && !allowErrors) throw errors[0];
    });
    for (const script of scriptsFirst) await page.addInitScript(script);
    await page.goto(new URL(path, site.url).href);
    return page;
  }

  /** Opens a game. Its labels are read as "cell | score | message". */
  async function play(name, { prepare, frame = 50, ...options } = {}) {
    const page = await visit(
      `${name}/`,
      { viewport: { width: 400, height: 256 }, ...options },
      takeOverFrames,
      ...(prepare ? [prepare] : []),
    );
    const frames = (count, until) =>
      page.evaluate((args) => playFrames(...args), [count, frame, until?.source]);
    const begin = async () => {
      while ((await frames(1)).startsWith(" |")) await page.waitForTimeout(50);
      return frames(0);
    };
    /** Holds some keys until the labels match, and throws if they never do. */
    const hold = async (keys, until) => {
      for (const key of keys) await page.keyboard.down(key);
      const labels = await (typeof until === "number" ? frames(until) : frames(400, until));
      for (const key of keys) await page.keyboard.up(key);
      if (until.test?.(labels) === false)
        throw new Error(`Holding [${keys}] led to "${labels}", not ${until}.`);
      return labels;
    };
    const shot = async (clip) => {
      const png = await page.screenshot({ clip });
      return new Picture((await loadImage("shot", { read: async () => png })).pixels);
    };
    await begin();
    return {
      page,
      frames,
      hold,
      shot,
      wait: (until) => hold([], until),
      reload: () => page.reload().then(begin),
    };
  }
  return site;
}

/** How many pixels of a picture have a colour. */
export function countOf(color, picture) {
  return Array.from({ length: picture.width * picture.height }).filter(
    (_, index) => picture.at(index % picture.width, index / picture.width) === color,
  ).length;
}
