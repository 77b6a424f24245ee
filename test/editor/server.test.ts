import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { expect, test } from "vitest";
import { blocks, pngOf, RED } from "../support/canvas.ts";
import { startServer, tilewright } from "../support/command.ts";
import { tmx } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";

const PNG = pngOf(blocks([[RED]], 16));
const MAP = tmx(
  '<tileset firstgid="1" source="../sets/t.tsx"/><imagelayer><image source="../secret.txt"/></imagelayer>',
);

async function serve(command, place, ...flags) {
  const at = folderWith({
    "maps/map.tmx": MAP,
    "maps/package.json": '{ "name": "game" }',
    "maps/App.tsx": "export const App = () => <map />;",
    "maps/.env": "KEY=1",
    "sets/t.tsx": '<tileset tilewidth="16" tileheight="16"><image source="t.png"/></tileset>',
    "sets/t.png": PNG,
    "sets/other.png": PNG,
    "sets/other.tmx": tmx('<imagelayer><image source="other.png"/></imagelayer>'),
    "secret.txt": "secret",
  });
  symlinkSync(at("sets"), at("maps/door"));
  symlinkSync(at("sets/other.tmx"), at("maps/alias.tmx"));
  symlinkSync(at("sets/new.tmx"), at("maps/dangling.tmx"));
  symlinkSync(at("maps/.env"), at("maps/env.png"));
  const { url } = await startServer(
    command,
    at(place),
    "--port",
    "0",
    ...flags.map((flag) => flag.replace("DIR", at("maps"))),
  );
  const call = async (route, query, { body, ...options } = {}) => {
    const path = `/api/${route}?${new URLSearchParams({ token: url.searchParams.get("token"), ...query })}`;
    const [response] = await once(
      request({ host: url.hostname, port: url.port, path, ...options }).end(body),
      "response",
    );
    return {
      status: response.statusCode,
      stamp: response.headers["x-stamp"],
      text: (await response.toArray()).join(""),
    };
  };
  const read = (name, map = "maps/map.tmx") => call("file", { location: at(name), for: at(map) });
  const write = (name, body = MAP, stamp = "") =>
    call("file", { location: `${at()}/${name}`, stamp }, { method: "PUT", body });
  return { at, url, call, read, write };
}

async function statuses(names, call) {
  const found = {};
  for (const name of names) found[name] = (await call(name)).status;
  return found;
}

test("it answers only its own page, on loopback, with the token", async () => {
  const { at, url, call } = await serve("edit", "maps");
  const query = { location: at("maps/new.tmx") };
  expect(url.hostname).toBe("127.0.0.1");
  for (const [route, options] of [
    ["folder", {}],
    ["file", { method: "PUT", body: MAP }],
    ["stamps", { method: "POST" }],
  ]) {
    const answers = [
      await call(route, { ...query, token: "" }, options),
      await call(route, { ...query, token: "0".repeat(32) }, options),
      await call(route, query, { ...options, headers: { host: "example.com" } }),
      await call(route, query, { ...options, headers: { origin: "https://example.com" } }),
      await call(route, query, { ...options, headers: { origin: "null" } }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 403, 403]);
  }
  expect(existsSync(at("maps/new.tmx"))).toBe(false);
  expect(JSON.parse((await call("folder", {})).text).files).toEqual({
    map: ["map.tmx"],
    tileset: [],
    template: [],
    image: [],
    project: [],
  });
});

test("outside its folder it reads only what an opened map refers to, and nowhere what is no part of a map", async () => {
  const { read } = await serve("edit", "maps");
  const expected = {
    "maps/map.tmx": 200,
    "sets/t.tsx": 200,
    "sets/t.png": 200,
    "sets/other.png": 403,
    "maps/door/other.png": 403,
    "maps/alias.tmx": 403,
    "secret.txt": 422,
    "maps/.env": 422,
    "maps/env.png": 422,
    "maps/package.json": 422,
    "maps/App.tsx": 422,
  };
  expect(await statuses(Object.keys(expected), read)).toEqual(expected);
  expect((await read("sets/other.png", "sets/other.tmx")).status).toBe(403);
});

test("--root confines even that, and view follows the same rules and writes nothing", async () => {
  const confined = await serve("edit", "maps", "--root", "DIR");
  expect(await confined.read("sets/t.tsx")).toMatchObject({
    status: 403,
    text: expect.stringContaining("outside the root"),
  });
  expect(tilewright("edit", confined.at("nowhere"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such folder"),
  });
  const { read, write } = await serve("view", "maps/map.tmx");
  expect(
    [await read("sets/t.png"), await read("secret.txt"), await write("maps/new.tmx")].map(
      ({ status }) => status,
    ),
  ).toEqual([200, 404, 405]);
});

test("it writes only map and image files, under its folder, and not over a change", async () => {
  const { at, read, write } = await serve("edit", "maps");
  const refused = [
    "sets/new.tmx",
    "maps/../new.tmx",
    "maps/door/new.tmx",
    "maps/alias.tmx",
    "maps/dangling.tmx",
    "maps/run.sh",
    "maps/.git/x.tmx",
    "maps/package.json",
    "maps/x.png",
    "maps/x.ldtk",
  ];
  expect(await statuses(refused, write)).toEqual(Object.fromEntries(refused.map((name) => [name, 403])));
  expect(
    [await write("maps/x.tmx", "#!/bin/sh"), await write("maps/env.png", PNG)].map(({ status }) => status),
  ).toEqual([403, 403]);
  expect([existsSync(at("sets/new.tmx")), readFileSync(at("maps/package.json"), "utf8")]).toEqual([
    false,
    '{ "name": "game" }',
  ]);

  const { stamp } = await read("maps/map.tmx");
  const answers = [
    await write("maps/deep/new.TMX"),
    await write("maps/art.png", PNG),
    await write("maps/map.tmx", tmx("")),
    await write("maps/map.tmx", tmx(""), stamp),
    await write("maps/map.tmx", MAP, stamp),
  ];
  expect([answers.map(({ status }) => status), readFileSync(at("maps/map.tmx"), "utf8")]).toEqual([
    [200, 200, 412, 200, 412],
    tmx(""),
  ]);
});
