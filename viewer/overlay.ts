import {
  Camera,
  type Cell,
  flipsOf,
  type Point,
  type TileLayer,
  type TileMap,
  withFlips,
  type World,
  type WorldEntry,
} from "tilewright";
import { describeValue } from "./int-grid.ts";

/** A cell of a map, with its height if it is raised. */
type Pointed = Cell & { map: TileMap; z?: number };

/** Draws, over the map, the layers of marks that are switched on and the outline of the cell under the pointer. */
export function drawOverlay(
  context: CanvasRenderingContext2D,
  camera: Camera,
  marks: Iterable<TileLayer>,
  cell: Pointed | undefined,
): void {
  const { canvas } = context;
  canvas.width = camera.canvasWidth;
  canvas.height = camera.canvasHeight;
  context.scale(camera.pixelRatio, camera.pixelRatio);

  const { width, height } = camera;
  const corners = [
    [0, 0],
    [width, 0],
    [0, height],
    [width, height],
  ] as const;
  context.fillStyle = "#ff3b3070";
  for (const layer of marks) {
    const map = layer.map!;
    const z = map.z + layer.elevation;
    const cells = corners.map(([x, y]) => camera.screenToCell(map, x, y, z));
    const isInView = (axis: keyof Cell, at: number): boolean =>
      cells.some((each) => each[axis] <= at) && cells.some((each) => each[axis] >= at);
    layer.forEach((_gid, col, row) => {
      if (!isInView("col", col) || !isInView("row", row)) return;
      trace(
        context,
        camera.cellOutline(map, col, row, z).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })),
      );
      context.fill();
    });
  }

  if (!cell) return;
  trace(context, camera.cellOutline(cell.map, cell.col, cell.row, cell.z));
  context.lineJoin = "round";
  for (const [color, lineWidth] of [
    ["#000a", 3.5],
    ["#fff", 1.5],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = lineWidth;
    context.stroke();
  }
}

/** Outlines and names the places of a world's maps that can't be read. It draws over what `drawOverlay` has drawn. */
export function drawGaps(
  context: CanvasRenderingContext2D,
  camera: Camera,
  world: World,
  broken: Iterable<WorldEntry>,
): void {
  // Entries lie in the world's picture, which is the screen of a camera with no size.
  const picture = new Camera({ width: 0, height: 0 });
  const toScreen = (x: number, y: number): Point => {
    const ground = picture.screenToGround(world, x, y);
    return camera.groundToScreen(world, ground.x, ground.y);
  };
  Object.assign(context, {
    lineWidth: 1.5,
    strokeStyle: "#e5645a",
    textAlign: "center",
    textBaseline: "middle",
  });
  context.font = "12px system-ui, sans-serif";
  for (const { name, x, y, width, height, depth } of broken) {
    if (world.depth !== "all" && world.depth !== depth) continue;
    const corners = [
      toScreen(x, y),
      toScreen(x + width, y),
      toScreen(x + width, y + height),
      toScreen(x, y + height),
    ];
    trace(context, corners);
    context.fillStyle = "#3a1d1dc0";
    context.fill();
    context.stroke();
    const middle = toScreen(x + width / 2, y + height / 2);
    const xs = corners.map((corner) => corner.x);
    context.fillStyle = "#ffd9d6";
    // A name may be squeezed a little. The panel has them all.
    const room = Math.max(...xs) - Math.min(...xs) - 6;
    if (context.measureText(name).width < room * 1.5) context.fillText(name, middle.x, middle.y, room);
  }
}

function trace(context: CanvasRenderingContext2D, corners: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of corners) context.lineTo(x, y);
  context.closePath();
}

/** The cell under a screen position: a raised one if there is one, and none outside a finite map. */
export function cellUnder(map: TileMap, camera: Camera, pointer: Point | undefined): Pointed | undefined {
  const picked = pointer && camera.pick(map, pointer.x, pointer.y);
  if (picked && picked.z !== map.z) return { ...picked, map };
  const cell = pointer && camera.screenToCell(map, pointer.x, pointer.y);
  return cell &&
    (map.infinite || (cell.col >= 0 && cell.row >= 0 && cell.col < map.width && cell.row < map.height))
    ? { ...cell, map }
    : undefined;
}

/** A cell's position, and what each layer holds there, front to back. */
export function describeCell({ map, col, row, z }: Pointed): string {
  const holdings = map
    .allLayers()
    .toReversed()
    .flatMap((layer) => {
      const gid = layer.type === "tile" ? layer.get(col, row) : 0;
      const flips = Object.entries(flipsOf(gid)).flatMap(([name, set]) => (set ? [name] : []));
      return gid === 0
        ? []
        : [
            `${layer.name}: ${describeValue(map, gid) ?? withFlips(gid)}${flips.length > 0 ? ` (${flips.join(", ")})` : ""}`,
          ];
    });
  return [`Cell ${col}, ${row}${z ? ` at height ${z}` : ""}`, ...holdings].join("   ·   ");
}
