import { Camera, Sprite, TileMap } from "tilewright";
import { expect, test } from "vitest";
import { noise } from "../support/canvas.ts";
import { BACK_ENDS, drawOnce } from "../support/picture.ts";

test.for(BACK_ENDS.filter((backEnd) => backEnd !== "webgl"))(
  "on %s, art that is turned or scaled ends at its edges, as on WebGL2",
  (backEnd) => {
    const map = new TileMap({ width: 1, height: 1, tileWidth: 16, tileHeight: 16 });
    const sprites = [new Sprite({ image: noise(14, 30), x: 0, y: 15 })];
    for (const lens of [{ rotation: 0.3 }, { zoom: 1.37 }, { rotation: 2, zoom: 1.7 }]) {
      const camera = new Camera({ width: 80, height: 80, x: 0, y: 0, ...lens });
      const [picture, expected] = [backEnd, "webgl"].map((each) => drawOnce(each, map, camera, { sprites }));
      expect(expected.colors().length).toBeGreaterThan(200);
      // A pixel whose centre is on the line between two of the art's may show either.
      expect(picture.differences(expected)).toBeLessThan(10);
    }
  },
);
