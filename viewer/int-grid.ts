// The values of an LDtk IntGrid are tiles with no picture, in a hidden layer. The viewer gives them their colours.

import type { Layer, TileMap } from "tilewright";
import { element } from "./dom.ts";

/** For a value that the project does not define. */
const NO_COLOR = "#808080";
const LARGEST_SWATCH = 64;

const colored = new WeakSet<TileMap>();

/** Whether a layer holds the values of an IntGrid. */
export function isIntGrid({ properties }: Layer): boolean {
  return properties.has("ldtk:showsColors");
}

/** Gives each value of a map a picture of its colour, and shows the layers that LDtk would show in colour. */
export function colorIntGrids(map: TileMap): void {
  if (colored.has(map)) return;
  colored.add(map);
  const layers = map.allLayers().filter(isIntGrid);
  if (layers.length === 0) return;
  for (const layer of layers) layer.visible ||= layer.properties.get("ldtk:showsColors") === true;

  const swatches = new Map<string, HTMLCanvasElement>();
  for (const { tileset } of map.tilesets) {
    for (const { id, image, properties } of tileset.tiles.values()) {
      if (image || !properties.has("ldtk:value")) continue;
      const given = properties.get("ldtk:color");
      const color = typeof given === "string" ? given : NO_COLOR;
      if (!swatches.has(color)) swatches.set(color, swatchOf(color, Math.min(map.tileWidth, LARGEST_SWATCH)));
      tileset.addTile(swatches.get(color)!, { id });
      // Levels share the tileset, and their cells may differ in size.
      tileset.renderSize = "grid";
    }
  }
}

/** The number and name of the IntGrid value that a gid stands for, if it stands for one. */
export function describeValue(map: TileMap, gid: number): string | undefined {
  const found = map.resolve(gid);
  const tile = found?.tileset.tiles.get(found.id);
  const value = tile?.properties.get("ldtk:value");
  if (typeof value !== "number") return undefined;
  return tile!.className ? `${value} (${tile!.className})` : String(value);
}

function swatchOf(color: string, side: number): HTMLCanvasElement {
  const canvas = Object.assign(element("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d")!;
  context.fillStyle = color;
  context.fillRect(0, 0, side, side);
  return canvas;
}
