import { ANIMATION, COLUMNS, TILES, type Workload } from "./workload.ts";

/** A workload's map as Tiled JSON, with any other layers on top. */
export function toTiledJson(
  workload: Workload,
  layers: readonly Uint32Array[],
  others: object[] = [],
): string {
  const { orientation, side, tileWidth, tileHeight, sheets, rich } = workload;
  const size = { width: side, height: side };
  const tileSize = { tilewidth: tileWidth, tileheight: tileHeight };
  const animated = [0, TILES / 2].map((id) => ({
    id,
    animation: Array.from({ length: ANIMATION.frames }, (_, frame) => ({
      tileid: id + frame,
      duration: ANIMATION.duration,
    })),
  }));
  const tilesets = Array.from({ length: sheets }, (_, index) => ({
    firstgid: 1 + index * TILES,
    name: `sheet${index}`,
    image: `sheet${index}.png`,
    imagewidth: COLUMNS * tileWidth,
    imageheight: COLUMNS * tileHeight,
    ...tileSize,
    columns: COLUMNS,
    tilecount: TILES,
    margin: 0,
    spacing: 0,
    ...(rich && { tiles: animated }),
  }));
  const tileLayers = layers.map((gids, index) => ({
    type: "tilelayer",
    id: index + 1,
    name: rich && index === layers.length - 1 ? "Overhead" : `Layer ${index}`,
    x: 0,
    y: 0,
    ...size,
    opacity: 1,
    visible: true,
    data: Array.from(gids),
  }));
  return JSON.stringify({
    type: "map",
    version: "1.10",
    orientation,
    renderorder: "right-down",
    infinite: false,
    ...(orientation === "hexagonal" && {
      staggeraxis: "y",
      staggerindex: "odd",
      hexsidelength: tileHeight / 2,
    }),
    ...size,
    ...tileSize,
    tilesets,
    layers: [...tileLayers, ...others],
  });
}
