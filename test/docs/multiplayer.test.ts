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

/** The manual's own `host` and `follow`. Without `rules`, the line that refuses patches is left out. */
async function recipe(rules) {
  const functions = readFileSync(`${ROOT}docs/server.md`, "utf8").match(
    /^(?:async )?function (?:host|follow)\([^]*?^}/gm,
  );
  const { code } = await transformWithOxc(functions.join("\n"), "recipe.ts");
  const body = rules ? code : code.replace(/if \(patch\.map .*/, "");
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function(...Object.keys(edit), `${body.replace("export {};", "")}; return { host, follow };`)(
    ...Object.values(edit),
  );
}

async function table(load, rules) {
  const { host, follow } = await recipe(rules);
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: 2 ** 20 });
  await once(server, "listening");
  const close = () => [server.clients.forEach((client) => client.terminate()), server.close()];
  const maps = [load()];
  host(maps[0], load(), server);
  const sockets = [];
  const connect = () => new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const seats = new Map();
  /** Connects a map, in place of any socket that it had. */
  const join = async (map) => {
    const socket = connect();
    await seats.get(map).connect(socket);
    sockets.push((seats.get(map).socket = socket));
  };
  const leave = (map) => sockets.splice(sockets.indexOf(seats.get(map).socket), 1)[0].terminate();
  const seat = async (meanwhile) => {
    const map = load();
    seats.set(map, { connect: follow(map, load()) });
    const joined = join(map);
    meanwhile?.(map);
    await joined;
    maps.push(map);
    return map;
  };
  /** Two round trips: the first gets each client's patches to the server, and the second all its answers back. */
  const quiet = async () => {
    await Promise.resolve();
    for (let trip = 0; trip < 2; trip++)
      await Promise.all(sockets.map((socket) => (socket.ping(), once(socket, "pong"))));
  };
  return { maps, seat, join, leave, quiet, connect, close };
}

function level() {
  const map = new TileMap({ width: 4, height: 1, tileWidth: 8 });
  map.addLayer(new TileLayer("Ground"));
  map.addLayer(new ObjectLayer("Things"));
  return map;
}
const seen = ({ layers }) =>
  `${layers[0].read().join("")} ${layers[1].objects.map(({ name }) => name).join()}`;

function silenced() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

test("the server settles clashes, refuses what its rules forbid, survives rubbish, and catches a latecomer up", async () => {
  const warn = silenced();
  const { maps, seat, quiet, connect, close } = await table(level, true);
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

  expect(warn.mock.calls.map((call) => call.join(" "))).toEqual(
    ["has changed there too", "may only change", "payload"].map((words) => expect.stringContaining(words)),
  );
  expect([maps[0].layers[0].read().join(), maps[0].layers[1].objects.map(({ x }) => x)]).toEqual([
    expect.stringMatching(/^[12],0,0,9$/),
    [8, 8],
  ]);
  for (const map of maps) expect(dumpMap(map)).toEqual(dumpMap(maps[0]));
});

test("of two players who take one coin, one gets the prize", async () => {
  silenced();
  const { maps, seat, quiet, close } = await table(level, true);
  onTestFinished(close);
  maps[0].layers[1].addObject({ name: "coin" });
  for (const { layers } of [await seat(), await seat()]) {
    layers[1].removeObject(layers[1].objects[0]);
    layers[1].addObject({ name: "prize" });
  }
  await quiet();
  expect(maps.map(seen)).toEqual(Array(3).fill("0000 prize"));
});

test.each(["commit", "cancel"])(
  "a stroke that meets news ends in step on %s, and undo keeps the news",
  async (end) => {
    const warn = silenced();
    const { maps, seat, quiet, close } = await table(level, true);
    onTestFinished(close);
    const [first, second] = [await seat(), await seat()];
    const history = new edit.EditHistory(first);
    const stroke = history.begin("Stroke");
    first.layers[0].fill(2);
    second.layers[0].set(0, 0, 3);
    await quiet();
    stroke[end]();
    await quiet();
    history.undo();
    await quiet();
    expect([maps.map(seen), warn.mock.calls.length]).toEqual([
      Array(3).fill("3000 "),
      Number(end === "commit"),
    ]);
  },
);

test("edits made while joining or offline arrive, and a client that rejoins loses what is stale", async () => {
  const warn = silenced();
  const { maps, seat, join, leave, quiet, close } = await table(level, true);
  onTestFinished(close);
  const map = await seat(({ layers }) => [layers[0].fill(1), layers[1].addObject({ name: "tent" })]);
  await quiet();
  expect(seen(maps[0])).toBe("1111 tent");
  leave(map);
  const [ground, things] = maps[0].layers;
  ground.write(map.bounds, [0, 5, 1, 1]);
  things.removeObject(things.objects[0]);
  for (const col of [1, 2]) await Promise.resolve(map.layers[0].set(col, 0, 7));
  await join(map);
  await quiet();
  expect([maps.map(seen), warn.mock.calls]).toEqual([
    ["0571 ", "0571 "],
    [["Refused:", expect.stringContaining("cell (1, 0)")]],
  ]);
});

test("whatever the server and two clients do at once, in transactions, by undo or offline, all end with the same map", async () => {
  silenced();
  const property = fc.asyncProperty(anyMap, editBatches, async (plan, batches) => {
    const { maps, seat, join, leave, quiet, close } = await table(() => buildAnyMap(plan), false);
    try {
      await Promise.all([seat(), seat()]);
      const [histories, open] = [maps.map((map) => new edit.EditHistory(map)), []];
      const end = (who, how) => (open[who] = open[who]?.[how]());
      for (const edits of batches) {
        edits.forEach((one, index) => {
          const [who, choice] = [(index + 1) % 3, (one[1] + one[2]) % 8];
          if (choice === 0) open[who] ??= histories[who].begin("Stroke");
          if (choice === 1 && !open[who]) histories[who].undo();
          makeEdits(maps[who], [one]);
          if (choice > 5) end(who, choice === 6 ? "commit" : "cancel");
        });
        await (edits.length % 2 ? Promise.resolve() : new Promise(setImmediate));
        if (edits.length !== 4) continue;
        leave(maps[1]);
        for (const who of [0, 1]) end(who, "commit");
        await join(maps[1]);
      }
      for (const who of [0, 1, 2]) end(who, "commit");
      await quiet();
      for (const map of maps) expect(dumpMap(map)).toEqual(dumpMap(maps[0]));
    } finally {
      close();
    }
  });
  await fc.assert(property, { numRuns: runs(100) });
});
