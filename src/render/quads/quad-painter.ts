import type { ImageLayer } from "../../core/image-layer.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { Figure } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import type { OverlayPen } from "../overlay.ts";
import type { Painter, Run } from "../painter.ts";
import { isPlain, type SceneEntry } from "../scene.ts";
import type { CreateSurface } from "../surface.ts";
import { FigurePass } from "./figure-pass.ts";
import { drawImageLayer } from "./image-pass.ts";
import { MeshPass } from "./mesh-pass.ts";
import { ObjectPass } from "./object-pass.ts";
import { OverviewPass } from "./overview-pass.ts";
import type { QuadDevice } from "./quad-device.ts";
import { QuadPen } from "./quad-pen.ts";

/** An edit rebuilds its pane for every layer of the mesh. */
const MAX_MESH_LAYERS = 8;

/** Paints everything as quads, on any back end that has a GPU. */
export class QuadPainter implements Painter {
  readonly createSurface: CreateSurface;
  protected readonly state: DrawState;
  readonly #device: QuadDevice;
  readonly #meshes: MeshPass;
  readonly #objects: ObjectPass;
  readonly #overviews: OverviewPass;
  readonly #pen: QuadPen;
  readonly #figures: FigurePass;

  constructor(device: QuadDevice, state: DrawState) {
    this.#device = device;
    this.createSurface = device.createSurface;
    this.state = state;
    this.#pen = new QuadPen(device);
    this.#meshes = new MeshPass(device, state);
    this.#overviews = new OverviewPass(device, state);
    this.#objects = new ObjectPass(device, state, this.#pen);
    this.#figures = new FigurePass(device, state, (figure) => this.paintGuest?.(figure));
  }

  canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean {
    return count < MAX_MESH_LAYERS && isPlain(first) && isPlain(next);
  }

  paintTiles(run: Run): void {
    if (run.every(isPlain)) this.#meshes.draw(run);
    else for (const entry of run) this.#meshes.draw([entry]);
  }

  paintOverview(run: Run): void {
    this.#overviews.draw(run);
  }

  paintObjects(entry: SceneEntry<ObjectLayer>, tiles: boolean): void {
    this.#objects.draw(entry, tiles);
  }

  paintImage(entry: SceneEntry<ImageLayer>): void {
    drawImageLayer(this.#device, this.state, entry);
  }

  paintFigures(figures: readonly Figure[], order: ArrayLike<number>): void {
    this.#figures.draw(figures, order);
  }

  paintOverlay(paint: (pen: OverlayPen) => void): void {
    const { batch, target } = this.#device;
    target.setBlend("normal", false);
    batch.begin(1, undefined, this.state.smoothing);
    try {
      paint(this.#pen);
    } finally {
      // What a game drew before it threw must not show in the next frame.
      batch.flush();
    }
  }

  /** Draws a figure that stands for something of the back end's own. */
  protected paintGuest?(figure: Figure): void;
}
