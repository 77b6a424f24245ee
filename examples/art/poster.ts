import { writeFile } from "node:fs/promises";
import { createCanvas } from "@napi-rs/canvas";
import { Camera, loadMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { inExamples } from "./kit/files.ts";

const [WIDTH, HEIGHT, GAP] = [480, 448, 12];
const VIEWS = [
  { file: "town/town.json", x: 262, y: 128 },
  { file: "caves/caves.tmx", x: 392, y: -24 },
  { file: "terraces/terraces.tmj", x: 85, y: 55 },
  { file: "dunes/dunes.tmx", x: 390, y: 264 },
];

/** Writes the manual's picture of the games' maps. */
export async function makePoster(): Promise<void> {
  const poster = createCanvas(VIEWS.length * (WIDTH + GAP) - GAP, HEIGHT);
  for (const [index, { file, x, y }] of VIEWS.entries()) {
    const [map, canvas] = [await loadMap(inExamples(file)), createCanvas(WIDTH, HEIGHT)];
    const camera = new Camera({ width: WIDTH, height: HEIGHT, x, y, zoom: 2 });
    createCanvasRenderer(canvas).draw(map, camera, { time: 0, background: map.backgroundColor ?? "#aacde8" });
    poster.getContext("2d").drawImage(canvas, index * (WIDTH + GAP), 0);
  }
  await writeFile(inExamples("../docs/games.png"), await poster.encode("png"));
}
