import { ImageLayer, MapObject, ObjectLayer, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { imageFile, inExamples } from "../kit/files.ts";
import { hash, roll } from "../kit/noise.ts";
import { Pixels, textRows, TILE } from "../kit/pixels.ts";
import { Sheet } from "../kit/sheet.ts";
import {
  backdrop,
  earthTile,
  gemTiles,
  HANGINGS,
  LANTERN,
  PLANK,
  rockTile,
  SPROUTS,
  waterTiles,
} from "./tiles.ts";

/** `#` rock, `<` and `>` slopes, `%` earth, `=` planks, `~` water, `*` a gem, `@` a gem in water, `S` the start. */
const LEVEL = textRows(`
  ##########.......#################################
  #########....*....######....######################
  ########....===....####.......######%%%%%%########
  ######..........................###%%%%%%%%%######
  ####......=====..................%%%%%%%%%%%%#####
  ##...............................%%%%%%%%%%%%%####
  #...........=====................%%%%%%%%%%%%%####
  ........................===......%%%%%%%%%%%%%%###
  .......<##########>..............%%%%%%%%%%%%%%###
  ..S...<############>.............%%%%%%%%%%%%%%###
  ######################~~~~~~~####%%%%%%%%%%%%%####
  ######################~~~~~~~#####%%%%%%%%%%%%####
  ######################~~~~~~######%%%%%%%%%%######
  #######################~~@~~#######%%%.......#####
  ####################################%%.....*..####
  ######################################........####`);
/** The level's corner is at this cell, so that it has negative ones. It lies in this much more rock on each side. */
const CORNER = { col: -2, row: -9 };
const MARGIN = 5;

const at = (x: number, y: number): string => LEVEL[y]?.[x] ?? "#";

/** Whether a pixel of the level is rock, or earth that the rock beside it runs into. */
function isRock(x: number, y: number, own: boolean): boolean {
  const [mark, across, down] = [at(x >> 4, y >> 4), x & 15, y & 15];
  return (
    mark === "#" ||
    (mark === "<" && across + down >= 15) ||
    (mark === ">" && down >= across) ||
    (!own && "~@".includes(mark) && isBed(x, y))
  );
}

/** Moss does not grow under water. */
function isBed(x: number, y: number): boolean {
  return at(x >> 4, (y >> 4) + 1) === "#" && (y & 15) > 6;
}

/** Writes the caves: an infinite map, its tileset and its pictures. */
export async function makeCaves(): Promise<void> {
  const sheet = new Sheet();
  const layers = {
    decor: new TileLayer("Decor"),
    rock: new TileLayer("Rock", { properties: { solid: true } }),
    earth: new TileLayer("Earth", { properties: { solid: true, diggable: true } }),
    planks: new TileLayer("Planks", { properties: { oneway: true } }),
    things: new ObjectLayer("Things", { properties: { unlit: true } }),
    water: new TileLayer("Water", { properties: { liquid: true, role: "overhead" } }),
  };
  const slopes = new Map<number, string>();

  for (let y = -MARGIN; y < LEVEL.length + MARGIN; y++) {
    for (let x = -MARGIN; x < LEVEL[0]!.length + MARGIN; x++) {
      const [mark, col, row] = [at(x, y), x + CORNER.col, y + CORNER.row];
      const put = (layer: TileLayer, ...frames: Pixels[]): void => layer.set(col, row, sheet.add(frames));
      const isInCell = (across: number, down: number): boolean => across >> 4 === 0 && down >> 4 === 0;
      if ("#<>".includes(mark))
        put(
          layers.rock,
          rockTile((x & 1) * TILE, (y & 1) * TILE, (dx, dy) =>
            isRock(x * TILE + dx, y * TILE + dy, isInCell(dx, dy)),
          ),
        );
      if ("<>".includes(mark)) slopes.set(layers.rock.get(col, row), mark);
      if (mark === "%") put(layers.earth, earthTile(hash(x, y) < 0.06 ? 2 : roll(2, x, y, 1)));
      if (mark === "=") put(layers.planks, new Pixels().draw(PLANK, 0, 0));
      if ("~@".includes(mark)) put(layers.water, ...waterTiles(at(x, y - 1) === "."));
      if (mark === "." && at(x, y + 1) === "#" && hash(x, y, 2) < 0.6)
        put(layers.decor, SPROUTS[roll(3, x, y, 3)]!);
      if (mark === "." && at(x, y - 1) === "#" && hash(x, y, 4) < 0.6)
        put(layers.decor, HANGINGS[roll(2, x, y, 5)]!);
      if ("*@".includes(mark))
        layers.things.addObject({
          className: "Gem",
          gid: sheet.add(gemTiles()),
          x: col * TILE,
          y: (row + 1) * TILE,
          width: TILE,
          height: TILE,
        });
      if (mark === "S") {
        layers.decor.set(col - 1, row, sheet.add([LANTERN]));
        layers.things.addObject({
          name: "start",
          shape: "point",
          x: (col + 0.5) * TILE,
          y: (row + 1) * TILE,
        });
      }
    }
  }
  const size = (cells: number): number => (cells + 2 * MARGIN) * TILE;
  const corner = { x: (CORNER.col - MARGIN) * TILE, y: (CORNER.row - MARGIN) * TILE };
  layers.things.addObject({
    name: "view",
    ...corner,
    width: size(LEVEL[0]!.length),
    height: size(LEVEL.length),
  });

  const tileset = new Tileset({
    name: "caves",
    image: await imageFile("caves/caves.png", sheet.toPicture()),
    tileWidth: TILE,
  });
  tileset.location = inExamples("caves/caves.tsj");
  for (const [first, tiles] of sheet.animations)
    tileset.setAnimation(first - 1, { tiles: tiles.map((tile) => tile - 1), fps: 5 });
  for (const [tile, light, lightRadius, lightIntensity] of [
    [[SPROUTS[0]!], "#50c8ff", 3, 0.9],
    [[SPROUTS[1]!], "#d080ff", 2.5, 0.8],
    [[LANTERN], "#ffc070", 5, 1.2],
    [gemTiles(), "#ff80b0", 4, 1.5],
  ] as const) {
    const { properties } = tileset.tile(sheet.add([...tile]) - 1);
    for (const [name, value] of Object.entries({ light, lightRadius, lightIntensity }))
      properties.set(name, value);
  }
  for (const [gid, mark] of slopes) {
    const points = [
      { x: mark === "<" ? TILE : 0, y: 0 },
      { x: TILE, y: TILE },
      { x: 0, y: TILE },
    ];
    tileset.tile(gid - 1).shapes = [new MapObject({ shape: "polygon", points })];
  }

  const map = new TileMap({ tilesets: [tileset], backgroundColor: "#14122a" });
  for (const [name, parallax, picture] of [
    ["Far", 0.25, backdrop(1, "#565870", "#666a84", "#747a90")],
    ["Near", 0.55, backdrop(6, "#3e3c58", "#52526e")],
  ] as const) {
    const image = await imageFile(`caves/${name.toLowerCase()}.png`, picture);
    map.addLayer(
      new ImageLayer(name, {
        image,
        repeatX: true,
        repeatY: true,
        parallaxX: parallax,
        parallaxY: parallax,
        offsetY: parallax * 90 + 50,
      }),
    );
  }
  for (const layer of Object.values(layers)) map.addLayer(layer);
  await saveMap(map, inExamples("caves/caves.tmx"), { force: true });
}
