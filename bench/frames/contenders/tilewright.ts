import { Camera, type DrawOptions, loadMap, Sprite, type TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createWebGLRenderer } from "tilewright/webgl";
import type { Contender, Props, Start } from "../contender.ts";
import { spriteGid, SPRITES } from "../motion.ts";
import { VIEW } from "../workload.ts";

/** Loads a map's file with a workload's sheets. */
export function loadWith(file: string | Uint8Array, sheets: Props["sheets"]): Promise<TileMap> {
  return loadMap(file, {
    images: Object.fromEntries(sheets.map((sheet, index) => [`sheet${index}.png`, sheet])),
  });
}

/** Loads the map, and gives what edits it and has it drawn. */
export async function loadFrames(
  file: string | Uint8Array,
  { workload, sheets }: Props,
  drawerOf: (map: TileMap, camera: Camera) => (options: DrawOptions) => void,
): Promise<Contender["frame"]> {
  const map = await loadWith(file, sheets);
  const layers = map.layers.filter((layer) => layer.type === "tile");
  const sprites = workload.rich
    ? Array.from({ length: SPRITES }, (_, index) => new Sprite({ map, gid: spriteGid(index) }))
    : undefined;
  const camera = new Camera(VIEW);
  const draw = drawerOf(map, camera);
  const { side, tileWidth, tileHeight, orientation } = workload;
  return ({ x, y, zoom, time, edits, sprites: feet }) => {
    for (const { layer, col, row, gid } of edits) layers[layer]!.set(col, row, gid);
    feet.forEach((foot, index) => {
      sprites![index]!.x = foot.x;
      sprites![index]!.y = foot.y;
    });
    // The camera stands on the ground, which only an isometric map does not show as it is.
    const across = (x / tileWidth - side / 2) * tileHeight;
    camera.x = orientation === "isometric" ? y + across : x;
    camera.y = orientation === "isometric" ? y - across : y;
    camera.zoom = zoom;
    draw({ time, sprites });
  };
}

/** Tilewright with every option at its default. With `url` it loads the bytes of that file, in place of the JSON. */
export function startTilewright(backEnd: "webgl" | "canvas", url?: string): Start {
  return async (props) => {
    const { canvas } = props;
    const renderer = backEnd === "webgl" ? createWebGLRenderer(canvas) : createCanvasRenderer(canvas);
    const context = backEnd === "webgl" ? canvas.getContext("webgl2")! : canvas.getContext("2d")!;
    const bytes = url === undefined ? undefined : new Uint8Array(await (await fetch(url)).arrayBuffer());
    return async (json) => ({
      context,
      frame: await loadFrames(
        bytes ?? json,
        props,
        (map, camera) => (options) => renderer.draw(map, camera, options),
      ),
    });
  };
}
