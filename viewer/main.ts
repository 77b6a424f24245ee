import { Camera, isometricProjection, type Renderer, TileMap, TilewrightError, type World } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { createWebGLRenderer } from "tilewright/webgl";
import { byId, element } from "./dom.ts";
import { ViewerInput } from "./input.ts";
import { LayerPanel } from "./layer-panel.ts";
import { startOpening } from "./opener.ts";
import { cellUnder, describeCell, drawOverlay } from "./overlay.ts";
import type { Loaded, Loader } from "./loader.ts";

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
const input = new ViewerInput(stage, camera, invalidate);
const { viewport } = input;
const panel = new LayerPanel(byId("layers"), invalidate);

let loading: AbortController | undefined;
let colliders: CollisionOverlay | undefined;
/** The maps of a world whose layers the panel shows. */
let listed: readonly TileMap[] | undefined;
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
  const { map } = viewport;
  frameRequested = false;
  if (!map) return;
  const world = map instanceof TileMap ? undefined : map;
  camera.resize(stage.clientWidth, stage.clientHeight, devicePixelRatio);
  if (changed) void world?.update(camera);
  if (world && world.maps !== listed) showMaps(world);
  const playing = animated && isOn("animate");
  renderer.smoothing = isOn("smoothing");
  for (const part of ["grid", "chunks", "objects", "counters"] as const) debug[part] = isOn(part);
  renderer.draw(map, camera, {
    overlays: isOn("colliders")
      ? [(colliders ??= new CollisionOverlay(createCollision(map))), debug]
      : [debug],
    time: playing ? time : 0,
    shapes: isOn("shapes"),
    parallax: isOn("parallax"),
    background: map instanceof TileMap ? map.backgroundColor : undefined,
    mapBackgrounds: true,
  });
  if (playing) requestFrame();
  if (!changed) return;

  changed = false;
  const maps = map instanceof TileMap ? [map] : map.maps;
  const cell = maps.map((each) => cellUnder(each, camera, input.pointer)).findLast(Boolean);
  const owner = cell && world?.entryOf(cell.map);
  drawOverlay(overlay, camera, panel.marks, cell);
  byId("cell").textContent = cell
    ? (owner ? `${owner.name}   ·   ` : "") + describeCell(cell)
    : "Drag to pan, scroll to zoom";
  byId("zoom-reset").textContent = `${Number((camera.zoom * 100).toFixed(camera.zoom < 0.1 ? 1 : 0))}%`;
}

function showMessage(text: string | undefined, isError = false): void {
  const message = byId("message");
  message.hidden = text === undefined;
  message.textContent = text ?? "";
  message.classList.toggle("error", isError);
}

function show({ shown, name, warnings }: Loaded, again: boolean): void {
  const old = viewport.map;
  const isNew = !again || !old;
  document.title = `${name} · Tilewright`;
  byId("name").textContent = name;
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings").lastElementChild?.replaceChildren(...warnings.map((warning) => element("li", warning)));
  if (shown instanceof TileMap) {
    byId("facts").textContent = factsOf(shown);
    panel.show(shown);
    animated = isAnimated(shown);
  } else {
    const total = shown.entries.length;
    const noun = shown.format === "ldtk" ? "level" : "map";
    byId("facts").textContent = `world of ${total} ${noun}${total === 1 ? "" : "s"}`;
    shown.on("load", invalidate);
    // Seen from afar, parallax would scatter the layers of each map over the others.
    if (isNew) byId<HTMLInputElement>("parallax").checked = false;
  }
  showDepths(shown instanceof TileMap ? undefined : shown);
  if (old && !(old instanceof TileMap)) old.destroy();
  colliders = undefined;
  viewport.map = shown;
  if (isNew) input.fit();
  showMessage(undefined);
  invalidate();
}

function showMaps({ maps }: World): void {
  listed = maps;
  panel.showAll(maps);
  animated = maps.some(isAnimated);
}

/** Offers a choice where a world's maps lie at several depths. */
function showDepths(world: World | undefined): void {
  const select = byId<HTMLSelectElement>("depth");
  const depths = [...new Set(world?.entries.map(({ depth }) => depth))].toSorted((a, b) => a - b);
  const chosen = select.value;
  select.replaceChildren(...["all", ...depths].map((depth) => element("option", String(depth))));
  if (depths.map(String).includes(chosen)) select.value = chosen;
  select.parentElement!.hidden = depths.length < 2;
  if (world) world.depth = chosenDepth();
}

function chosenDepth(): World["depth"] {
  const { value } = byId<HTMLSelectElement>("depth");
  return value === "all" ? value : Number(value);
}

function isAnimated({ tilesets }: TileMap): boolean {
  return tilesets.some(({ tileset }) => [...tileset.tiles.values()].some((tile) => tile.animation));
}

function factsOf({ orientation, infinite, width, height, tileWidth, tileHeight }: TileMap): string {
  return `${orientation}, ${infinite ? "infinite" : `${width}×${height}`}\ntiles of ${tileWidth}×${tileHeight} px`;
}

/** A map that can't be read leaves the last good one on screen, under the reason. */
async function open(loader: Loader, again: boolean): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    const loaded = await loader(signal);
    if (!(loaded.shown instanceof TileMap) && again) {
      // The old world stays on screen until the new one has what is in view.
      loaded.shown.depth = chosenDepth();
      await loaded.shown.update(camera);
    }
    if (!signal.aborted) show(loaded, again);
  } catch (error) {
    if (!signal.aborted) showMessage(error instanceof Error ? error.message : String(error), true);
  }
}

byId("zoom-in").addEventListener("click", () => viewport.zoomStep(1));
byId("zoom-out").addEventListener("click", () => viewport.zoomStep(-1));
byId("zoom-reset").addEventListener("click", () => viewport.zoomTo(1));
byId("fit").addEventListener("click", () => input.fit());
for (const switches of document.querySelectorAll(".switches"))
  switches.addEventListener("change", invalidate);
byId("projection").addEventListener("change", () => {
  camera.projection = PROJECTIONS[byId<HTMLSelectElement>("projection").value as keyof typeof PROJECTIONS];
  input.fit();
});
byId("depth").addEventListener("change", () => {
  if (viewport.map && !(viewport.map instanceof TileMap)) viewport.map.depth = chosenDepth();
  invalidate();
});
canvas.addEventListener("webglcontextrestored", invalidate);
new ResizeObserver(invalidate).observe(stage);
startOpening({ open: (loader, again) => void open(loader, again), say: showMessage });
