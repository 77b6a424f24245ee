import type { ImageLayer } from "../core/image-layer.ts";
import type { BlendMode } from "../core/layer.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { coloringOf } from "../render/coloring.ts";
import type { Figure, FigureStyle } from "../render/depth/figure.ts";
import { empty } from "../render/lists.ts";
import type { OverlayPen } from "../render/overlay.ts";
import type { Painter, Run } from "../render/painter.ts";
import { shadingOf } from "../render/quads/shading.ts";
import type { SceneEntry } from "../render/scene.ts";
import type { Shading } from "../render/shade.ts";
import type { CreateSurface } from "../render/surface.ts";
import type { Guest } from "./guest.ts";
import type { Host } from "./host.ts";

/** What a game object does to each layer that it draws. */
export interface Look {
  readonly alpha: number;
  readonly tint: string | undefined;
  readonly blendMode: BlendMode;
}

/** Paints through a host's painter, hands each actor to Phaser in its turn, and gives the layers a game object's look. */
export class HostedPainter implements Painter {
  /** Undefined if it changes nothing. */
  look: Look | undefined;
  readonly shading: Shading;
  readonly #host: Host;
  /** The figures since the last actor, in order, and their indices. */
  readonly #waiting: Figure[] = [];
  readonly #indices: number[] = [];

  constructor(host: Host) {
    this.#host = host;
    this.shading = {
      multiply: (shade) => shadingOf(host.enter()).multiply(shade),
      cover: (shade) => shadingOf(host.enter()).cover(shade),
      begin: (shade, box) => shadingOf(host.enter()).begin(shade, box),
      end: () => shadingOf(host.enter()).end(),
    };
  }

  get createSurface(): CreateSurface {
    return this.#host.enter().createSurface;
  }

  canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean {
    const blends = this.look !== undefined && this.look.blendMode !== "normal";
    return !blends && this.#host.enter().canJoin(first, next, count);
  }

  paintTiles(run: Run): void {
    this.#host.enter().paintTiles(this.look ? run.map((entry) => this.#styled(entry)) : run);
  }

  paintOverview(run: Run): void {
    if (!this.look) return this.#host.enter().paintOverview(run);
    for (const entry of run) this.#host.enter().paintOverview([this.#styled(entry)]);
  }

  paintObjects(entry: SceneEntry<ObjectLayer>, tiles: boolean): void {
    this.#host.enter().paintObjects(this.#styled(entry), tiles);
  }

  paintImage(entry: SceneEntry<ImageLayer>): void {
    this.#host.enter().paintImage(this.#styled(entry));
  }

  paintOverlay(paint: (pen: OverlayPen) => void): void {
    this.#host.enter().paintOverlay(paint);
  }

  paintFigures(figures: readonly Figure[], order: ArrayLike<number>): void {
    const waiting = this.#waiting;
    empty(waiting);
    for (let turn = 0; turn < figures.length; turn++) {
      const figure = figures[order[turn]!]!;
      if (figure.guest) {
        this.#paintWaiting();
        this.#host.leave();
        (figure.guest as Guest).draw(this.#host);
      } else {
        this.#indices[waiting.length] = waiting.length;
        waiting.push(figure);
      }
    }
    this.#paintWaiting();
  }

  #paintWaiting(): void {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    this.#host.enter().paintFigures(this.look ? this.#styledFigures() : waiting, this.#indices);
    empty(waiting);
  }

  #styledFigures(): Figure[] {
    const styles = new Map<FigureStyle, FigureStyle>();
    return this.#waiting.map((figure) => {
      const style = styles.get(figure.style) ?? this.#styled(figure.style);
      styles.set(figure.style, style);
      return Object.assign({}, figure, { style });
    });
  }

  #styled<T extends FigureStyle>(own: T): T {
    if (!this.look) return own;
    const { alpha, tint, blendMode } = this.look;
    return {
      ...own,
      opacity: own.opacity * alpha,
      coloring:
        tint === undefined ? own.coloring : coloringOf({ tint, flash: 0, flashColor: tint }, own.coloring),
      blendMode: own.blendMode === "normal" ? blendMode : own.blendMode,
    };
  }
}
