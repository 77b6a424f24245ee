import { ObjectLayer, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { imageFile, inExamples } from "../kit/files.ts";
import { roll } from "../kit/noise.ts";
import { RAMPS, SHADOW } from "../kit/palette.ts";
import { animate, Pixels, sheetOf, sprite, textRows } from "../kit/pixels.ts";
import type { Prop } from "../kit/prop.ts";
import { Sheet } from "../kit/sheet.ts";
import { flowers } from "../town/plants.ts";
import { BARREL, LAMP_POST, ROCK } from "../town/props.ts";
import { bush, firTree, roundTree } from "../town/trees.ts";
import { beam, block, deck, DEPTH, lawn, overgrownWall, paving, pond, soil, track, wall } from "./blocks.ts";

/** Digits are heights in steps of 8 pixels, `:` a track, `=` the bridge over it, `-` the bridge over grass, `~` water. */
const LAND = textRows(`
  66654400::004444
  66654400::004444
  66654400::004444
  555544--==--4444
  444444--==--4444
  44444400::004444
  00000000::000330
  00000000::000220
  00000000::000110
  000~~~00::000::0
  00~~~~00:::::::0
  00~~~~00:::::::0
  000~~000::000000
  00000000::000000
  00000000::000000`);
const STEP = 8;
const TERRACE = 4;
/** The side of a cell on the ground. */
const CELL = 16;

const markAt = (col: number, row: number): string => LAND[row]?.[col] ?? "0";
const heightAt = (col: number, row: number): number => Number(markAt(col, row)) || 0;

/** Each prop's class and picture, and where it stands, as `column,row` with `,height` if that is not the land's. */
const PROPS: [className: string, art: Prop | Pixels[], places: string][] = [
  ["Tree", roundTree(RAMPS.oak), "1,8 14,0 0,13"],
  ["Tree", roundTree(RAMPS.blossom), "0,5 6,13"],
  ["Tree", roundTree(RAMPS.maple), "12,0 15,13"],
  ["Tree", firTree(), "0,0 5,0 15,1 0,7"],
  ["Post", LAMP_POST, "5,2 12,2 7,9"],
  ["Post", ROCK, "5,8 2,13 12,13"],
  ["Post", BARREL, "15,4"],
  ["Post", bush(RAMPS.blossom), "2,6 15,7 4,14 3,5"],
  ["Post", bush(), "3,6 11,6 11,14"],
  ["Plant", flowers(RAMPS.plaster), "6,11 11,8 1,11 13,1 1,4 13,13"],
  ["Plant", flowers(RAMPS.straw), "4,7 10,12 2,0 7,14"],
  ["Star", starFrames(), "7,4 9,3,4 1,1"],
];

function starFrames(): Pixels[] {
  const star = sprite(
    ".....5..... ....554.... ....544.... 55555444443 .555444433. ..5444433.. ..4444333.. .4443.3332. .43.....32.",
    RAMPS.straw,
  );
  return animate((frame) =>
    new Pixels(16, 24)
      .ellipse(8, 21, 5, 2, SHADOW)
      .draw(new Pixels().draw(star, 2, 1 + [0, 1, 2, 1][frame]!).outline(RAMPS.straw[0]), 0, 2),
  );
}

/** Writes the terraces: an isometric map with raised layers, and its pictures. */
export async function makeTerraces(): Promise<void> {
  const map = new TileMap({
    orientation: "isometric",
    width: LAND[0]!.length,
    height: LAND.length,
    tileWidth: 32,
    tileHeight: CELL,
  });
  const sheet = new Sheet();
  const names = ["Ground", "Step 1", "Step 2", "Step 3", "Terrace", "Upper step", "Summit"];
  const floors = names.map((name, height) => map.addLayer(new TileLayer(name, { elevation: height * STEP })));
  const solids = map.addLayer(new TileLayer("Collision", { marks: true }));

  LAND.forEach((marks, row) =>
    marks.split("").forEach((mark, col) => {
      const height = heightAt(col, row);
      const put = (level: number, ...frames: Pixels[]): void =>
        floors[level]!.set(col, row, sheet.add(frames));
      const behind = (test: (across: number, down: number) => boolean): [boolean, boolean] => [
        test(col - 1, row),
        test(col, row - 1),
      ];
      const rims = behind(
        (across, down) =>
          height > 0 && heightAt(across, down) < height && !"=-".includes(markAt(across, down)),
      );
      const isBridged = "=-".includes(mark);
      const light = height === 0 && (isBridged || heightAt(col - 1, row) > 1) ? -1 : 0;
      const green = lawn(roll(4, col, row), light + Number(height >= TERRACE), rims);

      if (mark === "~")
        put(
          0,
          ...animate((frame) =>
            block(
              pond(
                frame,
                behind((...cell) => markAt(...cell) !== "~"),
              ),
              soil,
              12,
            ),
          ),
        );
      else
        put(
          0,
          block(
            ":=".includes(mark) ? track(light) : height > 0 ? lawn(0, 0, [false, false]) : green,
            soil,
            12,
          ),
        );
      if (isBridged) put(TERRACE, block(deck, beam, 4));
      if (height >= TERRACE) put(TERRACE, block(green, overgrownWall, TERRACE * STEP));
      if (height % TERRACE > 0)
        put(
          height,
          block(
            height === 6 ? green : paving(0),
            height === 6 ? overgrownWall : wall,
            (height % TERRACE) * STEP,
          ),
        );
      if (mark === "~" || height >= TERRACE) solids.set(col, row, 1);
    }),
  );

  const image = await imageFile("terraces/blocks.png", sheet.toPicture());
  const blocks = new Tileset({
    name: "blocks",
    image,
    tileWidth: 32,
    tileHeight: 16 + DEPTH,
    offsetY: DEPTH,
  });
  for (const [first, tiles] of sheet.animations)
    blocks.setAnimation(first - 1, { tiles: tiles.map((tile) => tile - 1), fps: 4 });
  map.addTileset(blocks);
  await addProps(map);
  await saveMap(map, inExamples("terraces/terraces.tmj"), { force: true });
}

async function addProps(map: TileMap): Promise<void> {
  const pictures = PROPS.map(([, art]) =>
    (Array.isArray(art) ? art : art.frames).map((frame) => {
      const [left, top] = [(32 - frame.width) / 2, 48 - frame.height];
      const shadow = Array.isArray(art) ? undefined : art.shadow;
      return new Pixels(32, 48).draw(shadow ?? new Pixels(), left, top).draw(frame, left, top);
    }),
  );
  const image = await imageFile("terraces/props.png", sheetOf(pictures.flat(), 8));
  // A prop's base is a few pixels up from the foot of its picture.
  const tileset = new Tileset({ name: "props", image, tileWidth: 32, tileHeight: 48, offsetY: 4 });
  map.addTileset(tileset);
  const layers = new Map(
    [0, 4, 6].map((height) => [
      height,
      map.addLayer(new ObjectLayer(`Props at ${height * STEP}`, { elevation: height * STEP })),
    ]),
  );

  PROPS.forEach(([className, , places], index) => {
    const id = pictures.slice(0, index).flat().length;
    const tiles = pictures[index]!.map((_, frame) => id + frame);
    tileset.tile(id).className = className;
    if (tiles.length > 1) tileset.setAnimation(id, { tiles, fps: 5 });
    for (const place of textRows(places)) {
      const [col = 0, row = 0, height = heightAt(col, row)] = place.split(",").map(Number);
      layers.get(height)!.addObject({
        gid: map.gid(id, tileset),
        x: (col + 0.5) * CELL,
        y: (row + 0.5) * CELL,
        width: 32,
        height: 48,
      });
    }
  });
}
