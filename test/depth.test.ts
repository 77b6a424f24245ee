// The order of figures is the same on every back end, so it is checked on Skia alone.

import * as fc from "fast-check";
import { Camera, loadMap, Sprite, TileLayer, TileMap, Tileset } from "tilewright";
import { expect, test } from "vitest";
import { blocks, BLUE, makeCanvas, MAGENTA, RED, WHITE, YELLOW } from "./support/canvas.ts";
import { DepthPicture } from "./support/depth-picture.ts";
import { AT_FULL_LENGTH, runs } from "./support/length.ts";
import { openStage } from "./support/picture.ts";

const CELL = 16;
const STEP = 8;
/** Half the side of an actor's box on the ground. A card of 16 pixels is its diagonal. */
const HALF = 4;

const card = (color, width, height) => ({
  image: blocks([[color]], width, height),
  x: 0,
  y: 0,
  width,
  height,
});

function spriteOf({ x, y, z, source: { image, ...rect }, feet = rect.height }) {
  return new Sprite({ image, rect, x, y, z, anchorY: feet / rect.height });
}

/** The heights at which an actor can stand at a point. `solidsAt` gives a cell's spans, each `[bottom, top]`. */
function footings(solidsAt, x, y, height) {
  const under = (at) => [at - HALF, at + HALF - 1].map((edge) => Math.floor(edge / CELL));
  const spans = under(x).flatMap((col) => under(y).flatMap((row) => solidsAt(col, row)));
  const tops = new Set(spans.map(([, top]) => top));
  return [...tops].filter((z) => spans.every(([bottom, top]) => top <= z || bottom >= z + height));
}

test("in Terraces, an actor at any open place shows just where a depth buffer says", async () => {
  const map = await loadMap("examples/terraces/terraces.tmj");
  const floors = map.layers.filter((layer) => layer.type === "tile" && layer.name !== "Collision");
  const depths = new DepthPicture(map, floors);
  const isPlank = (col, row) => col > 5 && col < 12 && (row === 3 || row === 4);
  const solidsAt = (col, row) =>
    floors
      .filter((layer) => layer.get(col, row) !== 0)
      .map(({ elevation }) => [elevation > 0 && isPlank(col, row) ? elevation - 4 : -Infinity, elevation]);
  const props = map.layers.flatMap((layer) =>
    (layer.objects ?? []).map(({ x, y, gid }) => {
      const { tileset, id } = map.resolve(gid);
      return { x, y, z: layer.elevation, source: tileset.sourceOf(id), feet: 44 };
    }),
  );
  const [stage, source] = [openStage("skia"), card(MAGENTA, 16, 21)];
  const layers = floors.map(({ name }) => name);
  const wrong = [];
  let seen = 0;
  // The longer stride is no factor of the cell, so that it meets every part of one.
  const stride = AT_FULL_LENGTH ? 4 : 10;
  for (let y = HALF; y <= map.height * CELL - HALF; y += stride)
    for (let x = HALF; x <= map.width * CELL - HALF; x += stride)
      for (const z of footings(solidsAt, x, y, source.height)) {
        const near = props.filter((prop) => Math.abs(prop.x - prop.y - x + y) < 40);
        const actors = [...near, { x, y, z, source }];
        const camera = new Camera({ width: 48, height: 56, x: x - z - 10, y: y - z - 10 });
        const picture = stage.draw(map, camera, { layers, sprites: actors.map(spriteOf) });
        const faults = depths.faultsIn(picture, camera, actors);
        if (faults > 0) wrong.push({ x, y, z, faults });
        seen++;
      }
  expect(wrong).toEqual([]);
  expect(seen).toBeGreaterThan(600);
});

/** How far the sides of each tile hang. All have a box of one size, so only their pixels tell a plank from a wall. */
const HANGS = [0, 4, 8, 16, 24, 32];

