// Puts a saved stamp into a map.

import { type Cell, type Layer, MapObject, ObjectLayer, TileLayer, type TileMap } from "tilewright";
import { drawStamp, Stamp } from "tilewright/edit";
import { LayerSpace } from "../stage/layer-space.ts";
import { around, type CellSet, holds } from "../state/cell-set.ts";
import { type FlipOrTurn, moved, movedPoint } from "../state/float.ts";
import { lineageOf, refusalOf } from "../state/layers.ts";
import { homeOf } from "../state/object-clip.ts";
import { objectsOf, referencesIn, setReferences } from "../state/references.ts";
import { blankLayer, isStaggered, scratchLayer, shifted } from "../state/scratch.ts";
import type { Session } from "../state/session.ts";
import { counted, layerName, listed } from "../state/words.ts";
import { paintWithin } from "../tools/ink.ts";
import { tidy } from "../tools/snap.ts";
import { turnObjects } from "../tools/turn-objects.ts";
import { centreOf, kindOf } from "./capture.ts";
import { pathIn, restoreProperties } from "./saved-properties.ts";
import {
  type CellsPart,
  type SavedObject,
  type SavedStamp,
  STAMP_VERSION,
  type StampPart,
} from "./saved-stamp.ts";
import { gidsFor } from "./tile-names.ts";

/** A layer that a part of a stamp can go on. */
export type Target = TileLayer | ObjectLayer;

/**
 * A saved stamp, in the terms of one map as it is now.
 *
 * Tiles are found by their tileset's file or picture and their place in it, whatever the map's first ids. References to
 * objects are treated as in a paste. An instance of a template stays one if the map already uses that template, and
 * otherwise holds the template's values itself. A stamp of several layers can be flipped on an orthogonal map, and
 * turned if the cells are square. A stamp of one layer's tiles becomes the brush for the other tools too.
 */
export class Placer {
  readonly stamp: SavedStamp;
  /** Its columns and rows, once it has been turned. */
  readonly size: { readonly width: number; readonly height: number };
  readonly #moves: readonly FlipOrTurn[];
  readonly #session: Session;
  readonly #root: string;
  readonly #gidOf: (tile: number) => number;
  /** Has the grid that the stamp was made on. */
  readonly #sheet: TileLayer;

  private constructor(
    session: Session,
    stamp: SavedStamp,
    gidOf: (tile: number) => number,
    moves: readonly FlipOrTurn[],
  ) {
    const { width, height } = stamp.region;
    const isOnItsSide = moves.filter((move) => typeof move === "number").length % 2 === 1;
    this.size = isOnItsSide ? { width: height, height: width } : { width, height };
    this.#moves = moves;
    this.stamp = stamp;
    this.#session = session;
    this.#root = session.document.files.workspace.root;
    this.#gidOf = gidOf;
    this.#sheet = blankLayer(stamp.grid);
  }

  /** Readies a stamp for a map, or gives words that say why it can't be used there. `moves` are for orthogonal maps. */
  static for(session: Session, stamp: SavedStamp, moves: readonly FlipOrTurn[] = []): Placer | string {
    const [{ map }, { grid, name }] = [session, stamp];
    if (stamp.version !== STAMP_VERSION)
      return `“${name}” was saved by a newer Tilewright. Update to use it.`;
    if (grid.orientation !== map.orientation)
      return `“${name}” is for ${grid.orientation} maps, and this one is ${map.orientation}.`;
    if (isStaggered(map) && grid.staggerAxis !== map.staggerAxis)
      return `“${name}” is for maps whose ${grid.staggerAxis === "x" ? "columns" : "rows"} are staggered.`;
    const gidOf = gidsFor(stamp, map, session.document.files.workspace.root);
    return typeof gidOf === "string" ? gidOf : new Placer(session, stamp, gidOf, moves);
  }

  /** The tiles of a part, with this map's gids. */
  tilesOf({ cells, kind }: CellsPart): Stamp {
    this.#sheet.write(this.stamp.region, kind === "marks" ? cells : cells.map(this.#gidOf));
    return this.#moves.reduce(moved, Stamp.copy(this.#sheet, this.stamp.region));
  }

  /** The same to keep as the brush, which must know its tilesets. */
  brushOf(part: CellsPart): Stamp {
    const { map } = this.#session;
    const { region, grid } = this.stamp;
    const sheet = scratchLayer(map);
    drawStamp(sheet, region, this.tilesOf(part));
    return Stamp.copy(
      sheet,
      around(region, Number(isStaggered(map) && grid.staggerIndex !== map.staggerIndex)),
    );
  }

