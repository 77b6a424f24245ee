// A small isometric game on Rapier: find the stars under the bridge, on it and at the summit.

import * as RAPIER from "@dimforge/rapier3d-compat";
import { Camera, cellToGround, createSpawner, groundToCell, type SpawnFactory, Sprite } from "tilewright";
import { createCollision, type Direction } from "tilewright/collision";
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

const renderer = createRenderer();
const [map, people] = await Promise.all([loadTerraces(), loadPeople(heroUrl), RAPIER.init()]);

// The terraces are solid for their whole height, and only the bridge has room under it.
const collision = createCollision(map, { blockHeight: 32, headroom: 28, outside: "solid" });
const world = new RAPIER.World({ x: 0, y: 0, z: -GRAVITY });
const colliders = createRapier3dColliders(collision, RAPIER, world, { up: "z" });

const hero = new Person(people, 0, 21);
const start = colliders.toWorld({ ...cellToGround(map, 9, 12), z: 1 });
const body = world.createCollider(
  RAPIER.ColliderDesc.cuboid(HALF_WIDTH, HALF_WIDTH, HALF_HEIGHT).setTranslation(
    start.x,
    start.y,
    start.z + HALF_HEIGHT,
  ),
);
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

function step(): void {
  const seconds = STEP / 1000;
  // The keys point across the screen, which shows the ground turned by an eighth unless it is seen from above.
  const { x, y } = heldAxes();
  const way = camera.projection ? { x: y + x, y: y - x } : { x, y };
  const pace = (SPEED * seconds) / (Math.hypot(way.x, way.y) || 1);
  fall = (controller.computedGrounded() ? 0 : fall) + GRAVITY * seconds;

  colliders.sync();
  world.step();
  controller.computeColliderMovement(body, { x: way.x * pace, y: way.y * pace, z: -fall * seconds });
  const [at, move] = [body.translation(), controller.computedMovement()];
  body.setTranslation({ x: at.x + move.x, y: at.y + move.y, z: at.z + move.z });
}

onRestart(() => {});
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
  show("message", stars.size === 0 ? "You found every star!" : "");

  fillWindow(camera, { width: 640, height: 400 });
  camera.follow(map, hero, { elapsed, lag: 150, deadZone: { width: 200, height: 160 } });
  renderer.draw(map, camera, { time, sprites, overlays: overlays(), background: "#aacde8" });
});
