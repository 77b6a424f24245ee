// Which way a map is played: as it was last time, or else as it looks.

import { cellToGround, type Properties, type TileLayer, type TileMap } from "tilewright";
import { createCollision, DEFAULT_RULES } from "tilewright/collision";
import { recall } from "../state/remembered.ts";
import type { MapRef } from "../workspace/workspace.ts";

/** How the character moves. */
export type PlayMode = "top-down" | "platformer";

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
const { oneWay, ladder, slopeLeft, slopeRight } = DEFAULT_RULES;
/** The rules that mean something only under gravity. */
const SIDE_RULES = new Set([...oneWay, ...ladder, ...slopeLeft, ...slopeRight].map(plain));
const SAMPLED_COLUMNS = 32;

/** The mode that was kept for a map, if any. */
export function rememberedMode(ref: MapRef): PlayMode | undefined {
  const mode = recall("play", ref);
  return mode === "top-down" || mode === "platformer" ? mode : undefined;
}

/** Top-down, unless something shows that the map is seen from the side. */
export function guessMode(map: TileMap): PlayMode {
  const layers = map.allLayers();
  if (map.orientation !== "orthogonal" || layers.some(({ elevation }) => elevation !== 0)) return "top-down";
  const owners = [...layers, ...map.tilesets.flatMap(({ tileset }) => [...tileset.tiles.values()])];
  // Clouds drift in front of a map that is seen from above, but only a side view has a distance behind it.
  const firstTiles = layers.findIndex(({ type }) => type === "tile");
  const back = firstTiles < 0 ? layers : layers.slice(0, firstTiles + 1);
  const isSideView =
    owners.some(({ properties }) => needsGravity(properties)) ||
    back.some(({ parallaxX }) => parallaxX < 1) ||
    hasSkyOverGround(map);
  return isSideView ? "platformer" : "top-down";
}

function needsGravity(properties: Properties): boolean {
  return [...properties].some(
    ([name, { value }]) =>
      SIDE_RULES.has(plain(name)) && !/^"?(?:false|no|off|0|)"?$/i.test(JSON.stringify(value)),
  );
}

/** Whether most of the top row is empty, and most of the bottom row solid. */
function hasSkyOverGround(map: TileMap): boolean {
  const layers = map.allLayers().filter((layer): layer is TileLayer => layer.type === "tile");
  const regions = map.bounds ? [map.bounds] : layers.flatMap((layer) => layer.usedRegion() ?? []);
  if (regions.length === 0) return false;
  const [left, top] = [
    Math.min(...regions.map(({ col }) => col)),
    Math.min(...regions.map(({ row }) => row)),
  ];
  const width = Math.max(...regions.map((each) => each.col + each.width)) - left;
  const bottom = Math.max(...regions.map((each) => each.row + each.height)) - 1;
  const mostColumns = (holds: (col: number) => boolean): boolean =>
    Array.from({ length: SAMPLED_COLUMNS }, (_, index) =>
      Math.floor(left + ((index + 0.5) * width) / SAMPLED_COLUMNS),
    ).filter(holds).length >
    SAMPLED_COLUMNS / 2;
  if (!mostColumns((col) => layers.every((layer) => layer.get(col, top) === 0))) return false;
  const collision = createCollision(map, { onWarning() {} });
  return mostColumns((col) => {
    const { x, y } = cellToGround(map, col, bottom);
    return collision.solidAt(x, y);
  });
}
