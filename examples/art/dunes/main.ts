import { ImageLayer, MapObject, ObjectLayer, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { imageFile, inExamples } from "../kit/files.ts";
import { hash, roll } from "../kit/noise.ts";
import { type Pixels, textRows, TILE } from "../kit/pixels.ts";
import { Sheet } from "../kit/sheet.ts";
import { DUSK, mesas, ridge, sky, sun } from "./sky.ts";
import {
  AWNING,
  coinTiles,
  column,
  CRACKED,
  flagTiles,
  masonry,
  palm,
  POLE,
  sandTile,
  SCRUB,
  SPIKE_HEIGHT,
  SPIKES,
} from "./tiles.ts";

/**
 * `s` sand, `a` to `d` its slopes, `#` stone, `%` a cracked block, `=` an awning, `^` spikes, `I` a column, `:` the wall
 * behind, `o` a coin, `O` a coin before that wall, `P` a palm, `S` the start, `F` the flag.
 */
const LEVEL = textRows(`
  ............................................#...................
  ............................................#...................
  ....................................o.o.....#...................
  ...........................o................#...................
  ..........................#####%%%#######===#...................
  ...........................I::::::::I::#::::I...................
  .....................oo....I::::::::I::#::::I...oo..............
  ...........oo..............I:::===::I::#::O:I..............F.P..
  .........absscd............I::::::::I::#::::I.........abssssssss
  ..P.S..absssssscd.P........I::::::::I:O#::::I.......abssssssssss
  ssssssssssssssssssss#^^#ss######################^^#sssssssssssss
  ssssssssssssssssssss####sssssssssssssssssssssss####sssssssssssss`);
/** The rows of sky over the level and of sand under it, which fill a tall screen. */
const [ABOVE, BELOW] = [11, 5];
const [COLUMNS, ROWS] = [LEVEL[0]!.length, ABOVE + LEVEL.length + BELOW];
/** How far down its cell a slope is, at its left and at its right. */
const SLOPES: Partial<Record<string, readonly [number, number]>> = {
  a: [16, 8],
  b: [8, 0],
  c: [0, 8],
  d: [8, 16],
};

const at = (col: number, row: number): string => LEVEL[row - ABOVE]?.[col] ?? (row < ABOVE ? "." : "s");
const isSand = (mark: string): boolean => "sabcd".includes(mark);

/** The y of the sand's surface. Under stone it keeps to the level of the plain. */
function surfaceAt(x: number): number {
  const col = Math.floor(x / TILE);
  const row = ABOVE + LEVEL.findIndex((line, index) => isSand(line[col]!) || index === LEVEL.length - 2);
  const [left, right] = SLOPES[at(col, row)] ?? [0, 0];
  return row * TILE + left + ((right - left) * ((x % TILE) + 0.5)) / TILE;
}

/** Writes the dunes: a Tiled map and its pictures. */
export async function makeDunes(): Promise<void> {
  const sheet = new Sheet();
  const layers = {
    wall: new TileLayer("Wall"),
    plants: new TileLayer("Plants"),
    ground: new TileLayer("Ground", { properties: { solid: true } }),
    things: new ObjectLayer("Things"),
    columns: new TileLayer("Columns", { properties: { role: "overhead" } }),
  };
  const slopes = new Map<number, readonly [number, number]>();
  const tree = palm();

  for (let row = 0; row < ROWS; row++) {
    for (let col = 0; col < COLUMNS; col++) {
      const [mark, x, y] = [at(col, row), col * TILE, row * TILE];
      const put = (layer: TileLayer, tile: Pixels, across = 0, down = 0): void =>
        layer.set(col + across, row + down, sheet.add([tile]));
      const place = (className: string, frames: Pixels[], rise = 0): unknown =>
        layers.things.addObject({
          className,
          gid: sheet.add(frames),
          x,
          y: y + TILE - rise,
          width: TILE,
          height: TILE,
        });
      const variant = roll(3, col, row);

      if (isSand(mark))
        put(
          layers.ground,
          sandTile(x & TILE, (dx, dy) => y + dy + 0.5 - surfaceAt(x + dx)),
        );
      if (SLOPES[mark]) slopes.set(layers.ground.get(col, row), SLOPES[mark]);
      if (mark === "#") put(layers.ground, masonry(variant, { top: !"#^".includes(at(col, row - 1)) }));
      if (mark === "%") put(layers.ground, CRACKED);
      if (mark === "=") put(layers.ground, AWNING);
      if (mark === "^") put(layers.ground, SPIKES);
      if (":IO^".includes(mark) || (mark === "=" && at(col, row - 1) === ":"))
        put(layers.wall, masonry(variant, { behind: true }));
      if (mark === "I")
        put(
          layers.columns,
          column(at(col, row - 1) !== "I" ? "top" : at(col, row + 1) !== "I" ? "foot" : "middle"),
        );
      if (mark === "." && at(col, row + 1) === "s" && hash(col, 5) < 0.6) put(layers.plants, SCRUB[col % 3]!);
      if (mark === "P")
        for (let part = 0; part < 12; part++) {
          const [across, down] = [part % 3, Math.floor(part / 3)];
          put(layers.wall, tree.crop(across * TILE, down * TILE), across - 1, down - 3);
        }
      if ("oO".includes(mark)) place("Coin", coinTiles());
      if (mark === "F") {
        put(layers.plants, POLE);
        place("Flag", flagTiles(), TILE);
      }
      if (mark === "S")
        layers.things.addObject({ name: "start", shape: "point", x: x + TILE / 2, y: y + TILE });
    }
  }

  const [cracked, awning, spikes] = [CRACKED, AWNING, SPIKES].map((tile) => sheet.add([tile]) - 1);
  const tileset = new Tileset({
    name: "dunes",
    image: await imageFile("dunes/dunes.png", sheet.toPicture()),
    tileWidth: TILE,
  });
  for (const [first, tiles] of sheet.animations)
    tileset.setAnimation(first - 1, { tiles: tiles.map((tile) => tile - 1), fps: 7 });
  for (const [gid, [left, right]] of slopes) {
    const corners = [
      { x: 0, y: left },
      { x: TILE, y: right },
      { x: TILE, y: TILE },
      { x: 0, y: TILE },
    ];
    const points = corners.filter(({ y }, index) => index > 1 || y < TILE);
    tileset.tile(gid - 1).shapes = [new MapObject({ shape: "polygon", points })];
  }
  tileset.tile(cracked!).properties.set("breakable", true);
  tileset.tile(awning!).properties.set("oneway", true);
  tileset.tile(spikes!).properties.set("hazard", true);
  tileset.tile(spikes!).shapes = [
    new MapObject({ y: TILE - SPIKE_HEIGHT, width: TILE, height: SPIKE_HEIGHT }),
  ];

  const map = new TileMap({ width: COLUMNS, height: ROWS, tilesets: [tileset], backgroundColor: DUSK[0] });
  const plain = surfaceAt(0);
  for (const [name, parallaxX, offsetY, picture] of [
    ["Sky", 0.05, 0, sky(plain, plain - 50)],
    ["Sun", 0, plain - 132, sun()],
    ["Mesas", 0.15, plain - 104, mesas(104)],
    ["Far", 0.3, plain - 60, ridge(60, 1, "#a85f82", "#c4727f")],
    ["Near", 0.5, plain - 38, ridge(54, 2, "#854b72", "#a55c72")],
  ] as const) {
    const image = await imageFile(`dunes/${name.toLowerCase()}.png`, picture);
    map.addLayer(new ImageLayer(name, { image, repeatX: name !== "Sun", parallaxX, offsetY }));
  }
  for (const layer of Object.values(layers)) map.addLayer(layer);
  await saveMap(map, inExamples("dunes/dunes.tmx"), { force: true });
}
