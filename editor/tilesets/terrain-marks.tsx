// Showing and painting which terrain each tile has at its corners and edges.

import type { JSX } from "preact";
import type { Point, Tileset, WangSet } from "tilewright";
import { drawing } from "../state/app.ts";
import type { TerrainChoice } from "../state/brush.ts";
import type { Session } from "../state/session.ts";
import type { PaletteGrid } from "./palette-grid.ts";

/** The eight spots of a tile, clockwise from its top edge, with where each lies in it. */
export const SPOTS = [
  { name: "Top", x: 0.5, y: 0 },
  { name: "Top right", x: 1, y: 0 },
  { name: "Right", x: 1, y: 0.5 },
  { name: "Bottom right", x: 1, y: 1 },
  { name: "Bottom", x: 0.5, y: 1 },
  { name: "Bottom left", x: 0, y: 1 },
  { name: "Left", x: 0, y: 0.5 },
  { name: "Top left", x: 0, y: 0 },
] as const;

export function usesSpot({ type }: WangSet, spot: number): boolean {
  return type === "mixed" || (type === "corner") === (spot % 2 === 1);
}

/** Replaces a Wang set with a changed copy. */
export function changeSet(tileset: Tileset, index: number, change: Partial<WangSet>): void {
  tileset.wangSets = tileset.wangSets.with(index, { ...tileset.wangSets[index]!, ...change });
}

/** Gives one spot of a tile a terrain, or with 0 none. */
export function setMark({ tileset, set }: TerrainChoice, id: number, spot: number, color: number): void {
  const tiles = new Map(tileset.wangSets[set]!.tiles);
  const old = tiles.get(id) ?? SPOTS.map(() => 0);
  if (old[spot] === color) return;
  const marks = old.with(spot, color);
  if (marks.some(Boolean)) tiles.set(id, marks);
  else tiles.delete(id);
  changeSet(tileset, set, { tiles });
}

/** From a tile's square of marks to its cell of the palette. On an isometric tile that square is its diamond. */
function markSpace({ grid, tileWidth, tileHeight }: Tileset, isometric: boolean): DOMMatrix {
  if (!isometric && grid?.orientation !== "isometric") return new DOMMatrix();
  const height = Math.min(1, (grid?.height ?? tileWidth / 2) / tileHeight);
  return new DOMMatrix([0.5, height / 2, -0.5, height / 2, 0.5, 1 - height]);
}

/** Marks the spots that a drag over the palette passes, as one step. */
export function paintMarks(
  session: Session,
  choice: TerrainChoice,
  grid: PaletteGrid,
  start: Point,
  erasing: boolean,
): (at: Point | undefined) => void {
  const { tileset, set, color } = choice;
  const toSquare = markSpace(tileset, session.map.projection?.lift === 1).inverse();
  const transaction = session.history.begin("Mark terrain");
  const follow = (at: Point | undefined): void => {
    drawing.value = at !== undefined;
    if (!at) return transaction.commit();
    const { x, y } = toSquare.transformPoint({ x: at.x % 1, y: at.y % 1 });
    const distances = SPOTS.map((spot, index) =>
      usesSpot(tileset.wangSets[set]!, index) ? Math.hypot(spot.x - x, spot.y - y) : Infinity,
    );
    if (grid.idAt(at) >= 0)
      setMark(choice, grid.idAt(at), distances.indexOf(Math.min(...distances)), erasing ? 0 : color);
  };
  follow(start);
  return follow;
}

export function TerrainMarks({
  grid,
  set,
  isometric,
}: {
  grid: PaletteGrid;
  set: WangSet;
  isometric: boolean;
}): JSX.Element {
  const size = set.type === "corner" ? 0.5 : 1 / 3;
  const space = markSpace(grid.tileset, isometric).toString();
  return (
    <g opacity="0.6">
      {[...set.tiles].map(([id, marks]) => (
        <g transform={`translate(${grid.placeOf(id).x} ${grid.placeOf(id).y}) ${space}`}>
          {SPOTS.map(
            ({ x, y }, spot) =>
              marks[spot]! > 0 &&
              usesSpot(set, spot) && (
                <rect
                  x={x * (1 - size)}
                  y={y * (1 - size)}
                  width={size}
                  height={size}
                  fill={set.colors[marks[spot]! - 1]?.color ?? "#fff"}
                />
              ),
          )}
        </g>
      ))}
    </g>
  );
}
