// A browser allows a page few WebGL contexts, and past that takes one away, in use or not. An unused one counts until
// it is collected, so we give ours back. That blanks the canvas and takes a moment to undo, so it waits for a need.

/** A canvas that WebGL2 can draw on. */
export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The most contexts that we hold while one only keeps a picture on the page. Chromium allows 16, and 8 on Android. */
const MOST_SHOWN = 8;

/** The same while one is off the page, and is kept in case its canvas is used again. */
const MOST_SPARE = 4;

/** For each canvas whose context we made, a function that counts a renderer in (1) or out (-1). */
const counters = new WeakMap<Canvas, (change: number) => void>();

/** The canvases that no renderer uses, oldest first, each with a function that gives its context back. */
const idle = new Map<Canvas, () => void>();

/** How many of our contexts are idle or in use. */
let held = 0;

/** A canvas's context, which is made if it has none. One that is `shared` with the caller's code is never given back. */
export function openContext(canvas: Canvas, shared: boolean | undefined): WebGL2RenderingContext | null {
  if (counters.has(canvas)) return (canvas as HTMLCanvasElement).getContext("webgl2");
  trim(1, 0);
  const gl = (canvas as HTMLCanvasElement).getContext("webgl2", { antialias: false, depth: false });
  // A depth buffer, which is the default, shows that the caller made it.
  if (gl && !shared && !gl.getContextAttributes()?.depth) counters.set(canvas, manage(gl));
  return gl;
}

/** Counts a renderer in (1) or out (-1) of a canvas. If its context was given back, it is asked for again. */
export function countRenderer(canvas: Canvas, change: number): void {
  counters.get(canvas)?.(change);
}

/** Gives back idle contexts, to make room for `wanted` more. */
function trim(wanted: number, mostSpare: number): void {
  for (const [canvas, giveBack] of idle) {
    if (held + wanted > ((canvas as HTMLCanvasElement).isConnected ? MOST_SHOWN : mostSpare)) {
      idle.delete(canvas);
      held--;
      giveBack();
    }
  }
}

function manage(gl: WebGL2RenderingContext): (change: number) => void {
  const { canvas } = gl;
  // A lost context gives no extensions.
  const loss = gl.getExtension("WEBGL_lose_context");
  let renderers = 0;
  let restorable = false;
  let wanted = false;
  const restore = (): void => {
    if (!wanted || !restorable) return;
    wanted = restorable = false;
    trim(0, 0);
    loss?.restoreContext();
  };
  // A context can be restored only once this event is over, and only if it was cancelled.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    setTimeout(() => {
      restorable = true;
      restore();
    });
  });
  return (change) => {
    if (renderers === 0 && !idle.delete(canvas)) held++;
    renderers += change;
    wanted = renderers > 0 && gl.isContextLost();
    restore();
    if (renderers > 0) return;
    idle.set(canvas, () => {
      if (gl.isContextLost()) return;
      restorable = false;
      loss?.loseContext();
    });
    // Not at once: React's StrictMode destroys every renderer, and then makes them all again.
    setTimeout(trim, 0, 0, MOST_SPARE);
  };
}
