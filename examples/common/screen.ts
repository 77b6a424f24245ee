// What the games' pages share: a canvas that fills the window, a few labels, help, errors and a loop.

import { type Camera, type Overlay, type Renderer, TilewrightError } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import type { Collision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { createWebGLRenderer } from "tilewright/webgl";
import { onPress } from "./keys.ts";

export { hasFailed } from "./errors.ts";

/** In milliseconds. A hidden tab gets no frames, and nobody should leap when it is shown again. */
const LONGEST_FRAME = 100;
/** How long the controls are shown at first, in milliseconds. They hide part of the map. */
const HINT_TIME = 14_000;
/** The milliseconds of one step of physics. */
export const STEP = 1000 / 60;

export const canvas = document.querySelector("canvas")!;
const debugSwitch = document.querySelector<HTMLInputElement>("#debug")!;

const hint = document.getElementById("hint")!;
const help = Object.assign(document.createElement("button"), {
  id: "help",
  textContent: "?",
  title: "Controls (H)",
  ariaLabel: "Controls",
  ariaExpanded: "true",
});
const hintTimer = setTimeout(toggleHint, HINT_TIME);

function toggleHint(): void {
  clearTimeout(hintTimer);
  hint.hidden = !hint.hidden;
  help.ariaExpanded = String(!hint.hidden);
}

document.querySelector("header")!.append(help);
help.addEventListener("click", toggleHint);
onPress((code) => {
  if (code === "KeyG") debugSwitch.click();
  if (code === "KeyH") toggleHint();
});
// Space must go on playing after a click on a control.
addEventListener("pointerup", () => setTimeout(() => (document.activeElement as HTMLElement).blur()));

/** Sets the text of a label. One with no text is hidden. */
export function show(id: "cell" | "score" | "message", text: string): void {
  const label = document.getElementById(id)!;
  if (label.textContent !== text) label.textContent = text;
}

/** Calls back for the button that starts the game again, and then does so. Call it before loading, which a bad saved game can stop. */
export function onRestart(forget: () => void): void {
  document.querySelector("#restart")!.addEventListener("click", () => {
    forget();
    location.reload();
  });
}

/** WebGL2 where there is any. */
export function createRenderer(): Renderer {
  try {
    return createWebGLRenderer(canvas);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    return createCanvasRenderer(canvas);
  }
}

/** Gives a function for what to draw over a frame, which is nothing unless the debug switch is on. */
export function debugOverlays(collision: Collision): () => Overlay[] {
  const overlays = [new CollisionOverlay(collision), new DebugOverlay({ counters: true })];
  return () => (debugSwitch.checked ? overlays : []);
}

/** Sizes a camera to the window, zoomed by whole device pixels so that it sees at most this much. A new pixel ratio has no event, so call it in each frame. */
export function fillWindow(camera: Camera, most: { width: number; height: number }): void {
  const zoom = Math.max(2, innerWidth / most.width, innerHeight / most.height);
  camera.resize(innerWidth, innerHeight, devicePixelRatio);
  camera.zoom = Math.ceil(zoom * devicePixelRatio) / devicePixelRatio;
}

/** Calls back for each frame, with the milliseconds since the last and how many steps of physics are due. An error ends it. */
export function everyFrame(play: (frame: { time: number; elapsed: number; steps: number }) => void): void {
  let last: number | undefined;
  let owed = STEP / 2;
  requestAnimationFrame(function frame(time) {
    const elapsed = Math.min(time - (last ?? time), LONGEST_FRAME);
    const steps = Math.floor((owed += elapsed) / STEP);
    owed -= steps * STEP;
    last = time;
    play({ time, elapsed, steps });
    requestAnimationFrame(frame);
  });
}
