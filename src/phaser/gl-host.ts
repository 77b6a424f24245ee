import * as Phaser from "phaser";
import type { Rect } from "../core/geometry.ts";
import { emptyRect } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import { GridPainter } from "../render/grid-pass/grid-painter.ts";
import type { Painter } from "../render/painter.ts";
import { Device } from "../render/webgl/device.ts";
import { ScrollingPass } from "../render/webgl/scrolling-pass.ts";
import { asWebGL2 } from "../render/webgl/webgl1.ts";
import { type Drawn, type Host, type Turn, viewportOf } from "./host.ts";

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;

/** Draws with our own WebGL back end, on Phaser's context and into whatever Phaser is drawing into. */
abstract class GlHost implements Host {
  protected readonly renderer: Renderer;
  protected turn!: Turn;
  protected readonly size = { width: 0, height: 0 };
  readonly #state: DrawState;
  readonly #cacheBytes: number;
  readonly #viewport = emptyRect();
  #painter: GridPainter<Device> | undefined;
  #entered = false;

  constructor(renderer: Renderer, state: DrawState, cacheBytes: number) {
    this.renderer = renderer;
    this.#state = state;
    this.#cacheBytes = cacheBytes;
  }

  begin(turn: Turn): Readonly<Rect> | undefined {
    const { camera, context } = (this.turn = turn);
    const { renderer, size } = this;
    size.width = context?.width ?? renderer.projectionWidth;
    size.height = context?.height ?? renderer.projectionHeight;
    // Phaser 4 puts a camera in its place afterwards if it draws that into a texture.
    const placed = context?.useCanvas ?? true;
    const viewport = this.#viewport;
    if (renderer.gl.isContextLost()) return undefined;
    if (!viewportOf(placed ? camera.x : 0, placed ? camera.y : 0, camera, size, viewport)) return undefined;
    this.#state.canvas.width = viewport.width;
    this.#state.canvas.height = viewport.height;
    this.#painter?.device.cache.tick();
    return viewport;
  }

  enter(): Painter {
    if (this.#entered) return this.#painter!;
    this.#entered = true;
    const { gl } = this.renderer;
    const { x, y, width, height } = this.#viewport;
    this.take();
    const masked = gl.isEnabled(gl.STENCIL_TEST);
    const painter = (this.#painter ??= this.#createPainter());
    painter.device.target.begin(width, height, x, this.size.height - y - height);
    if (masked) gl.enable(gl.STENCIL_TEST);
    return painter;
  }

  leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    this.#painter?.device.target.end();
    this.giveBack();
  }

  readonly release = (): void => {
    this.renderer.off(Phaser.Renderer.Events.LOSE_WEBGL, this.release);
    this.#painter?.device.delete();
    this.#painter = undefined;
  };

  abstract drawObject(object: Phaser.GameObjects.GameObject): void;

  /** Has Phaser draw what it has batched, and bind its target. */
  protected abstract take(): void;

  /** Makes the context's state what Phaser believes it to be. */
  protected abstract giveBack(): void;

  #createPainter(): GridPainter<Device> {
    const { gl } = this.renderer;
    const device = new Device(asWebGL2(gl), this.#cacheBytes, this.#state.stats);
    this.renderer.on(Phaser.Renderer.Events.LOSE_WEBGL, this.release);
    return new GridPainter(device, this.#state, new ScrollingPass(device, this.#state));
  }
}

class Phaser4Host extends GlHost {
  readonly #list: Phaser.GameObjects.GameObject[] = [];

  drawObject(object: Phaser.GameObjects.GameObject): void {
    const { context, parentMatrix } = this.turn;
    const compositor = this.renderer.renderNodes.getNode("ListCompositor");
    this.#list[0] = object;
    (compositor as Phaser.Renderer.WebGL.RenderNodes.ListCompositor).run(context!, this.#list, parentMatrix);
    this.#list.pop();
  }

  protected take(): void {
    const context = this.turn.context!;
    (this.renderer.renderNodes.getNode("YieldContext") as Phaser.Renderer.WebGL.RenderNodes.YieldContext).run(
      context,
    );
    context.beginDraw();
  }

  protected giveBack(): void {
    // Phaser's RebindContext does this too, but also clears the depth buffer, which would be paid for at each actor.
    this.renderer.glWrapper.update(undefined, true);
  }
}

/** What Phaser 3's renderer has and Phaser 4's lacks. */
interface Renderer3 {
  pipelines: { clear(): void; rebind(): void };
  currentBlendMode: number;
  setBlendMode(mode: number): void;
}

class Phaser3Host extends GlHost {
  #blendMode = 0;

  drawObject(object: Phaser.GameObjects.GameObject): void {
    const renderer = this.renderer as unknown as Renderer3;
    const { camera, parentMatrix } = this.turn;
    const drawn = object as unknown as Drawn;
    const { currentBlendMode } = renderer;
    renderer.setBlendMode(drawn.blendMode ?? Phaser.BlendModes.NORMAL);
    drawn.mask?.preRenderWebGL(renderer, object, camera);
    // A plugin's objects, such as Spine's, would take these to mean that their batch goes on.
    Object.assign(renderer, UNBATCHED);
    drawn.renderWebGL(renderer, object, camera, parentMatrix);
    drawn.mask?.postRenderWebGL(renderer, camera);
    renderer.setBlendMode(currentBlendMode);
  }

  protected take(): void {
    const renderer = this.renderer as unknown as Renderer3;
    this.#blendMode = renderer.currentBlendMode;
    renderer.pipelines.clear();
  }

  protected giveBack(): void {
    const renderer = this.renderer as unknown as Renderer3;
    const { gl } = this.renderer;
    renderer.pipelines.rebind();
    renderer.setBlendMode(this.#blendMode);
    // Rebinding takes the target to be the canvas, though it may be a render texture.
    gl.viewport(0, 0, this.size.width, this.size.height);
  }
}

const UNBATCHED = { newType: true, nextTypeMatch: false };

/** The host for a WebGL renderer of either version of Phaser. */
export function createGlHost(renderer: Renderer, state: DrawState, cacheBytes: number): Host {
  return new ("pipelines" in renderer ? Phaser3Host : Phaser4Host)(renderer, state, cacheBytes);
}
