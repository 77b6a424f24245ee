import { Camera, cellToGround, generateWorld, TileLayer, TileMap, Tileset } from "tilewright";
import { createCollision } from "tilewright/collision";
import { Fog, Light, Lighting } from "tilewright/light";
import { describe, expect, test } from "vitest";
import { noise } from "../support/canvas.ts";
import { BACK_ENDS, drawOnce } from "../support/picture.ts";

const GRIDS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test.for(GRIDS.flatMap((orientation) => [-8, 10_000_000].map((far) => ({ orientation, far }))))(
    "a generated $orientation world is drawn and lit like one map, at cell $far",
    async ({ orientation, far }) => {
      const tileWidth = orientation === "isometric" ? 32 : 16;
      const tilesets = [new Tileset({ image: noise(tileWidth * 2, 32, 1), tileWidth, tileHeight: 16 })];
      tilesets[0].tile(3).properties.set("solid", true);
      const grid = { orientation, hexSideLength: 8, skewX: 4, tilesets };
      // On other grids, tiles of one layer overlap their neighbours, and those across a border are drawn in turn.
      const gap = orientation === "orthogonal" ? 0 : 1;
      const gidsOf = ({ col, row, width, height }) =>
        Array.from({ length: width * height }, (_, at) => {
          const [x, y] = [col + (at % width), row + Math.floor(at / width)];
          return (x | y) & gap ? 0 : 1 + (((x >> 1) + 3 * (y >> 1)) & 3);
        });
      const world = generateWorld({
        ...grid,
        pieceWidth: 8,
        margin: 96,
        generate: (piece) => ({ Ground: gidsOf(piece) }),
      });
      const whole = new TileMap(grid);
      const region = { col: far - 40, row: far - 40, width: 80, height: 80 };
      whole.addLayer(new TileLayer("Ground")).write(region, gidsOf(region));
      const centre = cellToGround(whole, far, far);
      const camera = new Camera({ width: 160, height: 120, ...centre });
      await world.update(camera);
      const [expected, actual] = [whole, world].map((each) => {
        const collision = createCollision(each);
        const fog = new Fog(collision, { viewers: [centre], radius: 5 });
        const lighting = new Lighting(collision, {
          ambient: "#445",
          lights: [new Light({ ...centre, radius: 4 })],
          fog,
        });
        return [drawOnce(backEnd, each, camera), drawOnce(backEnd, each, camera, { lighting })];
      });
      expect(actual.map((picture, at) => picture.differences(expected[at]))).toEqual([0, 0]);
      expect(actual[0].differences(actual[1])).toBeGreaterThan(1000);
    },
  );
});