  /** The layer of the map that each part goes on, where there is one. */
  targets(): (Target | undefined)[] {
    const layers = this.#session.map
      .allLayers()
      .filter((each) => each.type === "tile" || each.type === "object");
    const taken = new Set<Target | undefined>();
    const take = (layer: Target | undefined): Target | undefined => (taken.add(layer), layer);
    const free = (part: StampPart): Target[] =>
      layers.filter((each) => kindOf(each) === part.kind && !taken.has(each));
    const named = this.stamp.parts.map((part) => {
      const alike = layers.filter((each) => kindOf(each) === part.kind && each.name === part.name);
      return take([alike[part.namesakes], ...alike].find((each) => each && !taken.has(each)));
    });
    return this.stamp.parts.map((part, index) => {
      if (named[index] || part.kind !== "marks") return named[index];
      const { elevation } = this.newLayer(part);
      return take(free(part).findLast((each) => each.elevation === elevation));
    });
  }

  /** A layer like the one that a part came from. */
  newLayer(part: StampPart): Target {
    const { name, kind, look, properties } = part;
    const layer =
      kind === "objects"
        ? new ObjectLayer(name, look)
        : new TileLayer(name, { ...look, marks: kind === "marks" });
    setReferences(restoreProperties(layer.properties, properties, this.#root), []);
    return layer;
  }

  /** Why it can't go down now, if it can't. Marks are often kept hidden, so there only a lock counts. */
  refusal(): string | undefined {
    const reason = this.targets()
      .map((layer) => layer && refusalOf(layer, kindOf(layer) === "marks"))
      .find(Boolean);
    return reason && `“${this.stamp.name}” can't go down. ${reason}`;
  }

  /** Puts it into the map with its top left at a cell, and gives what the user should know of that. */
  place(at: Cell): string[] {
    const { map, selection } = this.#session;
    const added: Target[] = [];
    const found = this.targets();
    const layers: Target[] = [];
    for (const [index, part] of this.stamp.parts.entries()) {
      // A new layer goes next to the stamp's others, so that a roof stays over its walls.
      const [behind, inFront] = [layers.at(-1), found.slice(index).find(Boolean)];
      const layer = found[index] ?? addBeside(map, this.newLayer(part), behind, inFront);
      if (!found[index]) added.push(layer);
      layers.push(layer);
    }
    const { objects, leftOut } = this.draw(layers, at, selection.peek());
    const [detached, cleared] = [this.#attachTemplates(objects), this.#mendReferences(objects)];
    return [
      added.length > 0 && `Added the layer${added.length > 1 ? "s" : ""} ${listed(added.map(layerName))}.`,
      leftOut > 0 &&
        `Left out ${counted(leftOut, "object")} beyond the ${selection.peek() ? "selection" : "map's edge"}.`,
      cleared > 0 && `Cleared ${counted(cleared, "reference")} to objects that are not in this map.`,
      detached.length > 0 &&
        `Nothing in this map uses ${listed(detached)}, so the objects hold its values themselves.`,
    ].filter((sentence) => sentence !== false);
  }

  /** Draws each part on a layer, which may be one that is only for show. Gives the objects that it has made. */
  draw(
    layers: readonly Target[],
    at: Cell,
    selection?: CellSet,
  ): { objects: Map<SavedObject, MapObject>; leftOut: number } {
    const objects = new Map<SavedObject, MapObject>();
    let leftOut = 0;
    for (const [index, part] of this.stamp.parts.entries()) {
      const layer = layers[index]!;
      const map = layer.map!;
      const allows = ({ col, row }: Cell): boolean =>
        holds(map.bounds, col, row) && selection?.has(col, row) !== false;
      if (part.kind !== "objects" && layer.type === "tile") {
        paintWithin(layer, selection, this.tilesOf(part), (on, paint, options) =>
          drawStamp(on, at, paint as Stamp, options),
        );
        for (const { data, ...from } of part.data) {
          const cell = this.#cellFor(from, at);
          if (allows(cell)) layer.setData(cell.col, cell.row, structuredClone(data));
        }
      } else if (part.kind === "objects" && layer.type === "object") {
        for (const saved of part.objects) {
          if (allows(this.#cellFor(saved.cell, at))) objects.set(saved, this.#addObject(layer, saved, at));
          else leftOut++;
        }
        this.#turn(
          layer,
          part.objects.flatMap((saved) => objects.get(saved) ?? []),
          at,
        );
      }
    }
    return { objects, leftOut };
  }

  /** Where one of the stamp's cells goes when its top left is at another. */
  #cellFor(cell: Cell, at: Cell): Cell {
    const [{ map }, { region, grid }] = [this.#session, this.stamp];
    if (this.#moves.length > 0) {
      // From the stamp's centre.
      const own = {
        x: cell.col - region.col - (region.width - 1) / 2,
        y: cell.row - region.row - (region.height - 1) / 2,
      };
      const { x, y } = this.#moves.reduce(movedPoint, own);
      return { col: at.col + x + (this.size.width - 1) / 2, row: at.row + y + (this.size.height - 1) / 2 };
    }
    // With the other rows shifted, the same shape lies one row or column on.
    const step = Number(isStaggered(map) && grid.staggerIndex !== map.staggerIndex);
    const on = ({ col, row }: Cell): Cell =>
      map.staggerAxis === "x" ? { col: col + step, row } : { col, row: row + step };
    return shifted(map, on(cell), on(region), at);
  }

  #addObject(layer: ObjectLayer, { fields, tile, properties }: SavedObject, at: Cell): MapObject {
    const [{ map }, from] = [this.#session, this.#sheet.map!];
    const [{ region }, { size }, origin] = [this.stamp, this, centreOf(map, at)];
    // It is turned afterwards, about the centre that it has then.
    origin.x += ((size.width - region.width) * map.cellWidth) / 2;
    origin.y += ((size.height - region.height) * map.cellHeight) / 2;
    const x = tidy(origin.x + (fields.x * map.cellWidth) / from.cellWidth);
    const y = tidy(origin.y + (fields.y * map.cellHeight) / from.cellHeight);
    const object = layer.addObject(new MapObject({ ...fields, x, y, gid: this.#gidOf(tile) }));
    restoreProperties(object.properties, properties, this.#root);
    return object;
  }

  #turn(layer: ObjectLayer, objects: readonly MapObject[], at: Cell): void {
    const [space, { cellWidth, cellHeight }] = [new LayerSpace(this.#session, layer), this.#session.map];
    const pivot = space.toScreen({
      x: (at.col + this.size.width / 2) * cellWidth,
      y: (at.row + this.size.height / 2) * cellHeight,
    });
    for (const move of this.#moves) turnObjects(space, objects, move, pivot);
  }

  /** Makes objects instances of their templates again, and gives the files of those that the map has not loaded. */
  #attachTemplates(objects: ReadonlyMap<SavedObject, MapObject>): string[] {
    const known = new Map(
      objectsOf(this.#session.map).map(({ template }) => [pathIn(this.#root, template?.location), template]),
    );
    const missing = new Set<string>();
    for (const [{ template, properties }, object] of objects) {
      if (!template) continue;
      if (known.has(template.file)) Object.assign(object, { template: known.get(template.file) });
      else {
        missing.add(template.file.replace(/^\.\//, ""));
        restoreProperties(object.properties, [...template.properties, ...properties], this.#root);
      }
    }
    return [...missing];
  }

  /** References among the objects lead to the new ones, and others hold only at home. Gives how many were cleared. */
  #mendReferences(objects: ReadonlyMap<SavedObject, MapObject>): number {
    const session = this.#session;
    const newIds = new Map(
      homeOf(session) === this.stamp.home ? objectsOf(session.map).map(({ id }) => [id, id]) : [],
    );
    for (const part of this.stamp.parts)
      for (const saved of part.kind === "objects" ? part.objects : [])
        newIds.set(saved.id, objects.get(saved)?.id ?? 0);
    let cleared = 0;
    for (const { properties } of objects.values()) {
      const old = referencesIn(properties);
      setReferences(
        properties,
        old.map((id) => newIds.get(id) ?? 0),
      );
      cleared += old.filter((id) => id !== 0 && !newIds.get(id)).length;
    }
    return cleared;
  }
}

function addBeside<T extends Layer>(
  map: TileMap,
  layer: T,
  behind: Layer | undefined,
  inFront: Layer | undefined,
): T {
  // At the top level, since a group would change how it looks.
  const indexOf = (other: Layer): number => map.layers.indexOf(lineageOf(other).at(-1)!);
  return map.addLayer(layer, behind ? indexOf(behind) + 1 : inFront && indexOf(inFront));
}
