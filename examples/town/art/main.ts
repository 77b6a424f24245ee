import { writeFileSync } from "node:fs";
import { formatMap, type Layer } from "./map-file.ts";
import { FRAMES, TILE } from "./pixels.ts";
import { cells, isBlocked, LAYER_NAMES, paintScene } from "./scene.ts";
import { Sheet } from "./sheet.ts";

const SHEET_FILE = "village.png";
const MAP_FILE = "town.json";

const scenes = Array.from({ length: FRAMES }, (_, frame) => paintScene(frame));
const sheet = new Sheet();

const layers: Layer[] = LAYER_NAMES.map((name) => ({
  name,
  data: cells().map(([column, row]) =>
    sheet.add(scenes.map((scene) => scene[name].crop(column * TILE, row * TILE))),
  ),
}));
layers.push({
  name: "Collision",
  hidden: true,
  data: cells().map(([column, row]) => Number(isBlocked(column, row))),
});

writeFileSync(new URL(`../${SHEET_FILE}`, import.meta.url), sheet.toPng());
writeFileSync(new URL(`../${MAP_FILE}`, import.meta.url), formatMap(SHEET_FILE, sheet.animations, layers));
console.log(
  `Wrote ${MAP_FILE} and ${SHEET_FILE}: ${sheet.tiles.length} tiles, ${sheet.animations.size} animations`,
);
