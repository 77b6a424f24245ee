// Makes a stamp of what is selected.

import {
  type Cell,
  cellToGround,
  type MapObject,
  type ObjectLayer,
  type Point,
  type Region,
  type TileLayer,
  type TileMap,
} from "tilewright";
import { LayerSpace, regionBetween } from "../stage/layer-space.ts";
import { type CellSet, checkSpread } from "../state/cell-set.ts";
import { homeOf } from "../state/object-clip.ts";
import { gridOf } from "../state/scratch.ts";
import type { Session } from "../state/session.ts";
import { ObjectFrame } from "../tools/object-frame.ts";
import { pathIn, saveProperties } from "./saved-properties.ts";
import {
  type PartLayer,
  type SavedObject,
  type SavedStamp,
  STAMP_VERSION,
  type StampPart,
} from "./saved-stamp.ts";
import { TileNamer } from "./tile-names.ts";

/** What one layer has within the selection. */
export interface Candidate {
  readonly layer: TileLayer | ObjectLayer;
  /** How many tiles, marks or objects. */
  readonly count: number;
  /** Each with the cell that it stands in. */
  readonly objects: ReadonlyMap<MapObject, Cell>;
}

/**
 * The selected objects; or else what each layer has in the selected cells, back to front.
 * An object counts if its centre, or a tile object's foot, is in the selection.
 */
export function candidatesOf(session: Session): Candidate[] {
  const [cells, chosen] = [cellsOf(session), new Set(session.objects.peek())];
  return session.map.allLayers().flatMap((layer): Candidate | [] => {
    const objects = new Map<MapObject, Cell>();
    let count = 0;
    if (layer.type === "tile") {
      if (cells) layer.forEach((_gid, col, row) => (count += Number(cells.has(col, row))));
    } else if (layer.type === "object") {
      const space = new LayerSpace(session, layer);
      for (const object of layer.objects) {
        const cell = cells || chosen.has(object) ? cellOf(space, object) : undefined;
        if (cell && (!cells || (cells.has(cell.col, cell.row) && !dwarfs(object, cells.bounds, session.map))))
          objects.set(object, cell);
      }
      count = objects.size;
    } else return [];
    return count > 0 ? { layer, count, objects } : [];
  });
}

/** A stamp of some candidates. It throws if they are too large, or hold a tile of no tileset. */
export function capture(session: Session, name: string, candidates: readonly Candidate[]): SavedStamp {
  const { map } = session;
  const { root } = session.document.files.workspace;
  const cells = cellsOf(session);
  const region = checkSpread(
    cells?.bounds ?? regionRound(candidates.flatMap(({ objects }) => [...objects.values()])),
  );
  const origin = centreOf(map, region);
  const namer = new TileNamer(map, root);

  const saveObject = ([object, cell]: [MapObject, Cell]): SavedObject => {
    const {
      id,
      name: own,
      className,
      shape,
      width,
      height,
      rotation,
      opacity,
      visible,
      points,
      text,
      template,
    } = object;
    const [x, y] = [object.x - origin.x, object.y - origin.y];
    return {
      id,
      fields: { name: own, className, shape, x, y, width, height, rotation, opacity, visible, points, text },
      tile: namer.numberOf(object.gid),
      cell,
      properties: saveProperties(object.properties.own(), root),
      template: template && {
        file: pathIn(root, template.location)!,
        properties: saveProperties(template.object.properties.own(), root),
      },
    };
  };
  const parts = candidates.map(({ layer, objects }): StampPart => {
    const about = aboutLayer(session, layer, root);
    if (layer.type === "object")
      return { ...about, kind: "objects", objects: Array.from(objects, saveObject) };
    const tiles = new Uint32Array(region.width * region.height);
    cells!.forEach((col, row) => {
      const gid = layer.get(col, row);
      tiles[(row - region.row) * region.width + col - region.col] = layer.marks ? gid : namer.numberOf(gid);
    });
    const data = structuredClone(layer.allData().filter(({ col, row }) => cells!.has(col, row)));
    return { ...about, kind: layer.marks ? "marks" : "tiles", cells: tiles, data };
  });
  const { tilesets, tiles } = namer;
  // Unlike randomUUID, this also works on a site that is served without HTTPS.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return {
    version: STAMP_VERSION,
    id,
    name,
    home: homeOf(session),
    grid: gridOf(map),
    region,
    tilesets,
    tiles,
    parts,
  };
}

/** The centre of a cell, as objects measure it. */
export function centreOf(map: TileMap, { col, row }: Cell): Point {
  const { x, y } = cellToGround(map, col, row);
  return { x: (x - map.x) / map.scale, y: (y - map.y) / map.scale };
}

/** The kind of part that belongs on a layer. */
export function kindOf(layer: TileLayer | ObjectLayer): StampPart["kind"] {
  return layer.type === "object" ? "objects" : layer.marks ? "marks" : "tiles";
}

function cellsOf({ objects, selection, map }: Session): CellSet | undefined {
  return objects.peek().length > 0 ? undefined : selection.peek()?.within(map.bounds);
}

/** An upright tile stands at its foot, and anything else at its centre. */
function cellOf(space: LayerSpace, object: MapObject): Cell {
  const frame = new ObjectFrame(space, object);
  const { height } = frame.box;
  const foot = 1 - Math.min(0.5, space.map.tileHeight / 4 / height);
  return space.cellAt(frame.at(0.5, object.gid && object.rotation === 0 ? foot : 0.5));
}

/** Whether an object is an area far larger than a region, such as a room's music, whose centre merely lies there. */
function dwarfs({ gid, width, height }: MapObject, region: Region, map: TileMap): boolean {
  return (
    !gid &&
    (width > 2 * (region.width + 1) * map.cellWidth || height > 2 * (region.height + 1) * map.cellHeight)
  );
}

function regionRound(cells: readonly Cell[]): Region {
  const corner = (pick: (a: number, b: number) => number): Cell =>
    cells.reduce((a, b) => ({ col: pick(a.col, b.col), row: pick(a.row, b.row) }));
  return regionBetween(corner(Math.min), corner(Math.max));
}

function aboutLayer(session: Session, layer: TileLayer | ObjectLayer, root: string): PartLayer {
  const { name, opacity } = layer;
  const { offset } = new LayerSpace(session, layer);
  const alike = session.map
    .allLayers()
    .filter((each) => each.name === name && each.type === layer.type && kindOf(each) === kindOf(layer));
  return {
    name,
    namesakes: alike.indexOf(layer),
    look: { offsetX: offset.x, offsetY: offset.y, opacity },
    properties: saveProperties(layer.properties.own(), root),
  };
}
