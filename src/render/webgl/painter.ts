import type { ImageLayer } from "../../core/image-layer.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { Entry } from "../scene.ts";
import type { Painter, Run, Shot } from "../shot.ts";
import { Device } from "./device.ts";
import { GridPass, MAX_PASS_LAYERS } from "./grid-pass.ts";
import { drawImageLayer } from "./image-pass.ts";
import { MeshPass } from "./mesh-pass.ts";
import { ObjectPass } from "./object-pass.ts";

/** Gives each layer to the pass that suits it. */
export class WebGLPainter implements Painter {
  readonly device: Device;
  readonly #shot: Shot;
  readonly #grids: GridPass;
  readonly #meshes: MeshPass;
  readonly #objects: ObjectPass;

  constructor(gl: WebGL2RenderingContext, shot: Shot, cacheBytes: number) {
    this.device = new Device(gl, cacheBytes);
    this.#shot = shot;
    this.#grids = new GridPass(this.device, shot);
    this.#meshes = new MeshPass(this.device, shot);
    this.#objects = new ObjectPass(this.device, shot);
  }

  canJoin(first: Entry<TileLayer>, next: Entry<TileLayer>, count: number): boolean {
    return count < MAX_PASS_LAYERS && this.#fitsGrid(first) && this.#fitsGrid(next);
  }

  paintTiles(run: Run): void {
    if (this.#fitsGrid(run[0]!) && this.#grids.draw(run)) return;
    for (const entry of run) this.#meshes.draw(entry);
  }

  paintObjects(entry: Entry<ObjectLayer>): void {
    this.#objects.draw(entry);
  }

  paintImage(entry: Entry<ImageLayer>): void {
    drawImageLayer(this.device, this.#shot, entry);
  }

  delete(): void {
    this.#grids.delete();
    this.device.delete();
  }

  #fitsGrid({ layer }: Entry<TileLayer>): boolean {
    return this.#shot.scene.reachOf(layer).fitsGrid;
  }
}
