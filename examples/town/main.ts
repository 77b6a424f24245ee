// A small JRPG: fetch the festival lantern from the chest, take it to the inn, and go out into the night.

import { Camera, type Cell, cellToGround, Sprite } from "tilewright";
import heroUrl from "../common/hero.png";
import { heldDirections, onPress } from "../common/keys.ts";
import { loadPeople } from "../common/person.ts";
import { canvas, createRenderer, everyFrame, fillWindow, onRestart, show } from "../common/screen.ts";
import folkUrl from "./folk.png";
import loadInn from "./inn.json?map";
import loadNight from "./night.tmj";
import { lightNight, type Night } from "./night.ts";
import { FEET, Place } from "./place.ts";
import { story } from "./story.ts";
import loadTown from "./town.json?map";

const renderer = createRenderer();
const [town, night, inn, hero, folk] = await Promise.all([
  loadTown(),
  loadNight(),
  loadInn(),
  loadPeople(heroUrl),
  loadPeople(folkUrl),
]);
const camera = new Camera({ width: 1, height: 1, pixelPerfect: true });
const marker = new Sprite({
  tileset: hero,
  anchorY: FEET / 24,
  layer: "Overhead",
  visible: false,
  unlit: true,
});
marker.play({ tiles: [20, 21], fps: 4 });

/** What was clicked, and is to be spoken to on getting there. */
let errand: Cell | undefined;
let dark: Night | undefined;
let place = enter("town", { col: 14, row: 12 });

function enter(name: "town" | "inn", start: Cell): Place {
  const next = new Place(name === "inn" ? inn : story.isNight ? night : town, start, { hero, folk });
  dark = next.map === night ? lightNight(next.collision) : undefined;
  camera.bounds = camera.boundsOf(next.map);
  fillWindow(camera, camera.boundsOf(town));
  camera.follow(next.map, next.hero);
  next.hero.on("leave-cell", () => show("message", ""));
  next.hero.on("enter-cell", (cell) => {
    const { door, say = "" } = next.spotAt(cell) ?? {};
    show("message", say);
    if (!door) return;
    errand = undefined;
    place = enter(door.to, door);
  });
  return next;
}

function speakTo(cell: Cell): void {
  const spot = place.spotAt(cell);
  if (spot) show("message", story.visit(spot));
  place.showChests();
}

onRestart(() => story.forget());
onPress((code, direction) => {
  errand = undefined;
  // A tap can be over before the next frame, and should still make a step.
  if (direction) place.hero.step(direction);
  if (code === "Space" || code === "Enter") speakTo(place.hero.ahead);
});
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  errand = camera.screenToCell(place.map, event.offsetX, event.offsetY);
  place.hero.walkTo(errand, { nearest: true });
  const end = place.hero.path.at(-1) ?? place.hero.cell;
  Object.assign(marker, cellToGround(place.map, end));
});

everyFrame(({ time, elapsed }) => {
  place.hero.direction = heldDirections().at(-1);
  place.update(elapsed);
  const { map, hero: walker, sprites } = place;
  if (errand && !walker.moving && walker.path.length === 0) {
    walker.face(errand);
    if (walker.ahead.col === errand.col && walker.ahead.row === errand.row) speakTo(errand);
    errand = undefined;
  }
  marker.visible = errand !== undefined;
  show("cell", `${walker.cell.col}, ${walker.cell.row}`);
  show("score", story.goal);

  fillWindow(camera, camera.boundsOf(town));
  camera.follow(map, walker, { elapsed, lag: 90, deadZone: { width: 24, height: 16 } });
  dark?.carry(walker, time);
  renderer.draw(map, camera, {
    time,
    lighting: dark?.lighting,
    sprites: [...sprites, marker],
    overlays: place.overlays(),
  });
});
