import { Camera, findObject, groundToCell, loadImage, Sprite, Tileset } from "tilewright";
import { createCollision, GridWalker } from "tilewright/collision";
import { createWebGLRenderer } from "tilewright/webgl";
import loadTown from "../maps/town.tmx";
import heroUrl from "./hero.png";
import { steerByKeys } from "./keys.ts";

/** The most of the map that shows at once, in its own pixels. */
const VIEW = { width: 480, height: 320 };
/** The rows of hero.png. Each is a walk of four frames, and he stands in the first. */
const FACINGS = ["down", "left", "right", "up"];

const canvas = document.querySelector("#game")!.appendChild(document.createElement("canvas"));
const renderer = createWebGLRenderer(canvas);
const camera = new Camera({ width: innerWidth, height: innerHeight });

const map = await loadTown({ onWarning: (warning) => reportError(warning) });
const start = findObject(map, { name: "start" });
if (!start) throw new Error('town.tmx needs an object named "start", where the hero begins.');

// The walker goes from cell to cell, round whatever is solid. The sprite is its picture.
const hero = new GridWalker(createCollision(map), { ...groundToCell(map, start.x, start.y), speed: 5 });
const tileset = new Tileset({ image: await loadImage(heroUrl), tileWidth: 16, tileHeight: 24 });
const sprite = new Sprite({ tileset, anchorY: 2 / 3 });

steerByKeys(hero);
canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  hero.walkTo(camera.screenToCell(map, offsetX, offsetY), { nearest: true });
});

function update(elapsed: number): void {
  hero.update(elapsed);
  sprite.x = hero.x;
  sprite.y = hero.y;
  const first = FACINGS.indexOf(hero.facing) * 4;
  if (hero.moving) sprite.play({ tiles: [first + 1, first + 2, first + 3, first], fps: 10 });
  else sprite.show({ tile: first });
}

function draw(time: number): void {
  // Fill the window, with a whole number of the screen's pixels to each pixel of the art.
  const zoom = Math.max(innerWidth / VIEW.width, innerHeight / VIEW.height);
  camera.resize(innerWidth, innerHeight, devicePixelRatio);
  camera.zoom = Math.max(1, Math.ceil(zoom * devicePixelRatio)) / devicePixelRatio;
  camera.bounds = camera.boundsOf(map);
  camera.follow(map, hero);
  renderer.draw(map, camera, { time, sprites: [sprite] });
}

let last: number | undefined;
requestAnimationFrame(function frame(time) {
  update(Math.min(time - (last ?? time), 100)); // no leap after the tab was hidden
  draw(time);
  last = time;
  requestAnimationFrame(frame);
});
