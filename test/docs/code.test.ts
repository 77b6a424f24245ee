import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { programsOf } from "./programs.ts";
import { project, serve } from "./project.ts";
import { runInBrowser, runInNode } from "./run-program.ts";

const programs = programsOf();
const named = (kind) => [...programs.keys()].filter((name) => name.endsWith(`.${kind}`));

/** Gives a function that runs one of a project's programs in a browser. */
async function site(at) {
  const { context, url } = await serve(at);
  return (name, seconds) => runInBrowser(context, `${url}?${name}`, seconds);
}

test("the manual's code compiles", async () => {
  const at = await project(Object.fromEntries(programs));
  expect(
    spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "-p", at()], { encoding: "utf8" }),
  ).toMatchObject({ stdout: "", status: 0 });
});

test.for(named("node"))("the code of %s runs", async (name) => {
  const at = await project(Object.fromEntries(programs));
  expect(runInNode(at(`${name}.ts`), at("public"))).toBeUndefined();
});

test("the rest of the manual's code runs in a browser", async () => {
  const run = await site(await project(Object.fromEntries(programs)));
  const failures = [];
  for (const name of named("browser")) {
    const failure = await run(name);
    if (failure !== undefined) failures.push(`${name}: ${failure}`);
  }
  expect(failures).toEqual([]);
});

test("in Node, code fails if it throws, waits for ever or leaves a server open", async () => {
  const serving = `import { createServer } from "node:http";
    const server = createServer().listen(0, "127.0.0.1");
    await new Promise((resolve) => server.once("listening", resolve));`;
  const at = await project({
    "throws.node": 'throw new Error("Thrown.");',
    "waits.node": "await new Promise(() => {});",
    "serves.node": serving,
    "closes.node": `${serving} server.close();`,
  });
  const run = (name, seconds) => runInNode(at(`${name}.node.ts`), at(), seconds);
  expect([run("throws"), run("waits"), run("serves", 2), run("closes")]).toEqual([
    expect.stringContaining("Thrown."),
    expect.stringContaining("ended with 13"),
    "no end after 2 s",
    undefined,
  ]);
});

test("in a browser, code fails if it throws, waits for ever or loops for ever", async () => {
  const run = await site(
    await project({
      "throws.browser": 'throw new Error("Thrown.");',
      "waits.browser": "await new Promise(() => {});",
      "loops.browser": "for (;;);",
      "ends.browser": "await Promise.resolve();",
    }),
  );
  expect(await run("throws.browser")).toBe("Thrown.");
  expect(await run("waits.browser", 1)).toBe("no end after 1 s");
  expect(await run("loops.browser", 1)).toBe("no end after 1 s");
  expect(await run("ends.browser")).toBeUndefined();
});
