import { HEIGHT, WIDTH } from "./layout.ts";
import { TILE } from "./pixels.ts";

const FPS = 4;

/** One layer of a layered JSON map. */
export interface Layer {
  readonly name: string;
  readonly hidden?: boolean;
  readonly data: number[];
}

/** Writes layered JSON with one row of the map to a line. */
export function formatMap(tilesetSrc: string, animations: Map<number, number[]>, layers: Layer[]): string {
  const animationLines = [...animations].map(
    ([first, tiles]) => `    "${first}": { "tiles": [${tiles.join(", ")}], "fps": ${FPS} }`,
  );
  return `{
  "tileWidth": ${TILE},
  "tileHeight": ${TILE},
  "mapWidth": ${WIDTH},
  "mapHeight": ${HEIGHT},
  "tilesetSrc": "${tilesetSrc}",
  "animations": {
${animationLines.join(",\n")}
  },
  "layers": [
${layers.map(formatLayer).join(",\n")}
  ]
}
`;
}

function formatLayer({ name, hidden, data }: Layer): string {
  const digits = String(Math.max(...data)).length;
  const numbers = data.map((tile) => String(tile).padStart(digits));
  const rows = Array.from({ length: HEIGHT }, (_, row) =>
    numbers.slice(row * WIDTH, (row + 1) * WIDTH).join(","),
  );
  return `    {
      "name": "${name}",${hidden ? '\n      "visible": false,' : ""}
      "data": [
        ${rows.join(",\n        ")}
      ]
    }`;
}
