import {
  type Camera,
  type Cell,
  flipsOf,
  type Point,
  type TileLayer,
  type TileMap,
  withFlips,
} from "tilewright";

/** Draws, over the map, the layers of marks that are switched on and the outline of the cell under the pointer. */
export function drawOverlay(
  context: CanvasRenderingContext2D,
  map: TileMap,
  camera: Camera,
  marks: Iterable<TileLayer>,
  cell: Cell | undefined,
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

  // Marks come from layered JSON, whose maps are orthogonal.
  const first = camera.screenToCell(map, 0, 0);
  const last = camera.screenToCell(map, camera.width, camera.height);
  const origin = camera.groundToScreen(map, 0, 0);
  const x = (col: number): number => Math.round(origin.x + col * map.tileWidth * camera.zoom);
  const y = (row: number): number => Math.round(origin.y + row * map.tileHeight * camera.zoom);
  context.fillStyle = "#ff3b3070";
  for (const layer of marks) {
    layer.forEach((_gid, col, row) => {
      if (col >= first.col && col <= last.col && row >= first.row && row <= last.row) {
        context.fillRect(x(col), y(row), x(col + 1) - x(col), y(row + 1) - y(row));
      }
    });
  }

  if (!cell) return;
  trace(camera.cellOutline(map, cell.col, cell.row));
  context.lineJoin = "round";
  for (const [color, width] of [
    ["#000a", 3.5],
    ["#fff", 1.5],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
}

/** The cell under a screen position, unless that is outside a finite map. */
export function cellUnder(map: TileMap, camera: Camera, pointer: Point | undefined): Cell | undefined {
  const cell = pointer && camera.screenToCell(map, pointer.x, pointer.y);
  return cell &&
    (map.infinite || (cell.col >= 0 && cell.row >= 0 && cell.col < map.width && cell.row < map.height))
    ? cell
    : undefined;
}

/** A cell's position, and what each layer holds there, front to back. */
export function describeCell(map: TileMap, { col, row }: Cell): string {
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
  return [`Cell ${col}, ${row}`, ...holdings].join("   ·   ");
}
