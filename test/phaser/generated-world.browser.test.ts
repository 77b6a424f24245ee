import { generateWorld } from "tilewright";
import "tilewright/phaser";
import { expect, test } from "vitest";
import { RED, solidTiles } from "../support/canvas.ts";
import { gameOn } from "../support/phaser.ts";

const run = gameOn("Canvas");

test("a scene streams a generated world round its camera, which has no bounds", async () => {
  const world = generateWorld({
    tilesets: [solidTiles([RED])],
    pieceWidth: 4,
    margin: 0,
    generate: () => ({ Ground: Array(16).fill(1) }),
  });
  const level = run.scene.add.tilewright(world);
  run.scene.cameras.main.setScroll(-100_000, 50_000);
  await level.stream();
  expect(run.shot().at(20, 20)).toEqual(RED);
  expect(level.pick({ x: -99_990, y: 50_010 }).layer.map).toBe(world.findCell({ col: -6250, row: 3125 }).map);
  expect(() => level.getBounds()).toThrow("has no end");
});
