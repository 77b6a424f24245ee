// A small platformer on Pixi and Matter: climb, swim and dig for three gems. The saved game is a patch to the map.

import Matter from "matter-js";
import { Application, Assets, Rectangle, Sprite, Texture } from "pixi.js";
import {
  Camera,
  cellToGround,
  findObject,
  findObjects,
  groundToCell,
  type Rect,
  type TileLayer,
} from "tilewright";
import { createCollision } from "tilewright/collision";
import { type Patch, patchBetween } from "tilewright/edit";
import { Light } from "tilewright/light";
import { createMatterColliders } from "tilewright/matter";
import { MapContainer } from "tilewright/pixi";
import heroUrl from "../common/hero.png";
import { heldAxes, isDown } from "../common/keys.ts";
import { canvas, debugOverlays, everyFrame, fillWindow, onRestart, show, STEP } from "../common/screen.ts";
import { findFooting, isBuried, startOf } from "../common/side-view.ts";
import loadCaves from "./caves.tmx";
import { Dust } from "./dust.ts";
import { Hero } from "./hero.ts";
import { lightCaves } from "./light.ts";

const SAVE = "tilewright-caves";
/** Steps from one stroke of the spade to the next. */
const DIG_STEPS = 12;

onRestart(() => localStorage.removeItem(SAVE));
const [original, map] = await Promise.all([
  loadCaves({ decodeImages: false }),
  loadCaves({ saved: savedGame() }),
]);

const engine = Matter.Engine.create();
const collision = createCollision(map);
const colliders = createMatterColliders(collision, Matter, engine);
const hero = new Hero(findFooting(collision, startOf(map), area()), collision, colliders);
Matter.Composite.add(engine.world, hero.body);

const app = new Application();
await app.init({
  canvas,
  autoStart: false,
  resizeTo: window,
  resolution: devicePixelRatio,
  roundPixels: true,
});
const { source } = await Assets.load<Texture>({ src: heroUrl, data: { scaleMode: "nearest" } });
const frames = [0, 16, 32, 48].map((x) => new Texture({ source, frame: new Rectangle(x, 96, 16, 24) }));
const tiles = app.stage.addChild(new MapContainer(map));
const sprite = new Sprite({ anchor: { x: 0.5, y: 22 / 24 } });
const dust = new Dust();
tiles.addActor(sprite);
tiles.addActor(dust);

const torch = new Light({ color: "#ff9c38", radius: 7 });
const lighting = lightCaves(collision, [torch]);

const camera = new Camera({ width: 1, height: 1, pixelPerfect: true, ...hero.feet, bounds: area() });
const overlays = debugOverlays(collision);
let rest = 0;

// A save in the editor may have put rock where the hero is.
map.onChange(() => {
  camera.bounds = area();
  if (isBuried(collision, hero.feet)) hero.moveTo(findFooting(collision, hero.feet, camera.bounds));
});

/** Where the game is played: the map's object named "view", or else all of it. */
function area(): Rect {
  return findObject(map, { name: "view" })?.bounds ?? new Camera({ width: 1, height: 1 }).boundsOf(map);
}

/** The layers that can be dug. The file says which, since a saved game may be older than that property. */
function earthLayers(): TileLayer[] {
  const ids = original.allLayers().flatMap(({ id, properties }) => (properties.get("diggable") ? [id] : []));
  return map
    .allLayers()
    .filter((layer) => layer.type === "tile")
    .filter(({ id }) => ids.includes(id));
}

/** Empties the cells of earth that the hero reaches into. The picture and the colliders follow by themselves. */
function dig(earth: TileLayer): void {
  const { x, y, width, height } = hero.box;
  const down = heldAxes().y;
  const reach = { x: down ? 0 : hero.facing * 8, y: down * 8 };
  const from = groundToCell(map, x + reach.x, y + reach.y);
  const to = groundToCell(map, x + width + reach.x, y + height + reach.y);
  for (let row = from.row; row <= to.row; row++) {
    for (let col = from.col; col <= to.col; col++) {
      if (earth.get(col, row) === 0) continue;
      earth.set(col, row, 0);
      dust.burst(cellToGround(map, col, row), "#b4875a");
      rest = DIG_STEPS;
      save();
    }
  }
}

/** A player may also have a whole map stored, as its bytes between commas. */
function savedGame(): Patch | Uint8Array | undefined {
  const text = localStorage.getItem(SAVE);
  if (!text) return undefined;
  return text.startsWith("{") ? (JSON.parse(text) as Patch) : Uint8Array.from(text.split(","), Number);
}

function save(): void {
  const start = findObject(map, { name: "start" });
  if (start) Object.assign(start.source, hero.feet);
  localStorage.setItem(SAVE, JSON.stringify(patchBetween(original, map)));
}

function step(): void {
  if (--rest <= 0 && isDown("KeyX")) earthLayers().forEach(dig);
  // Out through a hole in the map.
  const view = camera.bounds!;
  if (hero.box.y > view.y + view.height) hero.moveTo(findFooting(collision, startOf(original), view));
  for (const gem of findObjects(map, { className: "Gem", area: hero.box })) {
    gem.layer.removeObject(gem.source);
    dust.burst(hero.body.position, "#f8b9c2");
    save();
  }
  hero.steer(engine);
  colliders.sync();
  Matter.Engine.update(engine, STEP);
  dust.step();
}

everyFrame(({ time, elapsed, steps }) => {
  for (let count = 0; count < steps; count++) step();
  const { feet } = hero;
  const { col, row } = groundToCell(map, feet.x, feet.y - 4);
  const left = findObjects(map, { className: "Gem" }).length;
  show("cell", `${col}, ${row}`);
  show("score", `Gems left: ${left}`);
  if (!findObject(original, { className: "Gem" }))
    show("message", `${map.location} has no object of class "Gem" to find.`);
  else show("message", left === 0 ? "You found every gem!" : "");

  sprite.texture = frames[hero.inAir ? 1 : heldAxes().x ? Math.floor(time / 100) % 4 : 0]!;
  sprite.position.copyFrom(feet);
  sprite.scale.x = hero.facing;
  fillWindow(camera, { width: 480, height: 320 });
  camera.pixelRatio = app.renderer.resolution;
  camera.follow(
    map,
    { x: feet.x, y: feet.y - 56 },
    { elapsed, lag: 120, deadZone: { width: 32, height: 48 } },
  );
  Object.assign(torch, hero.body.position);
  torch.intensity = 1.4 + 0.08 * Math.sin(time / 90) * Math.sin(time / 230);
  tiles.update(camera, { time, lighting, overlays: overlays() });
  app.render();
});
