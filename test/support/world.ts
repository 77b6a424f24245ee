import { Camera, TileLayer, TileMap } from "tilewright";
import { Ledger } from "../../src/edit/world/ledger.ts";
import { makeDrawable } from "../../src/render/world/world-traversal.ts";
import { WorldMember } from "../../src/world/member.ts";
import { gridLike } from "../../src/world/placing.ts";
import { Stock } from "../../src/world/stock.ts";
import { World } from "../../src/world/world.ts";

/** A world of maps that are made in code. Each part is `{ x, y, make }`, placed in the picture as a world's file would. */
export async function worldOf(parts, { margin = 0, loaded = true } = {}) {
  const stock = new Stock(async () => []);
  const edits = new Ledger(stock.shares, () => {});
  const members = parts.map(
    ({ make, ...entry }, index) =>
      new WorldMember(
        { name: `map ${index}`, location: "", width: 0, height: 0, depth: 0, ...entry },
        async () => make(),
        stock,
        edits,
      ),
  );
  const maps = await Promise.all(members.map((member) => member.measure()));
  const world = new World({
    name: "",
    format: "tiled",
    members,
    stock,
    edits,
    grid: gridLike(maps[0]),
    margin,
    warn: () => {},
  });
  if (loaded) await world.loadAll();
  return makeDrawable(world);
}

/** Cuts the tile layers of a finite map at some columns and rows, into parts that lie on the same ground as the whole. */
export function cut(whole, cols, rows) {
  const spans = (cuts, end) => [0, ...cuts].map((from, index) => [from, (cuts[index] ?? end) - from]);
  const camera = new Camera({ width: 0, height: 0 });
  const { orientation, tileWidth, tileHeight, staggerAxis, staggerIndex, hexSideLength, skewX, skewY } =
    whole;
  const layout = {
    orientation,
    tileWidth,
    tileHeight,
    staggerAxis,
    staggerIndex,
    hexSideLength,
    skewX,
    skewY,
  };
  return spans(rows, whole.height).flatMap(([row, height]) =>
    spans(cols, whole.width).map(([col, width]) => {
      const make = () => {
        const map = new TileMap({
          ...layout,
          width,
          height,
          tilesets: whole.tilesets.map(({ tileset }) => tileset),
        });
        for (const layer of whole.layers) {
          const { name, elevation, ysort, offsetX, offsetY, opacity } = layer;
          const region = { col: 0, row: 0, width, height };
          map
            .addLayer(new TileLayer(name, { elevation, ysort, offsetX, offsetY, opacity }))
            .write(region, layer.read({ ...region, col, row }));
        }
        return map;
      };
      const part = make();
      const [from, to] = [camera.cellToScreen(part, 0, 0), camera.cellToScreen(whole, col, row)];
      const corner = orientation === "isometric" ? (height * tileWidth) / 2 : 0;
      return { x: Math.round(to.x - from.x - corner), y: Math.round(to.y - from.y), make };
    }),
  );
}

/** An LDtk project of two worlds. Each level is 32 pixels square, with the first tile of tiles.png in its corner. */
export function ldtkWorlds() {
  const level = (identifier, worldX, worldY, worldDepth = 0) => ({
    identifier,
    iid: `iid of ${identifier}`,
    pxWid: 32,
    pxHei: 32,
    worldX,
    worldY,
    worldDepth,
    __bgColor: "#123456",
    layerInstances: [
      {
        __identifier: "Ground",
        __type: "Tiles",
        __cWid: 2,
        __cHei: 2,
        __gridSize: 16,
        __tilesetDefUid: 1,
        layerDefUid: 2,
        gridTiles: [{ px: [0, 0], src: [0, 0], f: 0, t: 0 }],
      },
    ],
  });
  return {
    jsonVersion: "1.5.3",
    defs: {
      layers: [{ uid: 2, identifier: "Ground", type: "Tiles", gridSize: 16 }],
      tilesets: [
        { uid: 1, identifier: "Tiles", relPath: "tiles.png", pxWid: 16, pxHei: 16, tileGridSize: 16 },
      ],
    },
    levels: [],
    worlds: [
      { identifier: "Over", levels: [level("West", 0, 0), level("East", 32, 0), level("Attic", 16, 16, 1)] },
      { identifier: "Under", levels: [level("Cave", 0, 64)] },
    ],
  };
}