function blockSheet() {
  const image = makeCanvas(32 * HANGS.length, 48);
  const context = image.getContext("2d");
  HANGS.forEach((hang, index) => {
    for (let x = 0; x < 32; x++) {
      const half = Math.floor((16.5 - Math.abs(x - 15.5)) / 2);
      context.fillStyle = `rgb(${x < 16 ? 120 : 80} ${20 * index} 40)`;
      context.fillRect(32 * index + x, 8, 1, half + hang);
      context.fillStyle = `rgb(40 ${120 + 20 * index} ${4 * x})`;
      context.fillRect(32 * index + x, 8 - half, 1, 2 * half);
    }
  });
  return image;
}

const SIDE = 6;
const image = blockSheet();
const tileOf = (hang) => 1 + HANGS.indexOf(hang);
/** A cube that rises from its cell. */
const BLOCK = HANGS.length + tileOf(CELL);

/** Each cell has land of some steps, in tiles of up to `course` steps. It may have a block on that, and decks at 32 and 64. */
function build(cells, course) {
  const tilesets = [32, 16].map((offsetY) => new Tileset({ image, tileWidth: 32, tileHeight: 48, offsetY }));
  const size = { width: SIDE, height: SIDE, tileWidth: 32, tileHeight: CELL };
  const map = new TileMap({ orientation: "isometric", ...size, tilesets });
  const levels = (count, fields) =>
    Array.from({ length: count }, (_, step) =>
      map.addLayer(new TileLayer("Level", { elevation: step * STEP, ...fields })),
    );
  const [floors, standing] = [levels(9), levels(7, { ysort: true })];
  const solids = cells.map(({ steps, block, decks }, at) => {
    const [col, row] = [at % SIDE, Math.floor(at / SIDE)];
    floors[0].set(col, row, tileOf(0));
    for (let from = 0; from < steps; from += course) {
      const to = Math.min(steps, from + course);
      floors[to].set(col, row, tileOf((to - from) * STEP));
    }
    if (block) standing[steps].set(col, row, BLOCK);
    const top = steps * STEP + (block ? CELL : 0);
    const over = decks.filter((z) => z > top);
    for (const z of over) floors[z / STEP].set(col, row, tileOf(4));
    return [[-Infinity, top], ...over.map((z) => [z - 4, z])];
  });
  return { map, solidsAt: (col, row) => solids[row * SIDE + col] };
}

const share = (list, index, count) => list.filter((_, at) => at % count === index);

const lands = fc.array(
  fc.record({
    steps: fc.constantFrom(0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 4, 6),
    block: fc.constantFrom(false, false, false, false, false, true),
    decks: fc.constantFrom([], [], [32], [32], [32, 64], [64]),
  }),
  { minLength: SIDE * SIDE, maxLength: SIDE * SIDE },
);

test("on random terraces and bridges, actors at every open place show just where a depth buffer says", () => {
  const stage = openStage("skia");
  const camera = new Camera({ width: 200, height: 200, x: 4, y: 4 });
  const cards = [card(WHITE, 16, 21), card(YELLOW, 16, 28), card(RED, 8, 12), card(BLUE, 12, 44)];
  const property = fc.property(lands, fc.constantFrom(1, 2, 4), fc.nat(), (cells, course, seed) => {
    const { map, solidsAt } = build(cells, course);
    const depths = new DepthPicture(map, map.layers);
    expect(depths.hasRing([])).toBe(false);
    const places = [];
    for (let y = HALF; y <= SIDE * CELL - HALF; y += 4)
      for (let x = HALF; x <= SIDE * CELL - HALF; x += 4) {
        const source = cards[(seed + x / 4 + y / 2) % cards.length];
        for (const z of footings(solidsAt, x, y, source.height)) places.push({ x, y, z, source });
      }
    const faultsOf = (actors) => {
      const picture = stage.draw(map, camera, { sprites: actors.map(spriteOf) });
      const faults = depths.faultsIn(picture, camera, actors);
      if (faults === 0 || actors.length === 1 || !depths.hasRing(actors)) return faults;
      return faultsOf(share(actors, 0, 2)) + faultsOf(share(actors, 1, 2));
    };
    // They come in crowds, so that each also drags others out of their turn.
    for (let crowd = 0; crowd < 19; crowd++) expect(faultsOf(share(places, crowd, 19))).toBe(0);
  });
  fc.assert(property, { numRuns: runs(25), endOnFailure: true });
});
