/** Cells along the map's side. */
export const SIDE = 1024;
/** Pixels along a tile's side. */
export const TILE = 16;
/** The canvas, in pixels. */
export const VIEW = { width: 1280, height: 720 };
/** The share of each layer's cells that hold a tile. */
const FILLS = [1, 0.3, 0.1, 0.05];
/** The cells of all its layers. */
export const CELLS = SIDE * SIDE * FILLS.length;

/** What is measured: a pan at some zoom, with some edits in view before each frame. */
export const SCENARIOS = [
  { name: "panning, zoom 1", zoom: 1, edits: 0 },
  { name: "panning, zoom 0.25", zoom: 0.25, edits: 0 },
  { name: "100 edits a frame", zoom: 1, edits: 100 },
] as const;

/** A change to one cell. */
export interface Edit {
  layer: number;
  col: number;
  row: number;
  gid: number;
}

/** A seeded source of numbers from 0 up to 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** The gids of each layer. The first half of the sheet is opaque, for the ground; the rest is cut out. */
export function makeLayers(): Uint16Array[] {
  const random = seeded(1);
  return FILLS.map((fill, layer) =>
    Uint16Array.from({ length: SIDE * SIDE }, () => (random() < fill ? randomGid(random, layer) : 0)),
  );
}

function randomGid(random: () => number, layer: number): number {
  return 1 + Math.floor(random() * 128) + (layer === 0 ? 0 : 128);
}

/** The map as Tiled JSON. */
export function toTiledJson(layers: readonly Uint16Array[]): string {
  const size = { width: SIDE, height: SIDE };
  const tileSize = { tilewidth: TILE, tileheight: TILE };
  const sheet = {
    image: "sheet.png",
    imagewidth: 16 * TILE,
    imageheight: 16 * TILE,
    columns: 16,
    tilecount: 256,
    margin: 0,
    spacing: 0,
  };
  return JSON.stringify({
    type: "map",
    version: "1.10",
    orientation: "orthogonal",
    renderorder: "right-down",
    infinite: false,
    ...size,
    ...tileSize,
    tilesets: [{ firstgid: 1, name: "sheet", ...tileSize, ...sheet }],
    layers: layers.map((gids, index) => ({
      type: "tilelayer",
      id: index + 1,
      name: `Layer ${index}`,
      x: 0,
      y: 0,
      ...size,
      opacity: 1,
      visible: true,
      data: Array.from(gids),
    })),
  });
}

/** A sheet of 256 tiles, each of 16 blocks of colour. */
export function makeSheet(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16 * TILE, height: 16 * TILE });
  const context = canvas.getContext("2d")!;
  const random = seeded(2);
  for (let y = 0; y < canvas.height; y += 4) {
    for (let x = 0; x < canvas.width; x += 4) {
      context.fillStyle = `hsl(${random() * 360} 70% ${30 + random() * 40}%)`;
      if (y < canvas.height / 2 || random() < 0.6) context.fillRect(x, y, 4, 4);
    }
  }
  return canvas;
}

/** The centre of the view in a frame. It moves about 8 pixels of the screen a frame, by fractions. */
export function cameraAt(frame: number, zoom: number): { x: number; y: number } {
  return { x: 4000 + (frame * 7.3) / zoom, y: 4000 + (frame * 3.1) / zoom };
}

/** Edits to cells in view round a point. */
export function makeEdits(count: number, centre: { x: number; y: number }, random: () => number): Edit[] {
  return Array.from({ length: count }, () => {
    const layer = Math.floor(random() * FILLS.length);
    const col = Math.floor((centre.x + (random() - 0.5) * VIEW.width) / TILE);
    const row = Math.floor((centre.y + (random() - 0.5) * VIEW.height) / TILE);
    return { layer, col, row, gid: randomGid(random, layer) };
  });
}
