import type { Box } from "../collision/convex.ts";
import type { ImageLayer } from "../core/image-layer.ts";
import type { Layer } from "../core/layer.ts";
import { groupOf } from "../core/layer-lineage.ts";
import { namedFlag } from "../core/named-property.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { latestRevision } from "../core/revision.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { identity, invert, multiply, transformedBox, transformPoint, translate } from "../grid/affine.ts";
import { emptyRect } from "../grid/rect.ts";
import type { Figure } from "../render/depth/figure.ts";
import type { DrawState } from "../render/draw-state.ts";
import { empty } from "../render/lists.ts";
import type { OverlayPen } from "../render/overlay.ts";
import type { Painter, Run } from "../render/painter.ts";
import { shadingOf } from "../render/quads/shading.ts";
import type { SceneEntry } from "../render/scene.ts";
import type { ShadedGuest, Shading } from "../render/shade.ts";
import type { CreateSurface } from "../render/surface.ts";
import type { LightPicture } from "./light-picture.ts";
import type { Mixture, ShadePicture } from "./mixing.ts";

/** With more unlit figures than this in a stage, finding out what covers them would take longer than shading all that follow. */
const MOST_APART = 256;

const unlitLayers = new WeakMap<Layer, { revision: number; unlit: boolean }>();

/** Whether a layer, or failing that the nearest group round it that says, has the property `unlit`. */
function isUnlit(layer: Layer): boolean {
  const known = unlitLayers.get(layer) ?? { revision: -1, unlit: false };
  if (known.revision === latestRevision()) return known.unlit;
  const group = groupOf(layer);
  known.unlit = namedFlag(layer.properties, "unlit") ?? (group !== undefined && isUnlit(group));
  known.revision = latestRevision();
  unlitLayers.set(layer, known);
  return known.unlit;
}

function isUnlitFigure({ style: { actor, layer } }: Figure): boolean {
  return actor ? actor.unlit : layer !== undefined && isUnlit(layer);
}

/**
 * Lights what another painter paints. Usually that is one multiplication, once all is painted. Where something is unlit, the
 * multiplication comes just before it, and what is lit and comes later is shaded as it is painted. Fog covers both, last.
 *
 * A draw that must keep to its map starts by lighting what is under the map, and then shades all that it paints.
 */
export class LitPainter implements Painter {
  #inner!: Painter;
  #shading!: Shading;
  #state!: DrawState;
  #picture!: LightPicture;
  /** `open`: nothing has been lit. `split`: all so far has been. `done`: fog too. */
  #phase: "open" | "split" | "done" = "done";
  /** Whether what is on the canvas has been lit already, so that this draw must shade only its own. */
  #isLate = false;
  /** The ground beyond which the canvas must be left alone, if there is any. */
  #within: Box | undefined;
  readonly #figures: Figure[] = [];
  readonly #late: Figure[] = [];
  readonly #indices: number[] = [];
  readonly #box = emptyRect();
  readonly #matrix = identity();

  get createSurface(): CreateSurface {
    return this.#inner.createSurface;
  }

  /** Starts a draw. */
  open(inner: Painter, state: DrawState, picture: LightPicture, within: Box | undefined): this {
    this.#inner = inner;
    this.#shading = shadingOf(inner);
    this.#state = state;
    this.#picture = picture;
    this.#within = within;
    this.#isLate = state.isLitAlready === true || within !== undefined;
    if (within && !state.isLitAlready) this.#applyToCanvas("all");
    this.#phase = this.#isLate ? "split" : "open";
    return this;
  }

  canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean {
    return isUnlit(first.layer) === isUnlit(next.layer) && this.#inner.canJoin(first, next, count);
  }

  paintTiles(run: Run): void {
    const shaded = this.#before(run[0]!);
    this.#inner.paintTiles(run);
    if (shaded) this.#shading.end();
  }

  paintOverview(run: Run): void {
    const isMixed = run.some(({ layer }) => isUnlit(layer) !== isUnlit(run[0]!.layer));
    for (const part of isMixed ? run.map((entry) => [entry]) : [run]) {
      const shaded = this.#before(part[0]!);
      this.#inner.paintOverview(part);
      if (shaded) this.#shading.end();
    }
  }

  paintObjects(entry: SceneEntry<ObjectLayer>, tiles: boolean): void {
    const shaded = entry.layer.objectCount > 0 && this.#before(entry);
    this.#inner.paintObjects(entry, tiles);
    if (shaded) this.#shading.end();
  }

  paintImage(entry: SceneEntry<ImageLayer>): void {
    const shaded = this.#before(entry);
    this.#inner.paintImage(entry);
    if (shaded) this.#shading.end();
  }

  paintOverlay(paint: (pen: OverlayPen) => void): void {
    this.#inner.paintOverlay(paint);
  }

