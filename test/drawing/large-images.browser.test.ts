import { Camera, encodeMap, ImageLayer, loadMap, Sprite, TileMap, Tileset } from "tilewright";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { aseprite, cel, layer } from "../support/aseprite.ts";
import { BLUE, blocks, CLEAR, GREEN, MAGENTA, RED, WHITE, YELLOW } from "../support/canvas.ts";
import { load, tmx } from "../support/files.ts";
import { BACK_ENDS, cameraAt, drawOnce } from "../support/picture.ts";

/** Just over what iOS allows a canvas, which is 4096 squared. */
const SIDE = 4112;

/** White, with a red tile in the last corner, a `hole` left of that, and green from the hole to the left edge. */
async function largeImage(hole) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  const fill = (color, ...box) => {
    context.clearRect(...box);
    Object.assign(context, { fillStyle: color }).fillRect(...box);
  };
  fill(WHITE, 0, 0, SIDE, SIDE);
  fill(GREEN, 0, SIDE - 16, SIDE, 16);
  fill(hole, SIDE - 32, SIDE - 16, 16, 16);
  fill(RED, SIDE - 16, SIDE - 16, 16, 16);
  return { width: SIDE, height: SIDE, pixels: await createImageBitmap(context.canvas) };
}

const plain = await largeImage(CLEAR);
const keyed = { ...(await largeImage(MAGENTA)), transparentColor: MAGENTA };
afterAll(() => [plain, keyed].forEach(({ pixels }) => pixels.close()));

const refused = [];
beforeEach(() => {
  for (const { prototype } of [OffscreenCanvas, HTMLCanvasElement]) {
    // oxlint-disable-next-line typescript/unbound-method
    const { getContext } = prototype;
    vi.spyOn(prototype, "getContext").mockImplementation(function (...args) {
      if (this.width * this.height <= 16_777_216) return getContext.apply(this, args);
      refused.push(`${this.width}x${this.height}`);
      return null;
    });
  }
});
afterEach(() => {
  vi.restoreAllMocks();
  if (refused.length > 0) throw new Error(`Too large a canvas was asked for: ${refused.splice(0).join()}`);
});

function backdrop(image, options) {
  const map = new TileMap({ width: SIDE / 16, height: SIDE / 16, tileWidth: 16, tileHeight: 16 });
  map.addLayer(new ImageLayer("Sky", { image, ...options }));
  return map;
}

const CORNER = cameraAt(SIDE - 48, SIDE - 32, 64, 48);
/** The body of the image, the green, the hole, the red tile, and what is diagonally beyond that. */
const spots = (picture) =>
  [
    [8, 8],
    [8, 24],
    [24, 24],
    [40, 24],
    [56, 40],
  ].map((spot) => picture.at(...spot));

describe.each(BACK_ENDS)("where no canvas may be over 16,777,216 pixels, %s draws", (backEnd) => {
  test("the tiles of a colour-keyed sheet, near and far", () => {
    const last = (SIDE / 16) ** 2;
    const tilesets = [new Tileset({ image: keyed, tileWidth: 16 })];
    const near = drawOnce(backEnd, TileMap.fromRows([[last - 2, last - 1, last]], { tilesets }));
    expect([8, 24, 40].map((x) => near.at(x, 8))).toEqual([GREEN, CLEAR, RED]);
    const rows = Array.from({ length: 64 }, () => [...Array(32).fill(last - 1), ...Array(32).fill(last)]);
    const camera = new Camera({ width: 64, height: 64, x: 512, y: 512, zoom: 1 / 16 });
    const far = drawOnce(backEnd, TileMap.fromRows(rows, { tilesets }), camera);
    expect([far.at(16, 32), far.at(48, 32)]).toEqual([CLEAR, RED]);
  });

  test.for([
    ["keyed", keyed, {}, [WHITE, GREEN, CLEAR, RED, CLEAR]],
    ["tinted", plain, { tint: YELLOW }, [YELLOW, GREEN, CLEAR, RED, CLEAR]],
    [
      "keyed, tinted and repeated",
      keyed,
      { tint: YELLOW, repeatX: true, repeatY: true },
      [YELLOW, GREEN, CLEAR, RED, YELLOW],
    ],
  ])("an image layer that is %s", ([, image, options, colors]) => {
    expect(spots(drawOnce(backEnd, backdrop(image, options), CORNER))).toEqual(colors);
  });

  test("a tile as large as that, sorted with a sprite", () => {
    const tilesets = [new Tileset({ image: keyed, tileWidth: SIDE })];
    const map = TileMap.fromRows([[1]], {
      tilesets,
      orientation: "isometric",
      tileWidth: SIDE,
      tileHeight: SIDE,
    });
    map.layers[0].ysort = true;
    const camera = new Camera({ width: SIDE / 4, height: SIDE / 4, zoom: 1 / 4 });
    camera.centerOn(map);
    const sprites = [new Sprite({ image: blocks([[BLUE]], 64), x: SIDE / 2, y: SIDE / 2 })];
    const picture = drawOnce(backEnd, map, camera, { sprites });
    expect([10, 6, 2].map((inset) => picture.at(SIDE / 4 - inset, SIDE / 4 - 2))).toEqual([
      GREEN,
      CLEAR,
      RED,
    ]);
  });
});

