import { effect } from "@preact/signals";
import { Camera, type MapChange, type Overlay, type Renderer } from "tilewright";
import { type Collision, createCollision } from "tilewright/collision";
import { CollisionOverlay, DebugOverlay } from "tilewright/debug";
import { daylight } from "tilewright/light";
import { hour } from "../light/hour.ts";
import { StageLight } from "../light/stage-light.ts";
import { Play } from "../play/play.ts";
import { drawing, playing, playMode, position, view } from "../state/app.ts";
import { refusalOf } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { settings } from "../tools/tool.ts";
import { tool } from "../tools/toolbox.ts";
import { arranging } from "../world/arrange.ts";
import { Surroundings } from "../world/surroundings.ts";
import { WorldGestures } from "../world/world-gestures.ts";
import { firstLook } from "./fit.ts";
import { drawGrid, drawSelection } from "./guides.ts";
import { StageInput } from "./input.ts";
import { LayerSpace } from "./layer-space.ts";
import type { ScreenPen } from "./screen-pen.ts";
import { createVeil, Ghost, CollisionMarks } from "./props.ts";

/** What a stage draws on. These outlast it, since a page may have only a few WebGL contexts. */
export interface Surfaces {
  readonly element: HTMLElement;
  /** Is cut to the shape of a finite map. */
  readonly backdrop: HTMLElement;
  readonly renderer: Renderer;
  readonly pen: ScreenPen;
}

const ANIMATION_MILLISECONDS = 50;
const VEIL = createVeil();
const DEBUG = new DebugOverlay({ grid: false });

/** Shows one map, and takes the input that edits or plays it. It draws only when something has changed. */
export class Stage {
  readonly #surfaces: Surfaces;
  readonly #session: Session;
  readonly #surroundings: Surroundings;
  readonly #gestures: WorldGestures;
  readonly #input: StageInput;
  readonly #life = new AbortController();
  #ghost: Ghost;
  #marks: CollisionMarks;
  #light: StageLight;
  #play: Play | undefined;
  #collision: Collision | undefined;
  #colliders: { collision: Collision; overlay: Overlay } | undefined;
  #animated = false;
  #frame: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(surfaces: Surfaces, session: Session) {
    const { signal } = this.#life;
    this.#surfaces = surfaces;
    this.#session = session;
    this.#surroundings = new Surroundings(session, this.invalidate);
    this.#gestures = new WorldGestures(session, this.#surroundings);
    this.#input = new StageInput(surfaces.element, session, this.#gestures, this.invalidate, signal);
    this.#ghost = new Ghost(session.map);
    this.#marks = new CollisionMarks(session);
    this.#light = new StageLight(session, this.#collisionOf);
    this.#noteAnimations();

