// Draws a corner of each game's map on its card.

import { Camera, type World } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import loadCaves from "./caves/caves.tmx";
import { lightCaves } from "./caves/light.ts";
import loadTiles from "./delve/delve.tsj";
import { createDungeon, lightDungeon } from "./delve/dungeon.ts";
import loadDunes from "./dunes/dunes.tmx";
import loadTerraces from "./terraces/terraces.tmj";
import loadTown from "./town/town.json?map";

const loadDelve = async (): Promise<World> => createDungeon(await loadTiles(), 7);

const CARDS = [
  { id: "town", load: loadTown, x: 270, y: 130 },
  { id: "caves", load: loadCaves, x: 190, y: -50, light: lightCaves },
  { id: "terraces", load: loadTerraces, x: 95, y: 65 },
  { id: "dunes", load: loadDunes, x: 430, y: 260 },
  { id: "delve", load: loadDelve, x: 230, y: 112, light: lightDungeon },
];

for (const { id, load, x, y, light } of CARDS) {
  const map = await load();
  const renderer = createCanvasRenderer(document.querySelector<HTMLCanvasElement>(`#${id}`)!);
  const camera = new Camera({ width: 352, height: 240, x, y, pixelRatio: 2 });
  if ("update" in map) await map.update(camera);
  const background = "update" in map ? "#000" : (map.backgroundColor ?? "#aacde8");
  const lighting = light?.(createCollision(map));
  const draw = (): void => renderer.draw(map, camera, { lighting, background });
  draw();
  if (!matchMedia("(prefers-reduced-motion)").matches) setInterval(draw, 200);
}
