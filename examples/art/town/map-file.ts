import { TILE } from "../kit/pixels.ts";
import type { Blueprint } from "./scene.ts";

const FPS = 4;

/** One layer of a layered JSON map. */
export interface Layer {
  readonly name: string;
  readonly visible?: boolean;
  readonly properties?: object;
  readonly cellData?: object;
  readonly data: number[];
}

/** Writes layered JSON with one row of the map to a line. */
export function formatMap(
  { width, height }: Blueprint,
  tilesetSrc: string,
  animations: Map<number, number[]>,
  layers: Layer[],
): string {
  const animationLines = [...animations]
    .filter(([first]) => layers.some(({ data }) => data.includes(first)))
    .map(([first, tiles]) => `    "${first}": { "tiles": [${tiles.join(", ")}], "fps": ${FPS} }`);
  return `{
  "tileWidth": ${TILE},
  "tileHeight": ${TILE},
  "mapWidth": ${width},
  "mapHeight": ${height},
  "tilesetSrc": "${tilesetSrc}",
  "animations": {
${animationLines.join(",\n")}
  },
  "layers": [
${layers.map((layer) => formatLayer(layer, width)).join(",\n")}
  ]
}
`;
}

function formatLayer({ data, cellData, ...rest }: Layer, width: number): string {
  const members = Object.entries(rest).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  const block = (lines: string[]): string => `\n        ${lines.join(",\n        ")}\n      `;
  if (cellData)
    members.push(
      `"cellData": {${block(Object.entries(cellData).map(([cell, value]) => `"${cell}": ${JSON.stringify(value)}`))}}`,
    );
  const numbers = data.map((tile) => String(tile).padStart(String(Math.max(...data)).length));
  const rows = Array.from({ length: data.length / width }, (_, row) =>
    numbers.slice(row * width, (row + 1) * width).join(","),
  );
  members.push(`"data": [${block(rows)}]`);
  return `    {\n      ${members.join(",\n      ")}\n    }`;
}
