import { Camera, generateWorld, groundToCell, Properties, Tileset, type World } from "tilewright";
import { type Collision, createCollision, findPath } from "tilewright/collision";
import { fillTerrain } from "tilewright/edit";
import { createWebGLRenderer } from "tilewright/webgl";
import { readBack } from "../frames/contender.ts";
import { makeSheets } from "../frames/sheets.ts";
import { VIEW, WORKLOADS } from "../frames/workload.ts";

/** What happened on some way through a generated world. */
export interface Journey {
  /** The milliseconds of each whole frame. */
  frames: number[];
  /** How many pieces have been made since the world was. */
  pieces: number;
  /** The frames in which the view had a corner with no piece. */
  holes: number;
}

declare global {
  /** Runs through a new world of pieces of the default size, in a full view. */
  var runThrough: (frames: number) => Promise<Journey>;
  /** Walks on through one world of small pieces, in long strides, until so many have been made. Gives that count. */
  var walkUntil: (pieces: number) => Promise<number>;
}

/** Pixels a frame: 30 cells a second along x, and half of that along y. */
const SPEED = 8;
const WARM_UP_FRAMES = 32;

const canvas = document.body.appendChild(document.createElement("canvas"));
const renderer = createWebGLRenderer(canvas);
const screen = { context: canvas.getContext("webgl2")! };
const tileset = new Tileset({ image: makeSheets(WORKLOADS.base)[0]!, tileWidth: WORKLOADS.base.tileWidth });
const common = { className: "", tile: -1, properties: new Properties() };
tileset.wangSets = [
  {
    ...common,
    name: "Land",
    type: "corner",
    colors: ["Grass", "Water"].map((name) => ({ ...common, name, color: undefined, probability: 1 })),
    // Two variants of each of the 16 patterns.
    tiles: new Map(
      Array.from({ length: 32 }, (_, id) => [id, [0, 1, 2, 3].flatMap((bit) => [0, 1 + ((id >> bit) & 1)])]),
    ),
  },
];
tileset.tile(40).properties.set("solid", true);

interface Game {
  world: World;
  collision: Collision;
  camera: Camera;
  pieces: number;
}

function startGame(pieceWidth: number, camera: Camera, margin?: number): Game {
  const world = generateWorld({
    tilesets: [tileset],
    layers: ["Ground", "Rocks"],
    pieceWidth,
    margin,
    generate({ map, col: left, row: top, width, height }) {
      game.pieces++;
      const terrainOf = (col: number, row: number): string =>
        Math.sin(col / 7) + Math.cos(row / 5) > 0.8 ? "Water" : "Grass";
      fillTerrain(map.tileLayer("Ground"), "Land", terrainOf);
      const rocks = map.tileLayer("Rocks");
      for (let row = 0; row < height; row++)
        for (let col = 0; col < width; col++)
          if (((left + col) * 7 + (top + row) * 13) % 23 === 0) rocks.set(col, row, 41);
    },
  });
  const game = { world, collision: createCollision(world), camera, pieces: 0 };
  return game;
}

/** Lets the page run all that is waiting, without a timer's least delay. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.addEventListener("message", () => resolve(), { once: true });
    channel.port2.postMessage(0);
  });
}
const channel = new MessageChannel();
channel.port1.start();

function play({ world, collision, camera }: Game): void {
  const from = groundToCell(world.grid, camera.x, camera.y);
  findPath(collision, from, { col: from.col + 6, row: from.row + 3 });
  renderer.draw(world, camera);
  readBack(screen, 1, 1);
}

globalThis.runThrough = async (count) => {
  const game = startGame(32, new Camera({ width: VIEW.width, height: VIEW.height }));
  const { world, camera } = game;
  await world.update(camera);
  const frames: number[] = [];
  let holes = 0;
  for (let frame = -WARM_UP_FRAMES; frame < count; frame++) {
    const start = performance.now();
    camera.x += SPEED;
    camera.y += SPEED / 2;
    void world.update(camera);
    // Pieces are made once the running code has finished, and their time counts.
    await nextTask();
    play(game);
    if (frame >= 0) frames.push(performance.now() - start);
    const { x, y } = camera.screenToGround(world, camera.width, camera.height);
    if (!world.findCell(groundToCell(world.grid, x, y))) holes++;
  }
  world.destroy();
  return { frames, pieces: game.pieces, holes };
};

let walk: Game | undefined;

globalThis.walkUntil = async (pieces) => {
  const game = (walk ??= startGame(8, new Camera({ width: 256, height: 256, zoom: 0.5 }), 0));
  const { world, camera } = game;
  while (game.pieces < pieces) {
    camera.x += 512;
    const stride = { isThere: false };
    void world.update(camera).then(() => (stride.isThere = true));
    for (await nextTask(); !stride.isThere; await nextTask()) void world.update(camera);
    play(game);
  }
  return game.pieces;
};
