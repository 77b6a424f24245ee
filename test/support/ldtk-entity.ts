import { entities, entity, project } from "../fixtures/ldtk/build.ts";
import { noise } from "./canvas.ts";
import { load } from "./files.ts";

export const MODES = [
  "Stretch",
  "FitInside",
  "Cover",
  "Repeat",
  "NineSlice",
  "FullSizeCropped",
  "FullSizeUncropped",
];

export const SHEET = noise(64, 64);
export const PICTURE = { x: 5, y: 3, w: 12, h: 16 };
/** Top, right, bottom, left. */
export const BORDERS = [2, 3, 4, 5];
/** Where the entity's pivot is. */
export const AT = [32, 40];

/** A project of 96x96 pixels, with `count` entities in one place. */
export function projectWith({ mode, width, height, pivot = [0, 0], count = 1 }) {
  const thing = entity("Thing", {
    px: AT,
    __pivot: pivot,
    width,
    height,
    __tile: { tilesetUid: 1, ...PICTURE },
  });
  return project([entities("Things", Array(count).fill(thing), { __cWid: 6, __cHei: 6 })], {
    defs: { entities: [{ uid: 1, tileRenderMode: mode, nineSliceBorders: BORDERS }] },
    first: { pxWid: 96, pxHei: 96 },
  });
}

export async function mapWith(thing) {
  return (await load({ "a.ldtk": projectWith(thing) }, { images: { "tiles.png": SHEET } })).map;
}
