import { writeFile } from "node:fs/promises";
import { loadTileset, TileLayer, TileMap } from "tilewright";
import { fillTerrain } from "tilewright/edit";
import { gemTiles, SPROUTS } from "../caves/tiles.ts";
import { inExamples, writePng } from "../kit/files.ts";
import { type Pixels, sheetOf, textRows, TILE } from "../kit/pixels.ts";
import { BONES, brazierTiles, floorTile, RUBBLE, slimeTiles, sweepTiles, wallTile } from "./tiles.ts";

const COLUMNS = 16;
const TILES = { gem: 0, slime: 4, brazier: 8, sweep: 12, mushroom: 16, crystal: 17, bones: 18, rubble: 19 };
/** `#` is wall, `,` moss, and a letter one of `THINGS`. */
const SAMPLE = textRows(`
  ######..#######
  ######..#######
  ##..f....f..###
  ##..........###
  ##b......s..###
  ........s...rr.
  .....g....s.###
  ##,.........###
  ##,,...s..,,###
  ######..#######
  ####,,..,,#####
  ##,m,,.s,,,c,##
  ##,,,,...,m,,##
  ###,c,,..,,,###`);
const THINGS: Partial<Record<string, number>> = {
  g: TILES.gem,
  s: TILES.slime,
  f: TILES.brazier,
  m: TILES.mushroom,
  c: TILES.crystal,
  b: TILES.bones,
  r: TILES.rubble,
};

const glow = (light: string, lightRadius: number, lightIntensity: number): object[] => [
  { name: "light", type: "string", value: light },
  { name: "lightRadius", type: "float", value: lightRadius },
  { name: "lightIntensity", type: "float", value: lightIntensity },
];

/** Writes Delve's tileset, and the names of its tiles. The game makes its own maps. */
export async function makeDelve(): Promise<void> {
  const pictures: Pixels[] = [];
  const tiles: object[] = [];
  for (const [id, frames, more] of [
    [TILES.gem, gemTiles(), { type: "Gem", properties: glow("#ff80b0", 3, 1.2) }],
    [TILES.slime, slimeTiles(), { type: "Slime" }],
    [TILES.brazier, brazierTiles(), { properties: glow("#ffa850", 6, 1.2) }],
    [TILES.sweep, sweepTiles()],
    [TILES.mushroom, [SPROUTS[0]!], { properties: glow("#50c8ff", 3.5, 0.9) }],
    [TILES.crystal, [SPROUTS[1]!], { properties: glow("#d080ff", 3, 0.8) }],
    [TILES.bones, [BONES]],
    [TILES.rubble, [RUBBLE]],
  ] as const) {
    const animation = frames.map((frame, index) => {
      pictures[id + index] = frame;
      return { tileid: id + index, duration: id === TILES.sweep ? 50 : 150 };
    });
    tiles.push({ id, ...more, ...(frames.length > 1 && { animation }) });
  }

  const [floors, walls]: [object[], object[]] = [[], []];
  const add = (set: object[], wangid: number[], picture: Pixels): number =>
    set.push({ tileid: pictures.push(picture) - 1, wangid });
  for (let bits = 0; bits < 16; bits++) {
    const [a, b, c, d] = [bits & 1, (bits >> 1) & 1, (bits >> 2) & 1, bits >> 3];
    for (let variant = 0; variant < (bits % 15 === 0 ? 6 : 1); variant++)
      add(floors, [0, b + 1, 0, d + 1, 0, c + 1, 0, a + 1], floorTile([a > 0, b > 0, c > 0, d > 0], variant));
  }
  for (let bits = 1; bits < 256; bits++) {
    const joins = Array.from({ length: 8 }, (_, side) => (bits >> side) & 1);
    // A corner is wall only between two edges that are.
    if (joins.some((join, side) => side % 2 && join && !(joins[side - 1] && joins[(side + 1) % 8]))) continue;
    for (const variant of [0, 1]) add(walls, joins, wallTile(joins, variant));
  }

  const sheet = sheetOf(pictures, COLUMNS);
  const color = (name: string, hex: string): object => ({ name, color: hex, probability: 1, tile: -1 });
  const tileset = {
    type: "tileset",
    version: "1.10",
    name: "delve",
    image: "delve.png",
    imagewidth: sheet.width,
    imageheight: sheet.height,
    tilewidth: TILE,
    tileheight: TILE,
    columns: COLUMNS,
    tilecount: (COLUMNS * sheet.height) / TILE,
    margin: 0,
    spacing: 0,
    tiles,
    wangsets: [
      {
        name: "Floor",
        type: "corner",
        tile: -1,
        colors: [color("Stone", "#a6988a"), color("Moss", "#3d9585")],
        wangtiles: floors,
      },
      { name: "Walls", type: "mixed", tile: -1, colors: [color("Wall", "#757a90")], wangtiles: walls },
    ],
  };
  writePng("delve/delve.png", sheet);
  await writeFile(inExamples("delve/delve.tsj"), `${JSON.stringify(tileset)}\n`);
  const ids = Object.entries(TILES).map(([name, id]) => `  ${name}: ${id},\n`);
  await writeFile(
    inExamples("delve/tiles.ts"),
    `/** Ids in delve.tsj, written by \`npm run art\`. A tile's gid is one more. */\nexport const TILES = {\n${ids.join("")}};\n`,
  );
}

/** A hall and a grotto in Delve's tiles, for the manual's picture. */
export async function sampleDungeon(): Promise<TileMap> {
  const tilesets = [await loadTileset(inExamples("delve/delve.tsj"))];
  const map = new TileMap({ width: SAMPLE[0]!.length, height: SAMPLE.length, tilesets });
  const at = (col: number, row: number): string => SAMPLE[row]?.[col] ?? "#";
  fillTerrain(map.addLayer(new TileLayer("Floor")), "Floor", (col, row) =>
    ",mc".includes(at(col, row)) ? "Moss" : "Stone",
  );
  fillTerrain(map.addLayer(new TileLayer("Walls", { properties: { solid: true } })), "Walls", (col, row) =>
    at(col, row) === "#" ? "Wall" : null,
  );
  const things = map.addLayer(new TileLayer("Things"));
  for (let row = 0; row < map.height; row++)
    for (let col = 0; col < map.width; col++) things.set(col, row, (THINGS[at(col, row)] ?? -1) + 1);
  return map;
}
