import { loadImage } from "@napi-rs/canvas";
import { Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { renderPng } from "tilewright/node";
import { expect, test } from "vitest";
import { noise } from "../../test/support/canvas.ts";
import { drawOnce, Picture } from "../../test/support/picture.ts";

test("a picture of several strips is whole: tall tiles and sprites cross their edges", async () => {
  const tileset = new Tileset({ image: noise(60, 90), tileWidth: 60, tileHeight: 90 });
  const map = new TileMap({ width: 80, height: 21, tileWidth: 50, tileHeight: 30, tilesets: [tileset] });
  map.addLayer(new TileLayer("Ground")).fill(1);
  const sprite = new Sprite({ image: noise(40, 500, 2), x: 100, y: 600 });
  const picture = new Picture(await loadImage(await renderPng(map, { sprites: new Set([sprite]).values() })));
  expect([picture.width, picture.height]).toEqual([4000, 630]);
  expect(picture.differences(drawOnce("skia", map, undefined, { sprites: [sprite] }))).toBe(0);
});
