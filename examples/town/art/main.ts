import { writeFileSync } from "node:fs";
import { heroSheet } from "./hero.ts";
import { formatMap, type Layer } from "./map-file.ts";
import { FRAMES, TILE } from "./pixels.ts";
import { encodePng } from "./png.ts";
import { cells, isBlocked, LAYER_NAMES, paintScene } from "./scene.ts";
import { Sheet } from "./sheet.ts";

const SHEET_FILE = "village.png";
const MAP_FILE = "town.json";
const HERO_FILE = "hero.png";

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
writeFileSync(new URL(`../${HERO_FILE}`, import.meta.url), encodePng(heroSheet()));
console.log(
  `Wrote ${HERO_FILE}, ${MAP_FILE} and ${SHEET_FILE}: ${sheet.tiles.length} tiles, ${sheet.animations.size} animations`,
);
