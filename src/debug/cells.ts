import { chunkRegion } from "../core/chunk-store.ts";
import { intersectRegions, type Point, type Rect, type Region } from "../core/geometry.ts";
import { EVERYWHERE } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, multiply, transformPoint } from "../grid/affine.ts";
import { boxThrough, cornersOf, grown } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import type { OverlayPen } from "../render/overlay.ts";
import type { Scene } from "../render/scene.ts";

const GRID_COLOR = "#00000059";
/** For chunks, by the rank of their elevation. */
const LEVEL_COLORS = ["#00e5ff", "#ffd600", "#ff4fd8", "#76ff03", "#ff6d00"];
/** In CSS pixels: smaller than this, outlines would hide the map. */
const SMALLEST = 4;
/** Staggered cells are outlined one by one, and more than this many would stall a frame. */
const MOST_OUTLINES = 20_000;

/** Outlines the cells in view. */
export function paintGrid(state: DrawState, pen: OverlayPen): void {
  const { scene, view, pixelRatio } = state;
  const { map, grid } = scene;
  state.aim(undefined);
  if (Math.min(map.cellWidth, map.cellHeight) * state.scale < SMALLEST * pixelRatio) return;
  const toCanvas = crisp(multiply(state.toCanvas, view.fromGround, identity()), pixelRatio);
  const { col, row, width, height } = cellsIn(scene, boxThrough(view.toPicture, state.visible));
  const line = (points: Point[]): void =>
    pen.line(
      points.map(({ x, y }) => transformPoint(toCanvas, x, y)),
      GRID_COLOR,
      pixelRatio,
    );
  if (width === 0 || height === 0) return;

  if (!isStaggered(map)) {
    const at = (across: number, down: number): Point => ({
      x: (col + across) * map.cellWidth,
      y: (row + down) * map.cellHeight,
    });
    for (let across = 0; across <= width; across++) line([at(across, 0), at(across, height)]);
    for (let down = 0; down <= height; down++) line([at(0, down), at(width, down)]);
    return;
  }
  if (width * height > MOST_OUTLINES) return;
  for (let index = 0; index < width * height; index++) {
    const [across, down] = [index % width, Math.floor(index / width)];
    const corners = grid.outline(col + across, row + down);
    const onEdge = across < 2 || down < 2 || across >= width - 2 || down >= height - 2;
    // Half of a cell's sides are its neighbours' other half.
    line(onEdge ? [...corners, corners[0]!] : corners.slice(0, corners.length / 2 + 1));
  }
}

/** Outlines the chunks in view that hold tiles, of each layer that is drawn. */
export function paintChunks(state: DrawState, pen: OverlayPen): void {
  const { scene, pixelRatio } = state;
  const { map, grid } = scene;
  const entries = scene.entries.filter((entry) => entry.layer.type === "tile" && state.request.draws(entry));
  const levels = [...new Set(entries.map(({ elevation }) => elevation))].toSorted((a, b) => a - b);
  const drawn = new Set<string>();

  for (const entry of entries) {
    const { layer, elevation } = entry;
    state.aim(entry);
    if (layer.type !== "tile" || 16 * map.cellHeight * state.scale < SMALLEST * pixelRatio) continue;
    const toCanvas = crisp(multiply(state.toCanvas, grid.projection, identity()), pixelRatio);
    layer.chunks.within(cellsIn(scene, state.visible), (chunk) => {
      const key = `${chunk.x} ${chunk.y} ${elevation} ${toCanvas.e} ${toCanvas.f}`;
      if (drawn.has(key)) return;
      drawn.add(key);
      const corners = cornersOf(
        groundUnder(scene, intersectRegions(chunkRegion(chunk), map.bounds ?? EVERYWHERE)),
      );
      const points = [...corners, corners[0]!].map(({ x, y }) => transformPoint(toCanvas, x, y));
      pen.line(points, LEVEL_COLORS[levels.indexOf(elevation) % LEVEL_COLORS.length]!, pixelRatio);
    });
  }
}

function isStaggered({ orientation }: TileMap): boolean {
  return orientation === "staggered" || orientation === "hexagonal";
}

/** The map's cells that may touch a rectangle of its picture. */
function cellsIn({ map, grid }: Scene, rect: Rect): Region {
  const reach = Math.max(map.tileWidth, map.tileHeight, Math.abs(map.skewX), Math.abs(map.skewY));
  return intersectRegions(grid.cellsAnchoredIn(grown(rect, reach)), map.bounds ?? EVERYWHERE);
}

function groundUnder({ map, grid }: Scene, region: Region): Rect {
  if (isStaggered(map)) return grid.frame(region);
  return boxThrough(
    { ...identity(), a: map.cellWidth, d: map.cellHeight },
    { ...region, x: region.col, y: region.row },
  );
}

/** Moves a transform so that a line along a boundary of pixels fills those after it, and does not blur over two. */
function crisp(toCanvas: Affine, lineWidth: number): Affine {
  return { ...toCanvas, e: toCanvas.e + lineWidth / 2, f: toCanvas.f + lineWidth / 2 };
}
