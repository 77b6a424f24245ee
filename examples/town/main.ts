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
import { FEET, Place, spotsOf, type Target } from "./place.ts";
import { story } from "./story.ts";
import loadTown from "./town.json?map";

/** The least that a finger can be sure to hit, in CSS pixels. */
const FINGER = 44;

onRestart(() => story.forget());
const renderer = createRenderer();
const [town, night, inn, hero, folk] = await Promise.all([
  loadTown(),
  loadNight(),
  loadInn(),
  loadPeople(heroUrl),
  loadPeople(folkUrl),
]);
const camera = new Camera({ width: 1, height: 1, pixelPerfect: true });
const marker = new Sprite({ tileset: hero, anchorY: FEET / 24, visible: false, unlit: true });
marker.play({ tiles: [20, 21], fps: 4 });

/** What was clicked, and is to be spoken to on getting there. */
let errand: Target | undefined;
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
    if (door.to !== "town" && door.to !== "inn")
      throw new Error(
        `${next.map.location}: the door in cell (${cell.col}, ${cell.row}) must lead to "town" or "inn".`,
      );
    next.close();
    // The rest of this frame's walk must not go through the door a second time.
    next.hero.stop();
    place = enter(door.to, door);
  });
  return next;
}

function speakTo(cell: Cell): void {
  const spot = place.spotAt(cell);
  if (spot) show("message", story.visit(spot));
  place.showChests();
}

function walkTo(target: Target): void {
  errand = target;
  place.hero.walkTo(target.cell, { nearest: true });
  Object.assign(marker, cellToGround(place.map, place.hero.path.at(-1) ?? place.hero.cell));
}

/** Speaks to the target if the hero has stopped beside it, and follows it if it has moved. */
function finishErrand(target: Target): void {
  const { hero: walker } = place;
  const { cell } = target;
  walker.face(cell);
  const isAhead = walker.ahead.col === cell.col && walker.ahead.row === cell.row;
  if (isAhead) speakTo(cell);
  else walkTo(target);
  if (isAhead || walker.path.length === 0) errand = undefined;
}

/** What to do next, unless an edit has taken that out of the map. */
function goal(): string {
  if (story.stage === "done") return story.goal;
  const [map, key] = (
    { start: [town, "chest"], found: [inn, "wantsLantern"], night: [night, "ends"] } as const
  )[story.stage];
  return spotsOf(map).some(({ spot }) => spot[key]) ? story.goal : `No "${key}" in ${map.location}`;
}

onPress((code, direction) => {
  if (direction) errand = undefined;
  // A tap can be over before the next frame, and should still make a step.
  if (direction) place.hero.step(direction);
  if (code === "Space" || code === "Enter") speakTo(place.hero.ahead);
});
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  const { map } = place;
  const { offsetX: x, offsetY: y } = event;
  const target = place.targetAt(camera.screenToGround(map, x, y), FINGER / camera.zoom);
  walkTo(target ?? { cell: camera.screenToCell(map, x, y) });
});

everyFrame(({ time, elapsed }) => {
  place.hero.direction = heldDirections().at(-1);
  place.update(elapsed, errand);
  const { map, hero: walker, sprites } = place;
  if (errand && !errand.moving && !walker.moving && walker.path.length === 0) finishErrand(errand);
  marker.layer = map.layers.findLast(({ visible }) => visible);
  marker.visible = errand !== undefined;
  show("cell", `${walker.cell.col}, ${walker.cell.row}`);
  show("score", goal());

  fillWindow(camera, camera.boundsOf(town));
  camera.bounds = camera.boundsOf(map);
  camera.follow(map, walker, { elapsed, lag: 90, deadZone: { width: 24, height: 16 } });
  dark?.carry(walker, time);
  renderer.draw(map, camera, {
    time,
    lighting: dark?.lighting,
    sprites: [...sprites, marker],
    overlays: place.overlays(),
  });
});
