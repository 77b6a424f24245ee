import { hash } from "../kit/noise.ts";
import { RAMPS, SHADOW, tone } from "../kit/palette.ts";
import { animate, lettered, Pixels, sprite, TILE } from "../kit/pixels.ts";
import { prop, type Prop, smallProp } from "../kit/prop.ts";
import { LIT_WINDOW } from "./fittings.ts";
import { place } from "./layout.ts";
import { BARREL, CRATE } from "./props.ts";
import type { Blueprint } from "./scene.ts";
import { masonry, paintBeam, timberFrame } from "./walls.ts";

const { blue, maple, plaster, red, stone, straw, wood } = RAMPS;
const [WIDTH, HEIGHT] = [13, 9];
const DOOR = 6;

const MUG = sprite("ffe.. ed3d. d43.d d32d. .11..", straw, lettered("abcdef", plaster));
const BOTTLE = sprite(".1. .3. 341 331 221", RAMPS.teal);
const STOOL = smallProp(sprite(".000000. 05544430 04443320 01222110 .020020. .020010. ..0..0.."));

/** The back wall, and the others with a way out. Props are painted in the order of their feet, so one would hide the hearth. */
function walls(): [back: Prop, rest: Prop] {
  const art = new Pixels(WIDTH * TILE, HEIGHT * TILE);
  const [right, bottom] = [art.width - TILE, art.height - TILE];
  art.rect(TILE, 12, right - TILE, 24, timberFrame).rect(TILE, 36, right - TILE, 12, masonry);
  paintBeam(art, TILE, 35, right - TILE);
  art.shade(TILE, 12, right - TILE, 3).shade(TILE, 46, right - TILE, 2);
  for (const x of [84, 100, 164]) art.draw(LIT_WINDOW, x, 20);
  paintBeam(art, 20, 28, 54);
  for (const x of [24, 30, 36, 58, 66]) art.draw(x < 50 ? BOTTLE : MUG, x, 23);
  art.fill((x, y) => {
    const outside = Math.max(TILE - 1 - x, x - right, 11 - y, y - bottom);
    const fromDoor = Math.max(DOOR * TILE - 1 - x, x - (DOOR + 1) * TILE);
    const depth = y >= bottom ? Math.min(outside, fromDoor) : outside;
    return depth >= 0 ? [wood[1], wood[4], wood[3], wood[3], wood[2], wood[0]][depth] : undefined;
  });
  const [solid, open] = ["#".repeat(WIDTH), `#${"o".repeat(WIDTH - 2)}#`];
  const rows = [
    ...Array.from({ length: HEIGHT - 4 }, () => open),
    `${solid.slice(0, DOOR)}o${solid.slice(DOOR + 1)}`,
  ];
  return [
    prop(art.crop(0, 0, art.width, 3 * TILE), `${solid} ${solid} ${solid}`),
    prop(art.crop(0, 3 * TILE, art.width, art.height - 3 * TILE), rows.join(" ")),
  ];
}

function hearth(): Prop {
  const frames = animate((frame) => {
    const art = new Pixels(32, 32).rect(2, 0, 28, 32, masonry).rect(8, 18, 16, 14, wood[0]);
    paintBeam(art, 1, 11, 30);
    art.rect(9, 19, 14, 12, (x, y) => {
      const heat = y - 19 - Math.abs(x - 15.5) * 0.9 - hash(x >> 1, frame) * 5;
      return heat > 0 ? tone(heat > 5 ? straw : maple, heat > 5 ? 5 : 2 + heat / 2) : undefined;
    });
    return art.rect(10, 30, 12, 2, wood[2]).rect(1, 0, 1, 32, stone[0]).rect(30, 0, 1, 32, stone[0]);
  });
  return prop(frames, "## ##");
}

function counter(): Prop {
  const art = new Pixels(48, 16).rect(0, 1, 47, 14, (x, y) =>
    tone(wood, y < 7 ? 4 + Number(y === 1) : y === 7 ? 1 : 2 + Number((x & 7) > 0 && y > 8)),
  );
  return prop(art.outline(wood[0]).draw(MUG, 8, 1).draw(MUG, 30, 0), "###");
}

function table(): Prop {
  const top = new Pixels()
    .rect(7, 9, 3, 6, wood[1])
    .ellipse(8, 7.5, 7, 4.5, wood[2])
    .ellipse(8, 6, 7, 4.5, (_, y) => tone(wood, y < 4 ? 5 : 4));
  return prop(
    new Pixels().ellipse(9, 13.5, 7, 2.5, SHADOW).draw(top.outline(wood[0]), 0, 0).draw(MUG, 6, 2),
    "#",
  );
}

function bed(): Prop {
  const art = new Pixels(16, 32).rect(1, 1, 14, 29, (_, y) => tone(wood, y < 3 || y === 26 ? 4 : 2));
  art.rect(2, 5, 12, 9, plaster[3]).rect(4, 5, 8, 5, plaster[5]);
  art.rect(2, 13, 12, 13, (x, y) => tone(blue, y < 15 ? 5 : 3 - (((x >> 1) + (y >> 1)) & 1)));
  return prop(art.outline(wood[0]), "# #");
}

function rug(): Prop {
  const art = new Pixels(48, 48).rect(3, 5, 42, 38, (x, y) => {
    const edge = Math.min(x - 3, 44 - x, y - 5, 42 - y);
    const ring = Math.abs(x - 23.5) + Math.abs(y - 23.5);
    return edge === 2 || (edge > 4 && (ring === 13 || ring < 4))
      ? straw[3]
      : tone(red, edge < 2 ? 1 : 2 + Number(ring < 10));
  });
  return prop(art, "___ ___ ___");
}

const [BACK_WALL, OTHER_WALLS] = walls();

/** The inn's one room. */
export const INN: Blueprint = {
  width: WIDTH,
  height: HEIGHT,
  terrain: [],
  placements: [
    place(BACK_WALL, "0,0"),
    place(OTHER_WALLS, "0,3"),
    place(rug(), "5,4"),
    place(hearth(), "8,1"),
    place(counter(), "1,4"),
    place(BARREL, "1,3 1,7"),
    place(CRATE, "2,3"),
    place(table(), "3,6 9,6"),
    place(STOOL, "2,6 4,6 10,6 9,7"),
    place(bed(), "11,3"),
  ].flat(),
};

/** A tile of the inn's floor. */
export function paintInn(column: number, row: number): Pixels {
  const planks = new Pixels().fill((x, y) =>
    tone(wood, (y & 3) === 3 || x === ((y & 12) * 5 + 3) % 16 ? 2 : 3),
  );
  if (row === HEIGHT - 1)
    return column === DOOR ? planks.crop(0, 0, TILE, 10).shade(0, 6, TILE, 4) : new Pixels();
  return row < 3 || column === 0 || column === WIDTH - 1 ? new Pixels() : planks;
}
