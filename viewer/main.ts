import { Camera, isometricProjection, type Renderer, TileMap, TilewrightError, type World } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { createWebGLRenderer } from "tilewright/webgl";
import { byId, element } from "./dom.ts";
import { ViewerInput } from "./input.ts";
import { colorIntGrids } from "./int-grid.ts";
import { LayerPanel } from "./layer-panel.ts";
import { startOpening } from "./opener.ts";
import { cellUnder, describeCell, drawGaps, drawOverlay } from "./overlay.ts";
import type { Loaded, Loader } from "./loader.ts";
import { Warnings } from "./warnings.ts";

/** A map, or one world of a project. */
interface Subject {
  loader: Loader;
  world: string | undefined;
}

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
/** What was last asked for, which may have failed to load. */
let wanted: Subject | undefined;
/** What is on screen. */
let current: (Subject & { warnings: Warnings }) | undefined;
let colliders: CollisionOverlay | undefined;
/** The maps of a world whose layers the panel shows. */
let listed: readonly TileMap[] | undefined;
let animated = false;
let changed = false;
let frameRequested = false;
let redrawTimer: ReturnType<typeof setTimeout> | undefined;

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

/** A frame for each map that arrives would take time by the square of their number, so the wait grows with it. */
function invalidateSoon(): void {
  redrawTimer ??= setTimeout(() => {
    redrawTimer = undefined;
    invalidate();
  }, listed?.length);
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
  if (world) drawGaps(overlay, camera, world, current!.warnings.broken);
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

function show({ shown, name }: Loaded, subject: Subject, warnings: Warnings): void {
  const old = viewport.map;
  const isNew = !isOnScreen(subject);
  if (subject.loader !== current?.loader) {
    panel.forget();
    // Seen from afar, parallax would scatter the layers of each map of a world over the others.
    byId<HTMLInputElement>("parallax").checked = shown instanceof TileMap;
  }
  current = { ...subject, warnings };
  document.title = `${name} · Tilewright`;
  byId("name").textContent = name;
  byId("warnings").lastElementChild!.replaceWith(warnings.list);
  if (shown instanceof TileMap) {
    byId("facts").textContent = factsOf(shown);
    colorIntGrids(shown);
    panel.show(shown);
    animated = isAnimated(shown);
  } else {
    const total = shown.entries.length;
    const noun = shown.format === "ldtk" ? "level" : "map";
    byId("facts").textContent = `world of ${total} ${noun}${total === 1 ? "" : "s"}`;
    shown.on("load", invalidateSoon);
    shown.on("error", invalidateSoon);
  }
  const world = shown instanceof TileMap ? undefined : shown;
  showWorlds(world);
  showDepths(world, isNew ? "all" : chosenDepth());
  if (old && !(old instanceof TileMap)) old.destroy();
  colliders = listed = undefined;
  viewport.map = shown;
  if (isNew) input.fit();
  showMessage(undefined);
  invalidate();
}

function showMaps({ maps }: World): void {
  listed = maps;
  maps.forEach(colorIntGrids);
  panel.showAll(maps);
  animated = maps.some(isAnimated);
}

/** Offers a choice where a project has several worlds. */
function showWorlds(world: World | undefined): void {
  const select = byId<HTMLSelectElement>("world");
  const names = world?.projectWorlds ?? [];
  select.replaceChildren(...names.map((name) => new Option(name, name, false, name === world?.name)));
  select.parentElement!.hidden = names.length < 2;
}

/** Offers a choice where a world's maps lie at several depths. */
function showDepths(world: World | undefined, chosen: World["depth"]): void {
  const select = byId<HTMLSelectElement>("depth");
  const depths = [...new Set(world?.entries.map(({ depth }) => depth))].toSorted((a, b) => a - b);
  select.replaceChildren(...["all", ...depths].map((depth) => element("option", String(depth))));
  if (chosen !== "all" && depths.includes(chosen)) select.value = String(chosen);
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

function isOnScreen({ loader, world }: Subject): boolean {
  return loader === current?.loader && world === current.world;
}

/** A map that can't be read leaves the last good one on screen, under the reason. */
async function open(subject: Subject): Promise<void> {
  loading?.abort();
  wanted = subject;
  const { signal } = (loading = new AbortController());
  const warnings = new Warnings();
  try {
    const loaded = await subject.loader({ signal, world: subject.world, warnings });
    const world = loaded.shown instanceof TileMap ? undefined : loaded.shown;
    if (world) warnings.watch(world);
    if (world && isOnScreen(subject)) {
      // The old world stays on screen until the new one has what is in view.
      world.depth = chosenDepth();
      await world.update(camera);
    }
    if (signal.aborted) world?.destroy();
    else show(loaded, subject, warnings);
  } catch (error) {
    if (!signal.aborted) showMessage(warnings.account(error), true);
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
byId("world").addEventListener("change", () => {
  void open({ loader: current!.loader, world: byId<HTMLSelectElement>("world").value });
});
byId("depth").addEventListener("change", () => {
  if (viewport.map && !(viewport.map instanceof TileMap)) viewport.map.depth = chosenDepth();
  invalidate();
});
canvas.addEventListener("webglcontextrestored", invalidate);
new ResizeObserver(invalidate).observe(stage);
// Beside the games it is in a folder of this name. `tilewright view` serves it alone, with no front page.
byId("home").hidden = !new URL(".", location.href).pathname.endsWith("/viewer/");
startOpening({
  open: (loader) =>
    void open([wanted, current].find((each) => each?.loader === loader) ?? { loader, world: undefined }),
  say: showMessage,
});
