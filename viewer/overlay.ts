import {
  type Camera,
  type Cell,
  flipsOf,
  type Point,
  type TileLayer,
  type TileMap,
  withFlips,
} from "tilewright";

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
  const trace = (corners: readonly Point[]): void => {
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x, y);
    context.closePath();
  };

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
      trace(camera.cellOutline(map, col, row, z).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })));
      context.fill();
    });
  }

  if (!cell) return;
  trace(camera.cellOutline(cell.map, cell.col, cell.row, cell.z));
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
        : [`${layer.name}: ${withFlips(gid)}${flips.length > 0 ? ` (${flips.join(", ")})` : ""}`];
    });
  return [`Cell ${col}, ${row}${z ? ` at height ${z}` : ""}`, ...holdings].join("   ·   ");
}
