import { loadMap, type MapObjectOptions, ObjectLayer, type Point, saveMap, TileLayer } from "tilewright";
import { inExamples } from "../kit/files.ts";
import { RAMPS } from "../kit/palette.ts";
import { Pixels, TILE } from "../kit/pixels.ts";
import { ATTIC_WINDOW, DARK_WINDOW, LIT_WINDOW } from "./fittings.ts";
import { TOWN } from "./layout.ts";
import { LAMP_POST } from "./props.ts";
import { obstacleAt, type Scene } from "./scene.ts";

const FLAMES = new Set<string | undefined>(RAMPS.straw.slice(3));
/** A box of flowers may hide the rest of a window. */
const PANE_ROWS = 7;
const LAMP = { color: "#ffc878", radius: 4.6, intensity: 1.15 };
/** On the wall round a window, and on the ground under a low one. */
const HALO = { color: "#ffb060", radius: 1.4, intensity: 0.55, shadows: false };
const SPILL = { color: "#ffb060", radius: 2.8, intensity: 0.75, direction: 90, angle: 130, shadows: false };

/** The layers that have something that glows. */
const GLOWING = ["Objects", "Overhead"] as const;
type Glowing = (typeof GLOWING)[number];

/** What the night adds to the town. */
export interface Night {
  /** The panes and flames of each layer. */
  readonly glow: Record<Glowing, Pixels>;
  readonly lights: MapObjectOptions[];
}

/** Lights every lamp and window of the town. */
export function paintNight(scene: Scene): Night {
  const blank = (): Pixels => new Pixels(scene.Ground.width, scene.Ground.height);
  const night: Night = { glow: { Objects: blank(), Overhead: blank() }, lights: [] };
  const shine = (at: Point, properties: typeof LAMP): unknown =>
    night.lights.push({ className: "Light", shape: "point", ...at, properties });
  const glow = (art: Pixels, { x: left, y: top }: Point): void => {
    for (const name of GLOWING)
      night.glow[name].rect(left, top, art.width, art.height, (x, y) => {
        const color = art.get(x - left, y - top);
        return FLAMES.has(color) && scene[name].get(x, y) ? color : undefined;
      });
  };

  for (const { column, row } of TOWN.placements.filter(({ prop }) => prop === LAMP_POST)) {
    glow(LAMP_POST.frames[0]!, { x: column * TILE, y: row * TILE });
    shine({ x: (column + 0.5) * TILE, y: (row + 1.5) * TILE }, LAMP);
  }
  const front = blank().draw(scene.Objects, 0, 0).draw(scene.Overhead, 0, 0);
  for (const [byDay, byNight] of [
    [LIT_WINDOW, LIT_WINDOW],
    [DARK_WINDOW, LIT_WINDOW],
    [ATTIC_WINDOW, ATTIC_WINDOW],
  ] as const) {
    for (const corner of placesOf(byDay.crop(0, 0, byDay.width, PANE_ROWS), front)) {
      const [x, y] = [corner.x + 4, corner.y + 4];
      const [column, row] = [Math.floor(x / TILE), Math.floor(y / TILE)];
      glow(byNight, corner);
      shine({ x, y }, HALO);
      if (obstacleAt(TOWN, column, row) === "wall" && obstacleAt(TOWN, column, row + 1) !== "wall")
        shine({ x, y: y + 6 }, SPILL);
    }
  }
  return night;
}

/** Writes the night as a Tiled map, since layered JSON holds no objects. Its terrain is linked to the day's. */
export async function writeNight(
  glow: Record<Glowing, number[]>,
  lights: MapObjectOptions[],
  story: object,
): Promise<void> {
  const location = inExamples("town/town.json");
  const map = await loadMap(location);
  for (const layer of map.layers) if (layer.type === "tile") layer.link = { location };
  const objects = map.tileLayer("Objects");
  for (const { col, row } of Array.from(objects.allData())) objects.setData(col, row, undefined);
  for (const [cell, spot] of Object.entries(story)) {
    const [col, row] = cell.split(",").map(Number);
    objects.setData(col!, row!, spot);
  }
  for (const name of GLOWING) {
    const under = map.tileLayer(name);
    const layer = new TileLayer(`${name} glow`, { properties: { unlit: true, role: under.role! } });
    map.addLayer(layer, map.layers.indexOf(under) + 1).write(map.bounds!, glow[name]);
  }
  const layer = map.addLayer(new ObjectLayer("Lights"));
  for (const light of lights) layer.addObject(light);
  await saveMap(map, inExamples("town/night.tmj"), { force: true });
}

/** The top left corner of each place where a picture shows some art. */
function placesOf(art: Pixels, picture: Pixels): Point[] {
  const pointOf = ({ width }: Pixels, index: number): Point => ({
    x: index % width,
    y: Math.floor(index / width),
  });
  return picture.colors
    .map((_, index) => pointOf(picture, index))
    .filter((corner) =>
      art.colors.every((color, index) => {
        const { x, y } = pointOf(art, index);
        return !color || picture.get(corner.x + x, corner.y + y) === color;
      }),
    );
}
