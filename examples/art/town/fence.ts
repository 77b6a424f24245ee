import { RAMPS, SHADOW } from "../kit/palette.ts";
import { Pixels, sprite, textRows, TILE } from "../kit/pixels.ts";
import { prop, type Prop } from "../kit/prop.ts";

const { wood } = RAMPS;

const POST = sprite(".000. 05540 04430 03220 04320 04320 04320 04320 03210 .000.");
const RAILS_ACROSS = new Pixels(TILE, 8).fill((_, y) => [wood[5], wood[3], wood[1]][y % 4]);
const RAIL_DOWN = sprite("431 ".repeat(10));

/** A fence that joins up the `#` cells of a text grid. */
export function fence(footprint: string): Prop {
  const rows = textRows(footprint);
  const art = new Pixels((rows[0]?.length ?? 0) * TILE, rows.length * TILE);
  rows.forEach((marks, row) => {
    marks.split("").forEach((mark, column) => {
      if (mark !== "#") return;
      const [x, y] = [column * TILE, row * TILE];
      art.ellipse(x + 10, y + 14, 4, 2, SHADOW);
      if (marks[column + 1] === "#")
        art.rect(x + 8, y + 14, TILE, 2, SHADOW).draw(RAILS_ACROSS, x + 8, y + 6);
      if (rows[row + 1]?.[column] === "#") art.draw(RAIL_DOWN, x + 7, y + 12);
      art.draw(POST, x + 6, y + 4);
    });
  });
  return prop(art, footprint.replaceAll(".", "o").replaceAll("#", "+"));
}
