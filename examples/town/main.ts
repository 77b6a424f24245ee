import {
  Camera,
  cellToGround,
  loadImage,
  loadMap,
  type Renderer,
  Sprite,
  Tileset,
  TilewrightError,
} from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision, GridWalker } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { createWebGLRenderer } from "tilewright/webgl";
import { isPlainPress, steerByKeys } from "./keys.ts";

/** The rows of hero.png, each a walk of four frames. The marker's frames come after them. */
const FACINGS = ["down", "left", "right", "up"];
/** In milliseconds. A hidden tab gets no frames, and the hero shouldn't leap when it is shown again. */
const LONGEST_FRAME = 100;

const canvas = document.querySelector("canvas")!;
const cellLabel = document.querySelector("#cell")!;
const debugSwitch = document.querySelector<HTMLInputElement>("#debug")!;

const [map, image] = await Promise.all([loadMap("town.json"), loadImage("hero.png")]);
const collision = createCollision(map);
const hero = new GridWalker(collision, { col: 14, row: 12, speed: 5 });

// A walker stands at the centre of its cell, which is 8 pixels above the foot of a frame.
const tileset = new Tileset({ image, tileWidth: 16, tileHeight: 24 });
const heroSprite = new Sprite({ tileset, tile: 0, anchorY: 16 / 24 });
const marker = new Sprite({ tileset, tile: 16, anchorY: 16 / 24, layer: "Overhead", visible: false });
marker.play({ tiles: [16, 17], fps: 4 });
const sprites = [heroSprite, marker];

const colliders = new CollisionOverlay(collision);
const debugOverlays = [colliders, new DebugOverlay({ counters: true })];

const renderer = createRenderer();
const camera = new Camera({ width: 1, height: 1, pixelPerfect: true });
const bounds = (camera.bounds = camera.boundsOf(map));
fillWindow();
camera.follow(map, hero);

steerByKeys(hero);
hero.on("enter-cell", () => document.querySelector("#hint")!.classList.add("taken"));
addEventListener("keydown", (event) => {
  if (event.code === "KeyG" && isPlainPress(event)) debugSwitch.click();
});
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  hero.walkTo(camera.screenToCell(map, event.offsetX, event.offsetY), { nearest: true });
  const end = hero.path.at(-1);
  marker.visible = end !== undefined;
  if (end) Object.assign(marker, cellToGround(map, end.col, end.row));
});

let lastTime: number | undefined;
requestAnimationFrame(function frame(time) {
  const elapsed = Math.min(time - (lastTime ?? time), LONGEST_FRAME);
  lastTime = time;

  hero.update(elapsed);
  showHero();
  fillWindow();
  camera.follow(map, hero, { elapsed, smoothing: 90, deadZone: { width: 24, height: 16 } });
  renderer.draw(map, camera, { time, sprites, overlays: debugSwitch.checked ? debugOverlays : [] });
  requestAnimationFrame(frame);
});

function showHero(): void {
  const { x, y, cell, facing, moving } = hero;
  const first = FACINGS.indexOf(facing) * 4;
  Object.assign(heroSprite, { x, y });
  if (moving) heroSprite.play({ tiles: [first + 1, first + 2, first + 3, first], fps: 10 });
  else heroSprite.show({ tile: first });

  if (!moving || hero.direction) marker.visible = false;
  colliders.paths = moving ? [[cell, ...hero.path]] : [];
  const place = `${cell.col}, ${cell.row}`;
  if (cellLabel.textContent !== place) cellLabel.textContent = place;
}

/** Zooms by whole device pixels until the map covers the window. Asked in each frame, as a new pixel ratio has no event. */
function fillWindow(): void {
  const { width, height } = canvas.getBoundingClientRect();
  const cover = Math.max(2, width / bounds.width, height / bounds.height);
  camera.resize(width, height, devicePixelRatio);
  camera.zoom = Math.ceil(cover * devicePixelRatio) / devicePixelRatio;
}

function createRenderer(): Renderer {
  try {
    return createWebGLRenderer(canvas);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    return createCanvasRenderer(canvas);
  }
}
