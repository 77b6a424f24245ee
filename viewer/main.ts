import { Camera, isometricProjection, type Renderer, type TileMap, TilewrightError } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { createWebGLRenderer } from "tilewright/webgl";
import { fetchMap, type Loaded, watchServer } from "./connection.ts";
import { byId, element } from "./dom.ts";
import { LayerPanel } from "./layer-panel.ts";
import { Navigation } from "./navigation.ts";
import { cellUnder, describeCell, drawOverlay } from "./overlay.ts";

const stage = byId("stage");
const canvas = byId<HTMLCanvasElement>("map");
const overlay = byId<HTMLCanvasElement>("overlay").getContext("2d")!;
const isOn = (id: string): boolean => byId<HTMLInputElement>(id).checked;

const renderer = createRenderer();
const camera = new Camera({
  width: stage.clientWidth,
  height: stage.clientHeight,
  pixelRatio: devicePixelRatio,
});
const debug = new DebugOverlay();
const PROJECTIONS = { authored: "authored", above: null, diamonds: isometricProjection() } as const;
const navigation = new Navigation(stage, camera, invalidate);
const panel = new LayerPanel(byId("layers"), invalidate);

let loading: AbortController | undefined;
let colliders: CollisionOverlay | undefined;
let animated = false;
let changed = false;
let frameRequested = false;

function createRenderer(): Renderer {
  try {
    byId("backend").textContent = "WebGL2";
    return createWebGLRenderer(canvas);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    byId("backend").textContent = "Canvas2D";
    return createCanvasRenderer(canvas);
  }
}

function invalidate(): void {
  changed = true;
  requestFrame();
}

function requestFrame(): void {
  if (!frameRequested) requestAnimationFrame(drawFrame);
  frameRequested = true;
}

function drawFrame(time: number): void {
  const { map, pointer } = navigation;
  frameRequested = false;
  if (!map) return;
  const playing = animated && isOn("animate");
  camera.resize(stage.clientWidth, stage.clientHeight, devicePixelRatio);
  renderer.smoothing = isOn("smoothing");
  for (const part of ["grid", "chunks", "objects", "counters"] as const) debug[part] = isOn(part);
  renderer.draw(map, camera, {
    overlays: isOn("colliders")
      ? [(colliders ??= new CollisionOverlay(createCollision(map))), debug]
      : [debug],
    time: playing ? time : 0,
    shapes: isOn("shapes"),
    parallax: isOn("parallax"),
    background: map.backgroundColor,
  });
  if (playing) requestFrame();
  if (!changed) return;

  changed = false;
  const cell = cellUnder(map, camera, pointer);
  drawOverlay(overlay, map, camera, panel.marks, cell);
  byId("cell").textContent = cell ? describeCell(map, cell) : "Drag to pan, scroll to zoom";
  byId("zoom-reset").textContent = `${Number((camera.zoom * 100).toFixed(camera.zoom < 0.1 ? 1 : 0))}%`;
}

function showMessage(text: string | undefined, isError = false): void {
  const message = byId("message");
  message.hidden = text === undefined;
  message.textContent = text ?? "";
  message.classList.toggle("error", isError);
}

function show({ map, warnings }: Loaded): void {
  const name = map.location?.split("/").at(-1) ?? "";
  const isFirst = !navigation.map;
  document.title = `${name} · Tilewright`;
  byId("name").textContent = name;
  byId("facts").textContent = factsOf(map);
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings").lastElementChild?.replaceChildren(...warnings.map((warning) => element("li", warning)));
  panel.show(map);
  colliders = undefined;
  animated = map.tilesets.some(({ tileset }) => [...tileset.tiles.values()].some((tile) => tile.animation));
  navigation.map = map;
  if (isFirst) navigation.fit();
  showMessage(undefined);
  invalidate();
}

function factsOf({ orientation, infinite, width, height, tileWidth, tileHeight }: TileMap): string {
  return `${orientation}, ${infinite ? "infinite" : `${width}×${height}`}\ntiles of ${tileWidth}×${tileHeight} px`;
}

/** A map that can't be read leaves the last good one on screen, under the reason. */
async function reload(): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    show(await fetchMap(signal));
  } catch (error) {
    if (!signal.aborted) showMessage(error instanceof Error ? error.message : String(error), true);
  }
}

byId("zoom-in").addEventListener("click", () => navigation.step(1));
byId("zoom-out").addEventListener("click", () => navigation.step(-1));
byId("zoom-reset").addEventListener("click", () => navigation.zoomTo(1));
byId("fit").addEventListener("click", () => navigation.fit());
for (const switches of document.querySelectorAll(".switches"))
  switches.addEventListener("change", invalidate);
byId("projection").addEventListener("change", () => {
  camera.projection = PROJECTIONS[byId<HTMLSelectElement>("projection").value as keyof typeof PROJECTIONS];
  navigation.fit();
});
canvas.addEventListener("webglcontextrestored", invalidate);
new ResizeObserver(invalidate).observe(stage);
watchServer(
  () => void reload(),
  () => showMessage("The command has stopped, so changes to the map no longer show."),
);
void reload();
