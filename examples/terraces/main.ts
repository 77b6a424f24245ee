// A small isometric game on Rapier: find the stars under the bridge, on it and at the summit.

import * as RAPIER from "@dimforge/rapier3d-compat";
import {
  Camera,
  cellToGround,
  createSpawner,
  findObject,
  groundToCell,
  type SpawnFactory,
  Sprite,
} from "tilewright";
import { createCollision, type Direction, findOpenCell, type PathCell } from "tilewright/collision";
import { createRapier3dColliders } from "tilewright/rapier3d";
import heroUrl from "../common/hero.png";
import { heldAxes, heldDirections, onPress } from "../common/keys.ts";
import { loadPeople, Person } from "../common/person.ts";
import {
  createRenderer,
  debugOverlays,
  everyFrame,
  fillWindow,
  onRestart,
  show,
  STEP,
} from "../common/screen.ts";
import loadTerraces from "./terraces.tmj";

/** In metres, of which a cell is one, and seconds. */
const [SPEED, GRAVITY, HALF_WIDTH, HALF_HEIGHT] = [3.5, 25, 0.25, 0.6];

const START = { col: 9, row: 12, z: 0 };
/** In metres. Only a hole in the map leads this far down. */
const LOWEST = -8;

onRestart(() => {});
const renderer = createRenderer();
const [map, people] = await Promise.all([loadTerraces(), loadPeople(heroUrl), RAPIER.init()]);

// The terraces are solid for their whole height, and only the bridge has room under it.
const collision = createCollision(map, { blockHeight: 32, headroom: 28, outside: "solid" });
const world = new RAPIER.World({ x: 0, y: 0, z: -GRAVITY });
const colliders = createRapier3dColliders(collision, RAPIER, world, { up: "z" });

const hero = new Person(people, 0, 21);
const body = world.createCollider(RAPIER.ColliderDesc.cuboid(HALF_WIDTH, HALF_WIDTH, HALF_HEIGHT));
const controller = world.createCharacterController(0.01);
controller.setUp({ x: 0, y: 0, z: 1 });
controller.enableAutostep(0.55, 0.1, false);
controller.enableSnapToGround(0.55);

const sprites = new Set<Sprite>([hero]);
const stars = new Set<Sprite>();
const trunks = new Map<Sprite, RAPIER.Collider>();

/** Stands an object's picture among the layers, with a collider if it has any width. */
const prop = (halfWidth = 0): SpawnFactory<Sprite> => ({
  create({ className, gid, x, y, z }) {
    const sprite = new Sprite({ map, gid, x, y, z, anchorY: 44 / 48 });
    const at = colliders.toWorld(sprite);
    if (halfWidth > 0) {
      const trunk = RAPIER.ColliderDesc.cuboid(halfWidth, halfWidth, 0.6);
      trunks.set(sprite, world.createCollider(trunk.setTranslation(at.x, at.y, at.z + 0.6)));
    }
    if (className === "Star") stars.add(sprite);
    sprites.add(sprite);
    return sprite;
  },
  destroy(sprite) {
    const trunk = trunks.get(sprite);
    if (trunk) world.removeCollider(trunk, false);
    for (const holder of [sprites, stars, trunks]) holder.delete(sprite);
  },
});

const props = createSpawner(
  { Tree: prop(0.3), Post: prop(0.2), Plant: prop(), Star: prop() },
  { hideObjects: true },
);
// So a tree that is moved in the editor moves here, as the map is saved.
props.follow(map);

const camera = new Camera({ width: 1, height: 1, pixelPerfect: true, ...cellToGround(map, 6, 6) });
const overlays = debugOverlays(collision);
let facing: Direction = "up";
let fall = 0;

/** Puts the hero in a cell, or in the nearest one that has room. */
function standNear(cell: PathCell): void {
  const room = findOpenCell(collision, cell);
  if (!room)
    throw new Error(`${map.location} has no floor to stand on near cell (${cell.col}, ${cell.row}).`);
  const at = colliders.toWorld(Object.assign(hero, cellToGround(map, room), { z: room.z! + 1 }));
  body.setTranslation({ ...at, z: at.z + HALF_HEIGHT });
  fall = 0;
}

/** A prop only stops a hero who walks into its side. One who drops from above lands on the ground, and walks out of it. */
function isInTheWay(collider: RAPIER.Collider): boolean {
  if (![...trunks.values()].includes(collider)) return true;
  const [at, trunk] = [body.translation(), collider.translation()];
  const apart = Math.max(Math.abs(at.x - trunk.x), Math.abs(at.y - trunk.y));
  return at.z - trunk.z < 0.5 && apart > HALF_WIDTH + collider.halfExtents()!.x - 0.02;
}

function step(): void {
  const seconds = STEP / 1000;
  // The keys point across the screen, which shows the ground turned by an eighth unless it is seen from above.
  const { x, y } = heldAxes();
  const way = camera.projection ? { x: y + x, y: y - x } : { x, y };
  const pace = (SPEED * seconds) / (Math.hypot(way.x, way.y) || 1);
  fall = (controller.computedGrounded() ? 0 : fall) + GRAVITY * seconds;

  colliders.sync();
  world.step();
  controller.computeColliderMovement(
    body,
    { x: way.x * pace, y: way.y * pace, z: -fall * seconds },
    undefined,
    undefined,
    isInTheWay,
  );
  const [at, move] = [body.translation(), controller.computedMovement()];
  body.setTranslation({ x: at.x + move.x, y: at.y + move.y, z: at.z + move.z });
  if (at.z < LOWEST) standNear(START);
}

standNear(START);
// A save in the editor may have put a wall where the hero is.
map.onChange(() => {
  const cell = { ...groundToCell(map, hero.x, hero.y), z: Math.max(0, hero.z) + 1 };
  const room = findOpenCell(collision, cell);
  if (room?.col !== cell.col || room.row !== cell.row) standNear(cell);
});
onPress((code) => {
  if (code === "KeyV") camera.projection = camera.projection ? null : "authored";
});
everyFrame(({ time, elapsed, steps }) => {
  for (let count = 0; count < steps; count++) step();
  const at = body.translation();
  Object.assign(hero, colliders.toGround({ ...at, z: at.z - HALF_HEIGHT }));
  const held = heldDirections().at(-1);
  hero.pose((facing = held ?? facing), held !== undefined);
  for (const star of stars)
    if (Math.hypot(star.x - hero.x, star.y - hero.y, star.z - hero.z) <= 13) props.despawn(star);
  const { col, row } = groundToCell(map, hero.x, hero.y);
  show("cell", `${col}, ${row} at ${Math.round(hero.z)}`);
  show("score", `Stars left: ${stars.size}`);
  if (!findObject(map, { className: "Star" }))
    show("message", `${map.location} has no object of class "Star" to find.`);
  else show("message", stars.size === 0 ? "You found every star!" : "");

  fillWindow(camera, { width: 640, height: 400 });
  // A part of the view, so that on a phone the hero keeps clear of the buttons.
  const deadZone = { width: camera.width / camera.zoom / 3, height: camera.height / camera.zoom / 3 };
  camera.follow(map, hero, { elapsed, lag: 150, deadZone });
  renderer.draw(map, camera, { time, sprites, overlays: overlays(), background: "#aacde8" });
});