    const observer = new ResizeObserver(this.invalidate);
    observer.observe(surfaces.element);
    const shown = [tool, drawing, hour, ...Object.values(view), ...Object.values(settings)];
    const stops = [
      () => observer.disconnect(),
      this.#surroundings.watch(),
      session.map.onChange((changes) => this.#follow(changes)),
      effect(() => this.invalidate(shown.map(({ value }) => value))),
      effect(() => this.invalidate([session.watchCamera(), session.watchChoices()])),
      effect(() => this.#setPlaying(playing.value, playMode.value)),
    ];
    signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
    surfaces.element.addEventListener("webglcontextrestored", this.invalidate, { signal, capture: true });
  }

  /** Asks for a frame. */
  readonly invalidate = (_cause?: unknown): void => {
    this.#frame ??= requestAnimationFrame((time) => this.#draw(time));
  };

  destroy(): void {
    this.#life.abort();
    this.#gestures.cancel();
    this.#play?.destroy();
    cancelAnimationFrame(this.#frame ?? 0);
    clearTimeout(this.#timer);
  }

  readonly #collisionOf = (): Collision => (this.#collision ??= createCollision(this.#session.map));

  #setPlaying(on: boolean, mode: typeof playMode.value): void {
    this.#play?.destroy();
    this.#play = on ? new Play(this.#session, mode, this.#input.pointer) : undefined;
    this.#input.pointer = undefined;
    this.#surfaces.element.focus({ preventScroll: true });
    this.invalidate();
  }

  #follow(changes: readonly MapChange[]): void {
    const reshaped = changes.some(({ type }) => type === "map");
    if (reshaped || changes.some(({ type }) => type.startsWith("tileset"))) {
      this.#ghost = new Ghost(this.#session.map);
      this.#noteAnimations();
    }
    if (reshaped) this.#marks = new CollisionMarks(this.#session);
    else this.#marks.follow(changes);
    if (reshaped) this.#light = new StageLight(this.#session, this.#collisionOf);
    this.invalidate();
  }

  #noteAnimations(): void {
    this.#animated = this.#session.map.tilesets.some(({ tileset }) =>
      [...tileset.tiles.values()].some((tile) => tile.animation),
    );
  }

  #draw(time: number): void {
    const { element, pen } = this.#surfaces;
    const { camera } = this.#session;
    const isNew = camera.width === 0;
    camera.resize(element.clientWidth, element.clientHeight, devicePixelRatio);
    if (isNew) firstLook(this.#session);
    this.#surroundings.look();
    this.#frame = undefined;
    clearTimeout(this.#timer);
    pen.clear(camera);
    if (this.#play) return this.#drawPlay(this.#play, time);
    const animating = this.#animated && view.animate.peek();
    if (animating) this.#timer = setTimeout(this.invalidate, ANIMATION_MILLISECONDS);
    this.#drawMap(animating ? time : 0);
    this.#drawGuides();
  }

  #drawPlay(play: Play, time: number): void {
    const { width, height, pixelRatio } = this.#session.camera;
    play.camera.resize(width, height, pixelRatio);
    play.update(time);
    this.#cutBackdrop(play.camera);
    const overlays = this.#overlays(() => play.collision);
    this.#light.draw(this.#surfaces.renderer, play.camera, {
      time,
      sprites: [play.sprite],
      hideCollision: true,
      overlays,
    });
    this.#surfaces.element.style.cursor = "default";
    position.value = play.describe();
    this.invalidate();
  }

  #drawMap(time: number): void {
    const { renderer } = this.#surfaces;
    const { map, camera } = this.#session;
    const layer = this.#session.layer.peek();
    const options = { time, shapes: true, parallax: false };
    const over = { ...options, clear: false };
    this.#cutBackdrop(camera);
    this.#light.draw(renderer, camera, {
      ...options,
      clear: !this.#surroundings.draw(renderer, options),
      overlays: this.#overlays(this.#collisionOf),
    });
    if (layer && view.dimOthers.peek()) {
      renderer.draw(
        VEIL,
        new Camera({ width: camera.width, height: camera.height, pixelRatio: camera.pixelRatio }),
        over,
      );
      renderer.draw(map, camera, { ...over, layers: [layer] });
    }
    if (this.#marks.show(tool.peek().on === "marks" ? this.#gestures.space?.layer : undefined))
      renderer.draw(this.#marks.map, camera, over);

    const { pointer, panning } = this.#input;
    const { space, gesture } = this.#gestures;
    if (this.#isForWorld()) return;
    const used = tool.peek();
    if (!pointer || panning || gesture || !space?.layer || !used.preview || refusalOf(space.layer)) return;
    used.preview(this.#ghost.blank(space), space, pointer);
    renderer.draw(this.#ghost.map, camera, over);
  }

  #drawGuides(): void {
    const { pen, element } = this.#surfaces;
    const { pointer, panning } = this.#input;
    const { space, gesture } = this.#gestures;
    const selected = new LayerSpace(this.#session, this.#session.layer.peek());
    if (view.grid.peek()) drawGrid(pen, space ?? selected);
    const target = pointer && !panning ? this.#gestures.targetAt(pointer) : undefined;
    this.#surroundings.drawGuides(pen, target?.entry);
    drawSelection(pen, selected);
    gesture?.draw?.(pen);
    const cursor = this.#isForWorld()
      ? target
        ? arranging.peek()
          ? "move"
          : "pointer"
        : "default"
      : pointer && space && !gesture && !panning
        ? tool.peek().hover?.(pen, space, pointer)
        : undefined;
    if (!gesture) element.style.cursor = panning ? "grab" : cursor || (space ? "crosshair" : "not-allowed");
    this.#session.pointer = pointer;
    const cell = pointer && (space ?? selected).cellAt(pointer);
    position.value = cell ? `${cell.col}, ${cell.row}` : "";
  }

  /** Whether a press would be for the world, and not for the tool in hand. */
  #isForWorld(): boolean {
    const { pointer } = this.#input;
    return arranging.peek() || Boolean(pointer && this.#gestures.targetAt(pointer));
  }

  #overlays(collisionOf: () => Collision): Overlay[] {
    if (!view.colliders.peek()) return view.debug.peek() ? [DEBUG] : [];
    const collision = collisionOf();
    if (this.#colliders?.collision !== collision)
      this.#colliders = { collision, overlay: new CollisionOverlay(collision) };
    return view.debug.peek() ? [this.#colliders.overlay, DEBUG] : [this.#colliders.overlay];
  }

  #cutBackdrop(camera: Camera): void {
    const { map } = this.#session;
    const corners = map.bounds && new LayerSpace(this.#session, undefined, camera).outlineOf(map.bounds);
    const { style } = this.#surfaces.backdrop;
    style.clipPath = corners ? `polygon(${corners.map(({ x, y }) => `${x}px ${y}px`).join()})` : "";
    style.backgroundColor = map.backgroundColor ?? "";
    style.setProperty("--ambient", daylight(hour.peek()));
  }
}
