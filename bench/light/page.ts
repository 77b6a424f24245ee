import * as Phaser from "phaser";
import { Camera, TileLayer, TileMap, Tileset } from "tilewright";
import { createCollision } from "tilewright/collision";
import { Light, Lighting } from "tilewright/light";
import { createWebGLRenderer } from "tilewright/webgl";
import { type Contender, hasTime, readBack } from "../frames/contender.ts";
import { startGame } from "../frames/contenders/phaser.ts";
import { VIEW } from "../frames/workload.ts";

/** The name of an engine. */
export type LitEngine = "Tilewright" | "Phaser layer" | "Phaser GPU layer";

/** The mean milliseconds of a whole frame, and how many colours the lit one has, to show that its lights were on. */
export interface LightRun {
  unlit: number;
  moving: number;
  standing: number;
  colors: number;
}

declare global {
  var measureLights: (engine: LitEngine, frames: number) => Promise<LightRun>;
  /** Draws frames in which the lights stand still, once `measureLights` has run. */
  var standStill: (frames: number) => void;
}

const [LIGHTS, RADIUS, SIDE, TILE] = [100, 8, 128, 16];

/** Floor is 1 and wall is 2, in blocks that cover a fifth of the map. */
const rows = Array.from({ length: SIDE }, (_, row) =>
  Array.from({ length: SIDE }, (__, col) =>
    Math.imul((col >> 1) * 73 + (row >> 1) * 151, 2654435761) >>> 0 < 2 ** 32 / 5 ? 2 : 1,
  ),
);

interface Lit extends Pick<Contender, "context"> {
  readonly lights: readonly { x: number; y: number }[];
  light(): void;
  draw(): void;
}

function makeSheet(): HTMLCanvasElement {
  const context = Object.assign(document.createElement("canvas"), {
    width: 2 * TILE,
    height: TILE,
  }).getContext("2d")!;
  ["#c0b090", "#8090a0"].forEach((fillStyle, index) =>
    Object.assign(context, { fillStyle }).fillRect(index * TILE, 0, TILE, TILE),
  );
  return context.canvas;
}

function startOurs(canvas: HTMLCanvasElement): Lit {
  const tileset = new Tileset({ image: makeSheet(), tileWidth: TILE });
  tileset.tile(1).properties.set("solid", true);
  const map = new TileMap({ width: SIDE, height: SIDE, tilesets: [tileset] });
  map.addLayer(new TileLayer("Ground")).write(map.bounds!, rows.flat());
  const lights = Array.from(
    { length: LIGHTS },
    () => new Light({ color: "#ffc080", radius: RADIUS, intensity: 0.5 }),
  );
  const lighting = new Lighting(createCollision(map), { ambient: "#202030", lights, enabled: false });
  const renderer = createWebGLRenderer(canvas);
  const camera = new Camera({ ...VIEW, x: VIEW.width / 2, y: VIEW.height / 2 });
  const options = { lighting, time: 0 };
  return {
    context: canvas.getContext("webgl2")!,
    lights,
    light: () => (lighting.enabled = true),
    draw: () => renderer.draw(map, camera, options),
  };
}

async function startPhaser(canvas: HTMLCanvasElement, gpu: boolean): Promise<Lit> {
  const { game, scene } = await startGame(canvas, Phaser.WEBGL, { maxLights: LIGHTS });
  scene.textures.addCanvas("sheet", makeSheet());
  const map = scene.make.tilemap({
    data: rows.map((row) => row.map((gid) => gid - 1)),
    tileWidth: TILE,
    tileHeight: TILE,
  });
  const layer = map.createLayer(0, map.addTilesetImage("sheet")!, 0, 0, gpu);
  return {
    context: (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl,
    lights: Array.from({ length: LIGHTS }, () => scene.lights.addLight(0, 0, RADIUS * TILE, 0xffc080, 1)),
    light() {
      scene.lights.enable().setAmbientColor(0x202030);
      layer.setLighting(true);
    },
    draw: () => game.step(0, 0),
  };
}

globalThis.measureLights = async (name, frames) => {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW));
  const engine =
    name === "Tilewright" ? startOurs(canvas) : await startPhaser(canvas, name === "Phaser GPU layer");
  let frame = 0;
  const move = (): void => {
    frame++;
    engine.lights.forEach((light, index) => {
      light.x = ((index % 10) + 0.5) * (VIEW.width / 10) + 30 * Math.cos(frame / 20 + index);
      light.y = (Math.floor(index / 10) + 0.5) * (VIEW.height / 10) + 30 * Math.sin(frame / 20 + index);
    });
  };
  const time = (change: () => void): number => {
    const once = (): number => {
      const start = performance.now();
      change();
      engine.draw();
      readBack(engine, 1, 1);
      return performance.now() - start;
    };
    for (let spent = 0, count = 0; spent < 500 || count < 2; count++) spent += once();
    let [spent, count] = [0, 0];
    for (; count < frames && hasTime(count, spent); count++) spent += once();
    return spent / count;
  };
  const unlit = time(move);
  engine.light();
  const [moving, standing] = [time(move), time(() => {})];
  globalThis.standStill = (count) => {
    for (let index = 0; index < count; index++) engine.draw();
  };
  engine.draw();
  return { unlit, moving, standing, colors: new Set(readBack(engine, VIEW.width, VIEW.height)).size };
};
