import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { ObjectLayer, TileLayer, TileMap } from "tilewright";
import * as edit from "tilewright/edit";
import { transformWithOxc } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { dumpMap } from "../../tools/dump-map.ts";
import { editBatches, makeEdits } from "../support/any-edit.ts";
import { anyMap, buildAnyMap } from "../support/any-map.ts";
import { ROOT } from "../support/command.ts";
import { runs } from "../support/length.ts";

/** The manual's own `host` and `join`. Without `rules`, the line that refuses patches is left out. */
async function recipe(rules) {
  const functions = readFileSync(`${ROOT}docs/server.md`, "utf8").match(
    /^(?:async )?function (?:host|join)\([^]*?^}/gm,
  );
  const { code } = await transformWithOxc(functions.join("\n"), "recipe.ts");
  const body = rules ? code : code.replace(/if \(patch\.map .*/, "");
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function(...Object.keys(edit), `${body.replace("export {};", "")}; return { host, join };`)(
    ...Object.values(edit),
  );
}

async function table(load, rules) {
  const { host, join } = await recipe(rules);
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: 2 ** 20 });
  await once(server, "listening");
  const close = () => [server.clients.forEach((client) => client.terminate()), server.close()];
  const maps = [load()];
  host(maps[0], load(), server);
  const sockets = [];
  const connect = () => new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const seat = async () => {
    const [map, socket] = [load(), connect()];
    await join(map, socket);
    sockets.push(socket);
    maps.push(map);
    return map;
  };
  /** Two round trips: the first gets each client's patches to the server, and the second all its answers back. */
  const quiet = async () => {
    await Promise.resolve();
    for (let trip = 0; trip < 2; trip++)
      await Promise.all(sockets.map((socket) => (socket.ping(), once(socket, "pong"))));
  };
  return { maps, seat, quiet, connect, close };
}

function silenced() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

test("the server settles clashes, refuses what its rules forbid, survives rubbish, and catches a latecomer up", async () => {
  const warn = silenced();
  const { maps, seat, quiet, connect, close } = await table(() => {
    const map = new TileMap({ width: 4, height: 1, tileWidth: 8 });
    map.addLayer(new TileLayer("Ground"));
    map.addLayer(new ObjectLayer("Things"));
    return map;
  }, true);
  onTestFinished(close);
  const [first, second] = [await seat(), await seat()];
  const bombs = [first, second].map((map) => map.layers[1].addObject({ name: "bomb" }));
  await quiet();
  for (const bomb of bombs) bomb.x = 8;
  await quiet();
  [first, second].forEach((map, index) => map.layers[0].set(0, 0, index + 1));
  await quiet();
  first.removeLayer("Ground");
  maps[0].layers[0].set(3, 0, 9);
  await quiet();
  const vandal = connect();
  await once(vandal, "open");
  for (const rubbish of ["null", "{", '{"v":1,"cells":7}', "x".repeat(2 ** 21)]) vandal.send(rubbish);
  await once(vandal, "close");
  await seat();

  expect(warn).toHaveBeenCalledTimes(6);
  expect([maps[0].layers[0].read().join(), maps[0].layers[1].objects.map(({ x }) => x)]).toEqual([
    expect.stringMatching(/^[12],0,0,9$/),
    [8, 8],
  ]);
  for (const map of maps) expect(dumpMap(map)).toEqual(dumpMap(maps[0]));
});

test("whatever the server and two clients do at once, all end with the same map", async () => {
  silenced();
  const property = fc.asyncProperty(anyMap, editBatches, async (plan, batches) => {
    const { maps, seat, quiet, close } = await table(() => buildAnyMap(plan), false);
    try {
      await Promise.all([seat(), seat()]);
      for (const edits of batches) {
        edits.forEach((one, index) => makeEdits(maps[(index + 1) % 3], [one]));
        await (edits.length % 2 ? Promise.resolve() : new Promise(setImmediate));
      }
      await quiet();
      for (const map of maps) expect(dumpMap(map)).toEqual(dumpMap(maps[0]));
    } finally {
      close();
    }
  });
  await fc.assert(property, { numRuns: runs(100) });
});
