import { type AnimationFrame, frameIndexAt } from "../core/animation.ts";
import type { Rect } from "../core/geometry.ts";
import { ID_MASK } from "../core/gid.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { TileSource } from "../core/tileset.ts";
import { type Affine, transformedBox, translate } from "../grid/affine.ts";
import { type PlacedTile, placeInCell } from "../grid/placement.ts";
import { emptyRect } from "../grid/rect.ts";
import { tileImage } from "./image-source.ts";

/** One picture, placed. */
export interface Pose {
  readonly source: TileSource;
  /** From the source's own pixels to wherever it is placed. */
  readonly transform: Affine;
}

/** A placed tile, through all the frames of its animation. */
export interface Art {
  /** One a frame; undefined for a frame that has no picture. */
  readonly poses: readonly (Pose | undefined)[];
  readonly animation: readonly AnimationFrame[] | undefined;
  /** The box round every pose. */
  readonly box: Rect;
}

/** A tile as placed in a cell, measured from the cell's anchor. */
export interface CellArt extends Art {
  /** Whether it is drawn pixel for pixel: neither scaled, nor turned by less than a quarter. */
  readonly unscaled: boolean;
  /** Whether it is unscaled and stays inside its own cell of an orthogonal grid. */
  readonly fitsCell: boolean;
}

/** The index of the pose that shows at a time. */
export function poseIndexAt({ animation }: Art, time: number): number {
  return animation ? frameIndexAt(animation, time) : 0;
}

/** How each gid of a map is drawn. It is replaced when a tileset changes, so caches can be keyed on it. */
export class ArtTable {
  readonly map: TileMap;
  readonly #cells = new Map<number, CellArt | null>();

  constructor(map: TileMap) {
    this.map = map;
  }

  /** The art of a gid in a cell, or null if it draws nothing. */
  inCell(gid: number): CellArt | null {
    let art = this.#cells.get(gid | 0);
    if (art === undefined) this.#cells.set(gid | 0, (art = this.#placeInCell(gid)));
    return art;
  }

  /** The art of a gid as `place` places it, or undefined if it draws nothing. */
  placed(gid: number, place: (tile: PlacedTile) => Affine): Art | undefined {
    const found = this.map.resolve(gid & ID_MASK);
    if (!found) return undefined;
    const { tileset, id } = found;
    const animation = tileset.tiles.get(id)?.animation;
    const own = tileset.sourceOf(id);
    const poseOf = (shown: number): Pose | undefined => {
      const picture = shown === id ? own : tileset.sourceOf(shown);
      const source = tileImage(tileset, shown);
      if (!picture || !source) return undefined;
      const transform = place({ tileset, size: own ?? picture, picture });
      return {
        source,
        transform: translate(transform, source.x - picture.x, source.y - picture.y, transform),
      };
    };
    const poses = animation?.map((frame) => poseOf(frame.tile)) ?? [poseOf(id)];
    const box = boxOfPoses(poses);
    return box && { poses, animation, box };
  }

  #placeInCell(gid: number): CellArt | null {
    const { map } = this;
    const art = this.placed(gid, (tile) => {
      const transform = placeInCell(map, tile, gid);
      // Tiled draws an unscaled picture on whole pixels, even where centring it leaves a half.
      if (isUnscaled(transform))
        Object.assign(transform, { e: Math.round(transform.e), f: Math.round(transform.f) });
      return transform;
    });
    if (!art) return null;
    const { x, y, width, height } = art.box;
    const unscaled = art.poses.every((pose) => !pose || isUnscaled(pose.transform));
    const inside = x >= 0 && x + width <= map.tileWidth && y >= -map.tileHeight && y + height <= 0;
    return { ...art, unscaled, fitsCell: unscaled && inside && map.orientation === "orthogonal" };
  }
}

function boxOfPoses(poses: Art["poses"]): Rect | undefined {
  const box = emptyRect();
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const pose of poses) {
    if (!pose) continue;
    transformedBox(pose.transform, pose.source.width, pose.source.height, box);
    left = Math.min(left, box.x);
    top = Math.min(top, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return poses.some(Boolean) ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
}

function isUnscaled({ a, b, c, d }: Affine): boolean {
  return (
    (Math.abs(a) === 1 && Math.abs(d) === 1 && b === 0) || (Math.abs(b) === 1 && Math.abs(c) === 1 && a === 0)
  );
}
