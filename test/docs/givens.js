// What the manual's code takes as given. `programs.ts` has the types.

import { Camera, createSpawner, loadImage, loadMap, Sprite } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";

export * from "tilewright";
export * from "tilewright/collision";
export * from "tilewright/webgl";
export * from "tilewright/canvas";

export const [map, town, ruin, east, west] = await Promise.all(
  Array.from({ length: 5 }, () => loadMap("town.tmx")),
);
export const [gid, time, elapsed] = [1, 0, 16];
export const image = await loadImage("village.png");
export const [hero, sprite] = [new Sprite({ map, gid }), new Sprite({ map, gid })];
export const camera = new Camera({ width: 64, height: 64 });
export const collision = createCollision(map);
export const spawner = createSpawner({});
export const canvas = globalThis.document?.querySelector("canvas");
export const context = globalThis.document?.createElement("canvas").getContext("2d");
export const renderer = context && createCanvasRenderer(context);
