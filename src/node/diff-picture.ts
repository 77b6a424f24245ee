import type { Point } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { wholeLayers } from "../edit/compare/diff.ts";
import { atLayer, type MapDifference } from "../edit/compare/findings.ts";
import { identity, multiply, transformPoint } from "../grid/affine.ts";
import { groundOutlineOf, groundShapeOf } from "../grid/object-shape.ts";
import { cornersOf } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import type { Overlay, OverlayPen } from "../render/overlay.ts";
import { renderPng } from "./render-png.ts";
import { requireSkia } from "./skia.ts";

const COLORS = { added: "#2ee66b", removed: "#ff4747", changed: "#ffc400" };
const BACKGROUND = "#1b1d23";
const GAP = 8;

/** Draws two versions of a map, the old to the left of the new or above it, with what differs marked on each. */
export async function renderDiffPng(
  before: TileMap,
  after: TileMap,
  differences: readonly MapDifference[],
  scale: number,
): Promise<Uint8Array> {
  const skia = await requireSkia();
  const pictures = [];
  for (const [map, absent] of [
    [before, "added"],
    [after, "removed"],
  ] as const) {
    const overlay: Overlay = {
      visible: true,
      paint: (state, pen) => paintMarks(state, pen, differences, absent),
    };
    pictures.push(await skia.loadImage(await renderPng(map, { scale, shapes: true, overlays: [overlay] })));
  }
  const width = Math.max(...pictures.map((picture) => picture.width));
  const height = Math.max(...pictures.map((picture) => picture.height));
  const [x, y] = width > 2 * height ? [0, height + GAP] : [width + GAP, 0];
  const canvas = skia.createCanvas(x + width, y + height);
  const context = canvas.getContext("2d");
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, canvas.width, canvas.height);
  pictures.forEach((picture, index) => context.drawImage(picture, index * x, index * y));
  return canvas.encode("png");
}

/** `absent` is the type of difference whose layers and objects this version lacks. */
function paintMarks(
  state: DrawState,
  pen: OverlayPen,
  differences: readonly MapDifference[],
  absent: MapDifference["type"],
): void {
  const { map, grid, entries } = state.scene;
  pen.polygon(cornersOf(state.canvas), "#00000059");
  for (const layer of map.allLayers()) {
    state.aim(entries.find((entry) => entry.layer === layer));
    const toCanvas = multiply(state.toCanvas, grid.projection, identity());
    const name = atLayer(layer).layer;
    for (const difference of differences.filter(
      (each) => each.layer === name && (wholeLayers.get(each) ?? layer) === layer,
    )) {
      const color = COLORS[difference.type];
      for (const outline of outlinesOf(difference, layer, state, absent)) {
        const points = outline.map(({ x, y }) => transformPoint(toCanvas, x, y));
        if (layer.type === "tile") pen.polygon(points, `${color}40`);
        const [first] = points;
        if (first)
          pen.line(
            points.length > 1
              ? [...points, first]
              : cornersOf({ x: first.x - 3, y: first.y - 3, width: 6, height: 6 }),
            color,
            layer.type === "tile" ? 1 : 2,
          );
      }
    }
  }
}

function* outlinesOf(
  { type, cells, object: id, field, property }: MapDifference,
  layer: Layer,
  { scene }: DrawState,
  absent: string,
): Generator<readonly Point[]> {
  const isWhole = field === undefined && property === undefined;
  if (isWhole && type === absent) return;
  for (const { col, row, width } of cells ?? [])
    for (let step = 0; step < width; step++) yield scene.grid.outline(col + step, row);
  if (layer.type === "object") {
    for (const object of layer.objects)
      if (id === undefined ? isWhole : object.id === id)
        yield groundOutlineOf(groundShapeOf(scene.map, object));
  } else if (layer.type === "tile" && isWhole) {
    const outlines: (readonly Point[])[] = [];
    layer.forEach((_gid, col, row) => outlines.push(scene.grid.outline(col, row)));
    yield* outlines;
  }
}
