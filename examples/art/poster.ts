import { writeFile } from "node:fs/promises";
import { createCanvas } from "@napi-rs/canvas";
import { Camera, cellToGround, loadImage, loadMap, Sprite, Tileset } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import { daylight, Light, Lighting } from "tilewright/light";
import { sampleDungeon } from "./delve/main.ts";
import { inExamples } from "./kit/files.ts";

const [WIDTH, HEIGHT, GAP] = [480, 448, 12];
const VIEWS = [
  { file: "town/town.json", x: 262, y: 128 },
  { file: "caves/caves.tmx", x: 170, y: -56, ambient: "#50608c" },
  { file: "terraces/terraces.tmj", x: 85, y: 55 },
  { file: "dunes/dunes.tmx", x: 390, y: 264 },
  { x: 120, y: 112, ambient: "#60669a" },
];

/** Writes the manual's picture of the games' maps. */
export async function makePoster(): Promise<void> {
  const poster = createCanvas(VIEWS.length * (WIDTH + GAP) - GAP, HEIGHT);
  for (const [index, { file, x, y, ambient }] of VIEWS.entries()) {
    const map = await (file ? loadMap(inExamples(file)) : sampleDungeon());
    const canvas = createCanvas(WIDTH, HEIGHT);
    const camera = new Camera({ width: WIDTH, height: HEIGHT, x, y, zoom: 2 });
    createCanvasRenderer(canvas).draw(map, camera, {
      time: 0,
      lighting: new Lighting(createCollision(map), { ambient }),
      background: map.backgroundColor ?? "#aacde8",
    });
    poster.getContext("2d").drawImage(canvas, index * (WIDTH + GAP), 0);
  }
  await writeFile(inExamples("../docs/games.png"), await poster.encode("png"));
}

/** Writes the manual's picture of the town at night. */
export async function makeNightPicture(): Promise<void> {
  const map = await loadMap(inExamples("town/night.tmj"));
  const [width, height] = [464, 272];
  const tileset = new Tileset({
    image: await loadImage(inExamples("common/hero.png")),
    tileWidth: 16,
    tileHeight: 24,
  });
  const hero = new Sprite({ tileset, tile: 0, anchorY: 16 / 24, ...cellToGround(map, 26, 12) });
  const lantern = new Light({ x: hero.x, y: hero.y, color: "#ffd9a0", radius: 4 });
  const lighting = new Lighting(createCollision(map), { ambient: daylight(22), lights: [lantern] });
  const canvas = createCanvas(width, height);
  const camera = new Camera({ width, height, x: 272, y: 156 });
  createCanvasRenderer(canvas).draw(map, camera, { time: 0, sprites: [hero], lighting });
  // Doubling it afterwards makes a far smaller file than drawing it at that size.
  const doubled = createCanvas(2 * width, 2 * height);
  Object.assign(doubled.getContext("2d"), { imageSmoothingEnabled: false }).drawImage(
    canvas,
    0,
    0,
    2 * width,
    2 * height,
  );
  await writeFile(inExamples("../docs/light.png"), await doubled.encode("png"));
}
