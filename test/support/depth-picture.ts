// A plain depth buffer for isometric maps of 2:1 diamonds, which shares no code with the renderer. Along a line of sight,
// what is nearer lies farther down the ground, so a pixel's depth is the y at which the ground under its surface shows.

import { Picture } from "./picture.ts";

const pictures = new WeakMap();

/** Calls back with each pixel of a tile or an image that is not clear, and its colour as one word. */
function eachPixel({ image, x, y, width, height }, visit) {
  if (!pictures.has(image)) pictures.set(image, new Picture(image.pixels ?? image));
  const picture = pictures.get(image);
  const words = new Uint32Array(picture.data.buffer);
  for (let down = 0; down < height; down++)
    for (let across = 0; across < width; across++) {
      const word = words[(y + down) * picture.width + x + across];
      if (word >>> 24 > 0) visit(across, down, word);
    }
}

const project = ({ x, y, z = 0 }) => ({ x: x - y, y: (x + y) / 2 - z });

/** What each pixel of a map shows, and how near that is. The tiles of a `ysort` layer are blocks as high as a cell is long. */
export class DepthPicture {
  #tiles = new Map();

  constructor(map, layers) {
    const cell = map.tileHeight;
    for (const layer of layers)
      for (let row = 0; row < map.height; row++)
        for (let col = 0; col < map.width; col++) {
          const found = map.resolve(layer.get(col, row));
          if (!found) continue;
          const source = found.tileset.sourceOf(found.id);
          const middle = project({ x: (col + 0.5) * cell, y: (row + 0.5) * cell });
          const top = middle.y + cell / 2 + found.tileset.offsetY - source.height - layer.elevation;
          const height = layer.elevation + (layer.ysort ? cell : 0);
          eachPixel(source, (across, down, color) => {
            const frontEdge = middle.y + (cell - Math.abs(across + 0.5 - cell)) / 2;
            const depth = Math.min(top + down + 0.5 + height, frontEdge);
            const key = keyOf(middle.x - cell + across, top + down);
            const surfaces = this.#tiles.get(key) ?? [];
            surfaces.unshift({ owner: middle, depth, color });
            this.#tiles.set(key, surfaces);
          });
        }
    for (const surfaces of this.#tiles.values()) surfaces.sort((a, b) => b.depth - a.depth);
  }

  /**
   * The surfaces at each pixel of some actors, the nearest first. An actor, `{ x, y, z, source, feet }`, is an upright card
   * that faces the eye, and what is under its feet lies on its floor. A pixel that is too close to call has no colour.
   */
  #surfacesOf(actors) {
    const pixels = new Map();
    for (const owner of actors.toSorted((a, b) => a.x + a.y - b.x - b.y || a.z - b.z)) {
      const { source, feet = source.height, z } = owner;
      const foot = project(owner);
      eachPixel(source, (across, down, color) => {
        const y = foot.y - feet + down;
        const key = keyOf(foot.x - source.width / 2 + across, y);
        const tiles = this.#tiles.get(key) ?? [];
        const surfaces = pixels.get(key) ?? tiles;
        const depth = Math.max(foot.y + z, y + z + 2);
        const isClear = color >>> 24 === 255 && !(depth < tiles[0]?.depth + 1);
        const own = { owner, depth, color: isClear ? color : undefined };
        const nearer = tiles.findLast((tile) => tile.depth >= depth + 1);
        pixels.set(key, surfaces.toSpliced(surfaces.indexOf(nearer) + 1, 0, own));
      });
    }
    return pixels;
  }

  /** How many pixels are wrong in a picture that has a ground point in its middle. */
  faultsIn(picture, { x, y }, actors) {
    const { width, height } = picture;
    const middle = project({ x, y });
    const pixels = this.#surfacesOf(actors);
    return new Uint32Array(picture.data.buffer).filter((shown, at) => {
      const key = keyOf(middle.x - width / 2 + (at % width), middle.y - height / 2 + Math.floor(at / width));
      const { color } = (pixels.get(key) ?? this.#tiles.get(key))?.[0] ?? { color: 0 };
      return color !== undefined && color !== shown;
    }).length;
  }

  /** Whether some things cover one another in a ring, which no order of drawing can follow. */
  hasRing(actors) {
    const covered = new Map();
    for (const surfaces of new Map([...this.#tiles, ...this.#surfacesOf(actors)]).values())
      for (const [at, { owner, depth }] of surfaces.entries()) {
        if (!covered.has(owner)) covered.set(owner, new Set());
        for (const under of surfaces.slice(at + 1))
          if (under.depth <= depth - 1 || (owner.source && under.owner.source))
            covered.get(owner).add(under.owner);
      }
    for (let left = Infinity; covered.size < left;) {
      left = covered.size;
      for (const [owner, under] of covered)
        if (![...under].some((each) => covered.has(each))) covered.delete(owner);
    }
    return covered.size > 0;
  }
}

function keyOf(x, y) {
  return y * 4096 + x;
}