  paintFigures(figures: readonly Figure[], order: ArrayLike<number>): void {
    if (this.#phase === "open" && !figures.some(isUnlitFigure))
      return this.#inner.paintFigures(figures, order);
    const waiting = this.#figures;
    const late = this.#late;
    empty(waiting);
    empty(late);
    // Only what is unlit, and what covers that, need wait. The rest is lit together, our own and a back end's alike.
    for (let turn = 0; turn < figures.length; turn++) {
      const figure = figures[order[turn]!]!;
      (isUnlitFigure(figure) || late.length > MOST_APART || covers(figure, late) ? late : waiting).push(
        figure,
      );
    }
    if (this.#phase === "open") this.#paintWaiting(false);
    else this.#paintInTurn(waiting.splice(0));
    this.#paintInTurn(late);
    empty(late);
  }

  endLight(): void {
    if (this.#phase === "done") return;
    if (this.#phase === "open") this.#applyToCanvas("all");
    else if (this.#picture.hasFog && !this.#isLate) this.#applyToCanvas("fog");
    if (this.#picture.hasUnseen && !this.#state.isLitAlready) this.#applyToCanvas("veil");
    this.#phase = "done";
  }

  /** Paints figures in their order, in as few groups of lit and unlit ones as that allows. */
  #paintInTurn(figures: readonly Figure[]): void {
    if (figures.length > 0) this.#split();
    let shaded = false;
    for (let index = 0; index < figures.length; index++) {
      const figure = figures[index]!;
      const isShaded = this.#isShaded(isUnlitFigure(figure), figure.style.blendMode);
      if (isShaded !== shaded) this.#paintWaiting(shaded);
      shaded = isShaded;
      this.#figures.push(figure);
    }
    this.#paintWaiting(shaded);
  }

  #paintWaiting(shaded: boolean): void {
    const figures = this.#figures;
    if (figures.length === 0) return;
    while (this.#indices.length < figures.length) this.#indices.push(this.#indices.length);
    if (shaded) this.#beginFor(figures);
    this.#inner.paintFigures(figures, this.#indices);
    if (shaded) this.#shading.end();
    empty(figures);
  }

  #beginFor(figures: readonly Figure[]): void {
    const { toCanvas, canvas } = this.#state;
    const shade = this.#shade(this.#isLate ? "all" : "light");
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let index = 0; index < figures.length; index++) {
      const figure = figures[index]!;
      left = Math.min(left, figure.left - 2);
      top = Math.min(top, figure.top - 2);
      right = Math.max(right, figure.right + 2);
      bottom = Math.max(bottom, figure.bottom + 2);
      if (!figure.guest) continue;
      const middle = (figure.top + figure.bottom) / 2;
      const toShade = multiply(invert(shade.toCanvas, this.#matrix), toCanvas, this.#matrix);
      const { x, y } = transformPoint(toShade, figure.footX, Number.isFinite(middle) ? middle : figure.footY);
      (figure.guest as ShadedGuest).shade = shade.colorAt(x, y);
    }
    const isSized = Number.isFinite(right - left + bottom - top);
    const box = transformedBox(
      translate(toCanvas, left, top, this.#matrix),
      right - left,
      bottom - top,
      this.#box,
    );
    this.#shading.begin(shade, isSized ? box : canvas);
  }

  /** Gets ready for a layer, and returns whether that has begun a shade. */
  #before({ layer, blendMode }: SceneEntry): boolean {
    const unlit = isUnlit(layer);
    if (unlit) this.#split();
    if (this.#phase !== "split" || !this.#isShaded(unlit, blendMode)) return false;
    this.#shading.begin(this.#shade(!this.#isLate ? "light" : unlit ? "fog" : "all"), this.#state.canvas);
    return true;
  }

  /** What blends with the lit picture under it is not lit again. */
  #isShaded(unlit: boolean, blendMode: string): boolean {
    return blendMode === "normal" && (!unlit || (this.#isLate && this.#picture.hasFog));
  }

  #split(): void {
    if (this.#phase !== "open") return;
    this.#applyToCanvas("light");
    this.#phase = "split";
  }

  #applyToCanvas(mixture: Mixture): void {
    const shade = this.#shade(mixture);
    if (!(shade.part.width > 0 && shade.part.height > 0)) return;
    if (mixture === "veil") this.#shading.cover(shade);
    else this.#shading.multiply(shade);
  }

  #shade(mixture: Mixture): ShadePicture {
    return this.#picture.shade(
      this.#picture.hasFog ? mixture : "all",
      this.#state.createSurface,
      this.#within,
    );
  }
}

function covers(figure: Figure, others: readonly Figure[]): boolean {
  for (let index = 0; index < others.length; index++) {
    const { left, top, right, bottom } = others[index]!;
    if (figure.left < right && left < figure.right && figure.top < bottom && top < figure.bottom) return true;
  }
  return false;
}
