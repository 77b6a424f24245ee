import { settings, Tilemap, type TilemapPipe } from "@pixi/tilemap";
import { CanvasSource, Container, Rectangle, Sprite, Texture } from "pixi.js";
import type { Start } from "../contender.ts";
import { spriteGid, SPRITES } from "../motion.ts";
import { ANIMATION, COLUMNS, cornerOf, decode, VIEW, type Workload } from "../workload.ts";
import { startPixi } from "./pixi.ts";

/** Cells along a chunk's side. All its layers go in one Tilemap, which holds 16,384 tiles at most. */
const CHUNK = 32;
/** Pixi's name for each of Tiled's eight flips. */
const ROTATIONS = [0, 10, 8, 2, 12, 6, 4, 14];

/**
 * @pixi/tilemap has no loader and no culling, so this builds a Tilemap for each chunk as it comes into view, and again
 * after an edit. `tuned` cuts its shader down from 16 textures to one, by a setting that its README calls switched off.
 */
export const startPixiTilemap =
  (tuned: boolean): Start =>
  async ({ workload, canvas, sheets }) => {
    const { side, tileWidth, tileHeight, rich } = workload;
    if (tuned) settings.TEXTURES_PER_TILEMAP = 1;
    // One texture holds all the sheets, one under another.
    const atlas = Object.assign(document.createElement("canvas"), {
      width: COLUMNS * tileWidth,
      height: COLUMNS * tileHeight * sheets.length,
    });
    sheets.forEach((sheet, index) => atlas.getContext("2d")!.drawImage(sheet, 0, index * sheet.height));
    const renderer = await startPixi(canvas);
    const { tileAnim } = (renderer.renderPipes as unknown as { tilemap: TilemapPipe }).tilemap;
    return (json) => {
      const source = new CanvasSource({ resource: atlas, scaleMode: "nearest" });
      const layers = (JSON.parse(json) as { layers: { data: number[] }[] }).layers.map(({ data }) =>
        rich ? Uint32Array.from(data) : Uint16Array.from(data),
      );
      const stage = new Container();
      const world = stage.addChild(new Container());
      const ground = world.addChild(new Chunks(workload, source, rich ? layers.slice(0, -1) : layers));
      const crowd = world.addChild(new Container({ sortableChildren: true }));
      const levels = rich
        ? [ground, world.addChild(new Chunks(workload, source, layers.slice(-1)))]
        : [ground];
      const sprites = Array.from({ length: rich ? SPRITES : 0 }, (_, index) => {
        const { u, v } = decode(workload, spriteGid(index));
        const texture = new Texture({ source, frame: new Rectangle(u, v, tileWidth, tileHeight) });
        return crowd.addChild(new Sprite({ texture, anchor: { x: 0.5, y: 1 } }));
      });

      return Promise.resolve({
        context: renderer.gl,
        frame({ x, y, zoom, time, edits, sprites: feet }) {
          for (const { layer, col, row, gid } of edits) {
            layers[layer]![row * side + col] = gid;
            ground.invalidate(col, row);
          }
          feet.forEach((foot, index) => {
            sprites[index]!.position.set(foot.x, foot.y);
            sprites[index]!.zIndex = foot.y + index / SPRITES;
          });
          const [width, height] = [VIEW.width / zoom, VIEW.height / zoom];
          for (const level of levels) level.show(new Rectangle(x - width / 2, y - height / 2, width, height));
          tileAnim[0] = Math.floor(time / ANIMATION.duration);
          world.scale.set(zoom);
          world.position.set(Math.round(VIEW.width / 2 - x * zoom), Math.round(VIEW.height / 2 - y * zoom));
          renderer.render(stage);
        },
      });
    };
  };

interface Chunk {
  col: number;
  row: number;
  box: Rectangle;
  stale: boolean;
  tilemap?: Tilemap;
}

/** The chunks of some layers, of which those in view are its children. */
class Chunks extends Container {
  readonly #workload: Workload;
  readonly #source: CanvasSource;
  readonly #layers: readonly ArrayLike<number>[];
  readonly #chunks: Chunk[] = [];

  constructor(workload: Workload, source: CanvasSource, layers: readonly ArrayLike<number>[]) {
    super();
    this.#workload = workload;
    this.#source = source;
    this.#layers = layers;
    const { side, tileWidth, tileHeight } = workload;
    for (let row = 0; row < side; row += CHUNK) {
      for (let col = 0; col < side; col += CHUNK) {
        const [first, last] = [
          cornerOf(workload, col, row),
          cornerOf(workload, col + CHUNK - 1, row + CHUNK - 1),
        ];
        const left = Math.min(first.x, cornerOf(workload, col, row + CHUNK - 1).x);
        const right = Math.max(last.x, cornerOf(workload, col + CHUNK - 1, row).x) + tileWidth;
        const box = new Rectangle(left, first.y, right - left, last.y + tileHeight - first.y);
        this.#chunks.push({ col, row, box, stale: true });
      }
    }
  }

  invalidate(col: number, row: number): void {
    this.#chunks[Math.floor(row / CHUNK) * (this.#workload.side / CHUNK) + Math.floor(col / CHUNK)]!.stale =
      true;
  }

  show(view: Rectangle): void {
    for (const chunk of this.#chunks) {
      if (!chunk.box.intersects(view)) {
        if (chunk.tilemap?.parent) this.removeChild(chunk.tilemap);
        continue;
      }
      const tilemap = (chunk.tilemap ??= new Tilemap(this.#source));
      if (chunk.stale) this.#build(tilemap, chunk);
      if (!tilemap.parent) this.addChild(tilemap);
      chunk.stale = false;
    }
  }

  #build(tilemap: Tilemap, { col: left, row: top }: Chunk): void {
    const workload = this.#workload;
    const { side, tileWidth, tileHeight } = workload;
    tilemap.clear();
    for (const gids of this.#layers) {
      for (let row = top; row < top + CHUNK; row++) {
        for (let col = left; col < left + CHUNK; col++) {
          const gid = gids[row * side + col]!;
          if (gid === 0) continue;
          const { sheet, u, v, flips, animated } = decode(workload, gid);
          const { x, y } = cornerOf(workload, col, row);
          tilemap.tile(0, x, y, {
            u,
            v: v + sheet * COLUMNS * tileHeight,
            tileWidth,
            tileHeight,
            rotate: ROTATIONS[flips]!,
          });
          if (animated) tilemap.tileAnimX(tileWidth, ANIMATION.frames);
        }
      }
    }
  }
}