test.for([false, true])("on Canvas2D with smoothing %s, its parts meet with no seam", (smoothing) => {
  for (const rotation of [0, 0.3]) {
    const camera = new Camera({ width: 200, height: 700, x: 2000.3, y: 2000.4, zoom: 0.83, rotation });
    const picture = drawOnce("canvas", backdrop(keyed, { opacity: 0.6 }), camera, { smoothing });
    const whole = drawOnce("canvas", backdrop(plain, { opacity: 0.6 }), camera, { smoothing });
    expect([rotation, whole.rgba(9, 9)[3], picture.differences(whole, { levels: 2 })]).toEqual([
      rotation,
      0x99,
      0,
    ]);
  }
});

test("on Canvas2D, a turned view whose box is too large is the same as smaller views of it", () => {
  const tilesets = [new Tileset({ image: blocks([[RED, GREEN, BLUE]], 64), tileWidth: 64 })];
  const rows = Array.from({ length: 80 }, (_, row) =>
    Array.from({ length: 80 }, (__, col) => 1 + ((col + row) % 3)),
  );
  const map = TileMap.fromRows(rows, { tilesets });
  const [wide, small] = [6000, 600].map((width) =>
    drawOnce("canvas", map, new Camera({ width, height: 100, x: 2560, y: 2560, rotation: 0.8 }), {
      smoothing: true,
    }),
  );
  expect(small.differences(wide, { left: 2700, levels: 32 })).toBe(0);
  expect([wide.rgba(9, 50)[3], wide.rgba(5990, 50)[3]]).toEqual([255, 255]);
});

describe("where no canvas may be over 16,777,216 pixels", () => {
  const imageIn = async (files) => {
    const source = Object.keys(files)[0];
    const { map, warnings } = await load({
      "map.tmx": tmx(`<imagelayer><image source="${source}"/></imagelayer>`),
      ...files,
    });
    expect(warnings).toEqual([]);
    return map;
  };
  /** The last column of an image. */
  const edgeOf = (map) => drawOnce("canvas", map, cameraAt(SIDE - 1, 0, 1, SIDE + 1));

  test("an Aseprite file loads", async () => {
    const column = Array.from({ length: 60 }, (_, row) => [row < 59 ? RED : BLUE]);
    const file = aseprite(SIDE, SIDE, [[layer(), cel(0, column, { x: SIDE - 1, y: SIDE - 60 })]]);
    const edge = edgeOf(await imageIn({ "large.aseprite": file }));
    expect([edge.box(), edge.colors(), edge.at(0, SIDE - 1)]).toEqual([
      { x: 0, y: SIDE - 60, width: 1, height: 60 },
      [CLEAR, BLUE, RED],
      BLUE,
    ]);
  });

  test("a map loads as an image", async () => {
    const corner = `<imagelayer offsetx="${SIDE - 64}" offsety="${SIDE - 64}"><image source="tiles.png"/></imagelayer>`;
    const inner = tmx(corner, {
      width: 1,
      height: 1,
      tilewidth: SIDE,
      tileheight: SIDE,
      backgroundcolor: GREEN,
    });
    const edge = edgeOf(await imageIn({ "large.tmx": inner }));
    const column = Array.from({ length: SIDE }, (_, y) => edge.at(0, y));
    expect(column).toEqual([...Array(SIDE - 64).fill(GREEN), ...Array(64).fill(WHITE)]);
  });

  test("an image that was made in the page is saved with its map", async () => {
    const map = await loadMap(await encodeMap(backdrop(plain), { format: "twmap" }));
    expect(spots(drawOnce("canvas", map, CORNER))).toEqual([WHITE, GREEN, CLEAR, RED, CLEAR]);
  });
});
