// An endless dungeon: dig for gems by torchlight, with slimes at your heels. The saved game is a seed and patches.

import {
  Camera,
  createSpawner,
  findObjects,
  type GroundObject,
  groundToCell,
  type Point,
  Sprite,
} from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision, type Direction, FlowField, keepApart, TopDownMover } from "tilewright/collision";
import { paintTerrain, restoreEdits, saveEdits } from "tilewright/edit";
import { Fog, Light, Lighting } from "tilewright/light";
import heroUrl from "../common/hero.png";
import { heldAxes, heldDirections, isDown } from "../common/keys.ts";
import { loadPeople, Person } from "../common/person.ts";
import { createRenderer, debugOverlays, everyFrame, fillWindow, onRestart, show } from "../common/screen.ts";
import loadTiles from "./delve.tsj";
import { createDungeon, lightDungeon, START } from "./dungeon.ts";
import { forgetGame, loadGame, saveGame } from "./save.ts";
import { TILES } from "./tiles.ts";

const GOAL = 10;
/** In pixels a step. */
const [HERO_SPEED, SLIME_SPEED] = [1.3, 0.6];
/** In steps: from one swing to the next, how long a hurt hero is safe, and from one save to the next. */
const [SWING, SAFE, AUTOSAVE] = [16, 90, 120];
/** A quarter turn apart. */
const CLOCKWISE: Direction[] = ["right", "down", "left", "up"];

onRestart(forgetGame);
const renderer = createRenderer();
const [tileset, people] = await Promise.all([loadTiles(), loadPeople(heroUrl)]);
const game = loadGame();
const world = createDungeon(tileset, game.seed);
if (game.edits) await restoreEdits(world, game.edits);

const camera = new Camera({ width: 1, height: 1, pixelPerfect: true, ...game.place });
// A generated world has no end to fit in a picture, so the minimap is a second camera.
const minimap = createCanvasRenderer(document.querySelector<HTMLCanvasElement>("#minimap canvas")!);
const above = new Camera({ width: 128, height: 128, zoom: 1 / 8, pixelPerfect: true, ...game.place });
await world.update(above);

const collision = createCollision(world);
// With so much slip, the hero slides into a hole that was dug off centre.
const hero = new TopDownMover(collision, { ...game.place, width: 10, height: 8, cornerSlip: 6 });
const figure = new Person(people, 0, 20);
const sweep = new Sprite({ tileset, tile: TILES.sweep + 3, anchorY: 0.5, unlit: true });
const torch = new Light({ color: "#ffd9a0", radius: 7 });
const fog = new Fog(collision, { viewers: [hero], radius: 11.5 });
if (game.fog) fog.restore(game.fog);
const lighting = lightDungeon(collision, { fog, lights: [torch] });
const chart = new Lighting(collision, { fog, crisp: true, mapLights: false, remembered: "#b0b0c8" });
const overlays = debugOverlays(collision);

const slimes = new Map<TopDownMover, Sprite>();
const toHero = new FlowField(collision, hero, { range: 14 });
const spawner = createSpawner(
  {
    Slime: {
      create({ x, y }: GroundObject) {
        const slime = new TopDownMover(collision, { x: x + 8, y: y - 8, width: 11, height: 9 });
        slimes.set(slime, new Sprite({ tileset, tile: TILES.slime, anchorY: 0.7 }));
        return slime;
      },
      destroy: (slime) => slimes.delete(slime),
    },
  },
  { hideObjects: true },
);
// Slimes come and go with their pieces, and one whose object is removed is gone for good.
spawner.follow(world);

let facing: Direction = "down";
let [rest, safe, unsaved] = [0, 0, 0];

const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const remove = ({ layer, source }: GroundObject): unknown => layer.removeObject(source);

/** Bursts the slimes ahead, and digs the wall there. Collision, light, fog and the flow field follow by themselves. */
function swing(): void {
  const rotation = (CLOCKWISE.indexOf(facing) * Math.PI) / 2;
  const ahead = { x: hero.x + 13 * Math.cos(rotation), y: hero.y + 13 * Math.sin(rotation) };
  Object.assign(sweep, ahead, { rotation }).stop();
  sweep.play({ tiles: [0, 1, 2, 3].map((frame) => TILES.sweep + frame), fps: 20 }, { loop: false });
  rest = SWING;
  for (const slime of slimes.keys()) if (gap(slime, ahead) < 14) remove(spawner.objectOf(slime)!);
  if (!collision.solidAt(ahead.x, ahead.y)) return;
  const cell = groundToCell(world.grid, ahead.x, ahead.y);
  paintTerrain({ world, layer: "Walls" }, [cell], { set: "Walls", color: null });
  const at = world.findCell(cell)!;
  at.map.tileLayer("Decor").set(at.col, at.row, TILES.rubble + 1);
}

function hurt(): void {
  safe = SAFE;
  if (--game.hearts > 0) return;
  game.hearts = 3;
  for (const each of [hero, camera]) Object.assign(each, START);
}

function step(): void {
  const { x, y } = heldAxes();
  const pace = HERO_SPEED / (Math.hypot(x, y) || 1);
  hero.move(x * pace, y * pace);
  if (--rest <= 0 && isDown("Space")) swing();
  const area = { x: hero.x - 4, y: hero.y - 4, width: 8, height: 8 };
  for (const gem of findObjects(world, { className: "Gem", area })) {
    remove(gem);
    game.gems++;
  }
  safe--;
  const chasers = [...slimes.keys()].filter((slime) => toHero.costAt(slime) < Infinity);
  for (const slime of chasers) {
    const way = toHero.directionAt(slime);
    slime.move(way.x * SLIME_SPEED, way.y * SLIME_SPEED);
    if (safe <= 0 && gap(slime, hero) < 8) hurt();
  }
  keepApart(chasers);
  if (++unsaved >= AUTOSAVE) save();
}

function save(): void {
  unsaved = 0;
  saveGame({ ...game, edits: saveEdits(world), fog: fog.save(), place: { x: hero.x, y: hero.y } });
}

addEventListener("pagehide", save);
everyFrame(({ time, elapsed, steps }) => {
  const held = heldDirections().at(-1);
  figure.pose((facing = held ?? facing), held !== undefined);
  // After a fall the hero is back at the start, which may have to be made again.
  if (world.findCell(groundToCell(world.grid, hero.x, hero.y)))
    for (let count = 0; count < steps; count++) step();
  const { x, y } = hero;
  const { col, row } = groundToCell(world.grid, x, y);
  show("cell", `${col}, ${row}`);
  show("score", `${"♥".repeat(game.hearts).padEnd(3, "♡")} Gems: ${game.gems}/${GOAL}`);
  show("message", game.gems === GOAL ? "Ten gems! The dungeon goes on, if you dare." : "");

  for (const each of [figure, torch, above]) Object.assign(each, { x, y });
  figure.flash = safe > 0 && safe % 16 > 8 ? 0.8 : 0;
  torch.intensity = 1.3 + 0.08 * Math.sin(time / 90) * Math.sin(time / 230);
  const sprites = [figure, sweep];
  for (const [slime, sprite] of slimes)
    if (fog.isVisible(groundToCell(world.grid, slime.x, slime.y)))
      sprites.push(Object.assign(sprite, { x: slime.x, y: slime.y }));

  fillWindow(camera, { width: 480, height: 400 });
  camera.follow(world, hero, { elapsed, lag: 120 });
  void world.update(camera, above);
  renderer.draw(world, camera, { time, sprites, lighting, overlays: overlays(), background: "#000" });
  minimap.draw(world, above, { time: 0, lighting: chart, background: "#000" });
});
