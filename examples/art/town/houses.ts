import {
  ATTIC_WINDOW,
  CHIMNEY,
  CROSS_BRACE,
  door,
  INN_SIGN,
  LIT_WINDOW,
  shutteredWindow,
  WINDOW_BOX,
} from "./fittings.ts";
import { RAMPS, SHADOW, type Ramp } from "../kit/palette.ts";
import { Pixels, TILE } from "../kit/pixels.ts";
import { prop, type Prop } from "../kit/prop.ts";
import { paintGable, pantiles, pitchedRoof, shingles, thatch, type Roofing } from "./roofs.ts";
import { masonry, paintBeam, paintFacade, timberFrame, weatherboard } from "./walls.ts";

const { blue, plum, red, straw, teal, wood } = RAMPS;

/** The inn: two storeys, timber over stone, under red tiles. */
export function inn(): Prop {
  const art = new Pixels(112, 96);
  const roofing = { ramp: red, covering: pantiles };
  paintFacade(art, 48, timberFrame);
  art.rect(4, 72, 104, 19, masonry);
  paintBeam(art, 3, 70, 106);
  for (const x of [6, 97]) art.draw(CROSS_BRACE, x, 52);
  paintRoof(art, 8, 52, 6, roofing);
  art.rect(33, 48, 46, 10, timberFrame);
  paintGable(art, { centerX: 56, halfWidth: 27, apex: 30, ridge: 20, eaves: 4 }, roofing, timberFrame);
  paintBeam(art, 32, 51, 48);
  art.draw(ATTIC_WINDOW, 52, 39);
  for (const x of [20, 36, 52, 68, 84]) art.draw(LIT_WINDOW, x, 58);
  for (const x of [20, 84]) art.draw(LIT_WINDOW, x, 80).draw(WINDOW_BOX, x - 1, 87);
  art.draw(LIT_WINDOW, 36, 80).draw(WINDOW_BOX, 35, 87).draw(INN_SIGN, 65, 73);
  paintChimney(art, 5, 0);
  paintDoor(art, 3, wood);
  return house(art, "^^^^^^^ ^^^^^^^ ^^^^^^^ ####### ####### ###o###");
}

/** A stone house with blue slates and a dormer. */
export function stoneHouse(): Prop {
  const art = new Pixels(80, 64);
  const roofing = { ramp: blue, covering: shingles };
  paintFacade(art, 32, masonry);
  paintRoof(art, 2, 38, 4, roofing);
  paintGable(art, { centerX: 40, halfWidth: 13, apex: 18, ridge: 10, eaves: 4 }, roofing, timberFrame);
  art
    .rect(30, 28, 20, 4, timberFrame)
    .rect(30, 32, 20, 1, blue[0])
    .shade(50, 29, 3, 5)
    .draw(ATTIC_WINDOW, 36, 23);
  for (const x of [12, 54]) paintWindow(art, x, 45, red);
  paintDoor(art, 2, red);
  return house(art, "^^^^^ ^^^^^ ##### ##o##");
}

/** A timber-framed farmhouse under thatch. */
export function farmhouse(): Prop {
  const art = new Pixels(80, 64);
  paintFacade(art, 32, timberFrame);
  paintRoof(art, 4, 39, 12, { ramp: straw, covering: thatch });
  for (const x of [17, 49]) paintWindow(art, x, 47, teal);
  paintChimney(art, 1, 0);
  paintDoor(art, 2, wood);
  return house(art, "^^^^^ ^^^^^ ##### ##o##");
}

/** A tall house with its gable to the street. */
export function gabledHouse(): Prop {
  const art = new Pixels(64, 80);
  paintFacade(art, 52, timberFrame);
  const gable = { centerX: 32, halfWidth: 31, apex: 32, ridge: 30, eaves: 30 };
  paintGable(art, gable, { ramp: plum, covering: shingles }, timberFrame);
  paintBeam(art, 4, 56, 56);
  art.draw(LIT_WINDOW, 21, 46).draw(LIT_WINDOW, 35, 46);
  paintWindow(art, 39, 62, plum);
  paintChimney(art, 3, 1);
  paintDoor(art, 1, teal);
  return house(art, "^^^^ ^^^^ ^^^^ #### #o##");
}

/** A fisher's hut of weatherboard. */
export function hut(): Prop {
  const art = new Pixels(64, 48);
  paintFacade(art, 20, weatherboard);
  paintRoof(art, 0, 27, 7, { ramp: teal, covering: shingles });
  paintWindow(art, 39, 32, teal);
  paintDoor(art, 1, blue);
  return house(art, "^^^^ #### #o##");
}

function paintRoof(art: Pixels, top: number, bottom: number, hip: number, roofing: Roofing): void {
  art.shade(0, bottom, art.width, 4).shade(0, bottom, art.width, 2);
  art.draw(pitchedRoof(art.width, bottom - top, hip, roofing), 0, top);
}

function paintChimney(art: Pixels, column: number, row: number): void {
  const [x, y] = [column * TILE + 3, row * TILE];
  art.shade(x + 3, y + 8, 10, 7).draw(CHIMNEY, x, y);
}

function paintWindow(art: Pixels, x: number, y: number, shutters: Ramp): void {
  art.draw(shutteredWindow(shutters), x, y).draw(WINDOW_BOX, x + 2, y + 7);
}

function paintDoor(art: Pixels, column: number, paint: Ramp): void {
  const leaf = door(paint);
  art.draw(leaf, column * TILE, art.height - leaf.height);
}

function house(art: Pixels, footprint: string): Prop {
  const [right, ground] = [art.width - 3, art.height];
  const shadow = new Pixels(art.width + TILE, art.height + TILE).fill((x, y) => {
    const isBeside = x >= right && x < right + 11 && y - (x - right) > ground - 42 && y < ground + 4;
    const isBelow = y >= ground && y < ground + 4 && x - (y - ground) > 3 && x < right;
    return isBeside || isBelow ? SHADOW : undefined;
  });
  return prop(art, footprint, shadow);
}
