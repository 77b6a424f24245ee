import { roll } from "../kit/noise.ts";
import { RAMPS, SHADOW, tone, type Ramp } from "../kit/palette.ts";
import { animate, Pixels, sprite, TILE } from "../kit/pixels.ts";
import { ovalShadow, prop, type Prop } from "../kit/prop.ts";

const { oak, plaster, red, stone, straw, water, wood } = RAMPS;

/** A round fountain with a running jet. */
export function fountain(): Prop {
  const art = animate((frame) => basin().draw(jet(frame), 16, 0));
  return prop(art, "^^^ +++ +++", ovalShadow(26, 37, 22, 11));
}

/** A market stall under a striped awning. */
export function stall(stripes: Ramp): Prop {
  const art = new Pixels(48, 48);
  art.rect(5, 20, 38, 12, (x, y) => tone(wood, y < 28 || x % 4 === 3 ? 0 : 1));
  for (const x of [4, 42]) art.rect(x, 20, 1, 25, wood[4]).rect(x + 1, 20, 1, 25, wood[2]);
  art.rect(4, 32, 40, 6, wood[4]).rect(4, 38, 40, 1, wood[5]);
  art.rect(4, 39, 40, 6, (x, y) => tone(wood, y === 39 || x % 4 === 3 ? 1 : 3));
  [red, oak, straw].forEach((fruit, index) => {
    const tray = new Pixels(12, 8).rect(0, 2, 12, 6, wood[1]);
    const piece = sprite(".43 453 332", fruit);
    for (const x of [1, 4, 7]) tray.draw(piece, x + 1, 0).draw(piece, x, 3);
    art.draw(tray, 5 + index * 13, 30);
  });
  art.rect(2, 9, 44, 17, (x, y) => {
    const across = (x + 2) % 4;
    if (y === 25 && (across === 0 || across === 3)) return undefined;
    if (Math.min(x - 2, 45 - x) < (20 - y) / 5) return undefined;
    const level = y > 21 ? 2 : y === 21 || y < 11 ? 4 : 3;
    return (x + 2) & 4 ? tone(stripes, level) : tone(plaster, level + 1);
  });
  const shadow = new Pixels(48, 48).rect(6, 32, 42, 16, SHADOW);
  return prop(art.outline(wood[0]), "^^^ ^^^ +++", shadow);
}

/** A plank bridge, `length` tiles long, walked along its middle row. */
export function bridge(length: number): Prop {
  const width = length * TILE;
  const deck = new Pixels(width, 48).rect(3, 11, width - 6, 25, (x, y) => {
    if (y > 32) return tone(wood, y === 33 ? 2 : 1);
    if (x % 4 === 3) return wood[2];
    if (x % 4 === 1 && (y === 17 || y === 30)) return wood[2];
    return tone(wood, 3 + roll(2, (x >> 2) & 3, 7) + (x % 4 === 0 ? 1 : 0));
  });
  deck.shade(0, 11, width, 4).outline(wood[0]);
  const art = new Pixels(width, 48).rect(6, 37, width - 6, 5, SHADOW).draw(deck, 0, 0);
  const post = sprite(".000. 05540 04430 03220 04320 04320 04320 04320 04320 03210 03210 .000.");
  for (const top of [3, 28]) {
    art.rect(7, top + 3, width - 14, 4, (_, y) => [wood[0], wood[5], wood[3], wood[0]][y - top - 3]);
    for (let x = 6; x < width; x += TILE) art.draw(post, x, top);
  }
  return prop(art, ["+", "=", "+"].map((mark) => mark.repeat(length)).join(" "));
}

function basin(): Pixels {
  const art = new Pixels(48, 48);
  art.ellipse(24, 34, 21, 12, (x) => tone(stone, (x % 6 === 0 ? 2.4 : 3.6) - x / 24));
  art.ellipse(24, 29, 21, 12, (x, y) => tone(stone, x + y < 58 ? 5 : 4));
  art.ellipse(24, 29, 17.5, 9, stone[2]).ellipse(24, 30.5, 16.5, 7.5, water[1]);
  art.ellipse(24.5, 31.5, 15, 6.3, water[2]).ellipse(24, 31.5, 11, 5, water[3]);
  return art.outline(stone[0]);
}

/** The fountain's middle column, which holds all that moves. */
function jet(frame: number): Pixels {
  const art = new Pixels(16, 48);
  art.ellipse(8, 32, 5 + frame, 2.5 + frame / 2, tone(water, frame < 2 ? 5 : 4));
  art.ellipse(8, 32, 4 + frame, 1.6 + frame / 2, water[3]);
  art.draw(sprite(`${".1321. ".repeat(2)} ${".1431. ".repeat(7)} 154321 .1111.`, stone), 5, 22);
  art.ellipse(8, 20, 7, 4, stone[1]).ellipse(8, 18, 7, 3.5, stone[5]).ellipse(8, 18, 5.5, 2.3, water[3]);
  const flow = (y: number): string => tone(water, (y - frame + 4) % 4 < 2 ? 5 : 4);
  art.rect(7, 8, 2, 11, (_, y) => flow(40 - y));
  for (const side of [-1, 1]) {
    for (let step = 0; step < 25; step++) {
      const x = Math.floor(8 + side * Math.min(7.4, 1.9 * Math.sqrt(step + 0.5)));
      if ((step - frame + 4) % 4 !== 0) art.set(x, 6 + step, flow(step));
    }
  }
  return art;
}
