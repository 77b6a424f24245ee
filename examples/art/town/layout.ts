import { fence } from "./fence.ts";
import { SMOKE } from "./fittings.ts";
import { farmhouse, gabledHouse, hut, inn, stoneHouse } from "./houses.ts";
import { bridge, fountain, stall } from "./landmarks.ts";
import { RAMPS } from "../kit/palette.ts";
import { textRows } from "../kit/pixels.ts";
import { CABBAGE, cropRow, flowers, LILIES, PUMPKIN, REEDS } from "./plants.ts";
import type { Prop } from "../kit/prop.ts";
import { BARREL, CHEST, CRATE, LAMP_POST, ROCK, SIGNPOST } from "./props.ts";
import type { Placement, Blueprint } from "./scene.ts";
import { bush, firTree, greatTree, roundTree } from "./trees.ts";

/** The terrain at each corner of a cell: `.` grass, `,` undergrowth, `:` dirt, `#` cobbles, `~` water. */
const TERRAIN = textRows(`
  ,,,,,,,,,,,,,,,,,,,,,,.~~~.,,,,,,
  ,,,,,,,,,,,,,,,,,,,,,,.~~~.,,,,,,
  ,,,,,,,,,,,,,,,,,,,,,,.~~~.,,,,,,
  ,,,,,,,,,,,,,,,,,,,,,.~~~~.,,,,,,
  ,,,,,...,,,...........~~~......,,
  ,,,,.................~~~~......,,
  ,,,,.................~~~.......,,
  ,,,..................~~~~.......,
  ,,....::...:######:...~~~.......,
  ......::..:#######:...~~~..::....
  :::..::::::########:::~~~:::::.::
  :::::::::::########:::~~~::::::::
  ..:::.....:#########..~~~.:...::.
  ,...........#######:..~~~.:......
  ,,...........:##:....~~~~.:.....,
  ,,............::...~~~~~~.:.....,
  ,,............::..~~~~~~..::::..,
  ,,..::...::...::.~~~~~~~...:::.,,
  ,,,.:::::::::::..~~~~~~~~.....,,,
  ,,,,........:::...~~~~~~~~..,,,,,
  ,,,,,,,,,,,..::......~~~~~.,,,,,,
  ,,,,,,,,,,,,.::.,,,,..~~~~.,,,,,,`);

/** Everything that stands in the town. */
const PLACEMENTS: readonly Placement[] = [
  place(inn(), "11,2"),
  place(stoneHouse(), "4,4"),
  place(gabledHouse(), "26,4"),
  place(farmhouse(), "2,13"),
  place(hut(), "27,13"),
  place(SMOKE, "16,1 29,4 3,12"),

  place(bridge(5), "21,9"),
  place(fountain(), "13,9"),
  place(stall(RAMPS.red), "17,10"),
  place(LAMP_POST, "10,8 19,8 16,13"),
  place(SIGNPOST, "8,9"),
  place(BARREL, "18,7 10,7 31,15"),
  place(CRATE, "20,12 19,7"),
  place(CHEST, "26,3"),

  place(fence("###### #....# #....# ##..##"), "7,13"),
  place(cropRow(CABBAGE, 4), "8,14"),
  place(cropRow(PUMPKIN, 4), "8,15"),

  // The northern woods.
  place(firTree(), "0,-1 2,-1 8,-1 10,-1 16,-1 18,-1 20,-1 26,-1 30,-1"),
  place(firTree(), "-1,0 1,0 9,0 31,0 30,1 0,1 -1,3 31,3"),
  place(roundTree(RAMPS.oak), "4,-1 6,-1 12,-1 14,-1 28,-1 11,0 3,0 7,0 -1,6 31,6"),
  place(roundTree(RAMPS.maple), "5,1 27,0"),
  place(greatTree(RAMPS.oak), "1,3"),
  place(greatTree(RAMPS.blossom), "18,2"),
  place(roundTree(RAMPS.blossom), "9,3"),

  // The southern woods.
  place(firTree(), "-1,13 0,15 -1,17 1,18 0,19 2,19 6,19 9,19 31,16 30,18 29,19 31,19"),
  place(roundTree(RAMPS.oak), "4,19 3,20 5,20 8,20 10,20 15,19 16,20 18,20 27,19 28,20"),

  place(bush(), "3,7 9,7 25,8 1,12 17,13 11,19 4,3"),
  place(bush(RAMPS.blossom), "4,8 8,8 29,9 15,16 30,16"),
  place(ROCK, "15,18 25,6 26,18"),
  place(REEDS, "17,16 23,16 20,14 18,18 21,5"),
  place(LILIES, "19,16 20,17 22,18"),
  place(flowers(RAMPS.plaster), "2,8 9,12 16,15 20,8 28,18 7,3"),
  place(flowers(RAMPS.blossom), "3,8 8,12 19,13 30,9 2,17 27,12"),
  place(flowers(RAMPS.straw), "1,8 28,12 5,12 29,3"),
].flat();

/** The town. */
export const TOWN: Blueprint = { width: 32, height: 21, terrain: TERRAIN, placements: PLACEMENTS };

/** Places a prop at each `column,row` of a list. */
export function place(prop: Prop, cells: string): Placement[] {
  return textRows(cells).map((cell) => {
    const [column = 0, row = 0] = cell.split(",").map(Number);
    return { prop, column, row };
  });
}
