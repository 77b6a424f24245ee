import type * as Phaser from "phaser";
import type { Rect } from "../core/geometry.ts";
import { ID_MASK } from "../core/gid.ts";
import { MAX_CANVAS_PIXELS } from "../core/limits.ts";
import type { MapObject } from "../core/map-object.ts";
import { ObjectLayer } from "../core/object-layer.ts";
import { TileMap } from "../core/tile-map.ts";
import { transformedBox } from "../grid/affine.ts";
import { BORDERS, MODE, piecesOf } from "../grid/fitted-pieces.ts";
import { sizeOf } from "../grid/object-shape.ts";
import { placeTileObject } from "../grid/placement.ts";
import { boxAround, cornersOf, emptyRect } from "../grid/rect.ts";
import { Camera } from "../render/camera.ts";
import { createCanvasRenderer } from "../render/canvas/renderer.ts";

const MAX_SIDE = Math.sqrt(MAX_CANVAS_PIXELS);

/**
 * Makes a texture of a tile object that is laid out as LDtk does. Its frame 0 measures as the object's box, so a sprite
 * and its body do too, even where the picture reaches beyond.
 */
export function paintFitted(textures: Phaser.Textures.TextureManager, key: string, source: MapObject): void {
  const { map, object, box } = alone(source);
  const pieces = piecesOf(map, object, (tile) => placeTileObject(map, tile, object)) ?? [];
  const covered = boxAround([box, ...pieces.map((piece) => piece.box)].flatMap(cornersOf));
  // A picture that is shrunk to fit keeps its detail, for a camera that zooms in.
  const largest = Math.max(0, ...pieces.slice(0, 9).map(({ poses }) => Math.abs(poses[0].transform.a)));
  const detail = largest > 0 ? Math.max(1, Math.ceil(1 / largest - 1e-6)) : 1;
  const zoom = Math.min(detail, MAX_SIDE / Math.max(covered.width, covered.height));
  const [width, height] = [Math.ceil(covered.width * zoom), Math.ceil(covered.height * zoom)];

  const texture = textures.createCanvas(key, width, height)!;
  const renderer = createCanvasRenderer(texture.context);
  const [x, y] = [covered.x + width / zoom / 2, covered.y + height / zoom / 2];
  renderer.draw(map, new Camera({ width, height, x, y, zoom }));
  renderer.destroy();
  const [left, top] = [(covered.x - box.x) * zoom, (covered.y - box.y) * zoom];
  texture
    .add(0, 0, 0, 0, width, height)!
    .setTrim(box.width * zoom, box.height * zoom, left, top, width, height);
  texture.refresh();
}

/** A copy of an object, upright and opaque, in a map of its own. */
function alone(source: MapObject): { map: TileMap; object: MapObject; box: Rect } {
  const { tileset, id } = source.layer!.map!.resolve(source.gid)!;
  const size = sizeOf(source.layer!.map!, source);
  const map = new TileMap({ width: 1, height: 1, tilesets: [tileset] });
  const gid = source.gid - (source.gid & ID_MASK) + map.gid(id, tileset);
  const object = map.addLayer(new ObjectLayer("Sprite")).addObject({ gid, ...size });
  for (const name of [MODE, BORDERS, "ldtk:pivotX", "ldtk:pivotY"]) {
    const value = source.properties.get(name);
    if (value !== undefined) object.properties.set(name, value);
  }
  const placed = placeTileObject(map, { tileset, size, picture: size }, object);
  return { map, object, box: transformedBox(placed, size.width, size.height, emptyRect()) };
}
