import type { Merged } from "../../collision/blocks.ts";
import type { Convex, ConvexSide } from "../../collision/convex.ts";
import type { Piece } from "../../collision/piece.ts";
import { coverOf, type Edge, exposedEdges } from "../outline.ts";

/** A point of the map's own ground, with its height. */
export type Corner = readonly [x: number, y: number, z: number];

/** A flat convex face. With x right, y down and z up, its corners run clockwise as seen from outside. */
export type Facet = readonly Corner[];

/** An upright face. */
export interface Wall extends Edge {
  readonly z: number;
  readonly topZ: number;
}

/** The parts of some prisms' sides that no solid lies against. */
export function wallsOf(
  prisms: readonly Merged[],
  solids: readonly Piece[],
  wanted?: (side: ConvexSide) => boolean,
): Wall[] {
  const heights = [
    ...new Set([...prisms.map(({ material }) => material), ...solids].flatMap(({ z, topZ }) => [z, topZ])),
  ].toSorted((a, b) => a - b);
  return heights.slice(1).flatMap((topZ, index) => {
    const z = heights[index]!;
    const spans = (each: { z: number; topZ: number }): boolean => each.z <= z && each.topZ >= topZ;
    const shapes = prisms.filter(({ material }) => spans(material)).map(({ shape }) => shape);
    return shapes.length === 0
      ? []
      : exposedEdges(shapes, solids.filter(spans).map(coverOf), wanted).map((edge) => ({ ...edge, z, topZ }));
  });
}

/** A wall as a face. */
export function wallFacet({ from, to, z, topZ }: Wall): Facet {
  return [
    [from.x, from.y, z],
    [to.x, to.y, z],
    [to.x, to.y, topZ],
    [from.x, from.y, topZ],
  ];
}

/** A shape as a face that looks up or down. */
export function levelFacet({ points }: Convex, z: number, up: boolean): Facet {
  return (up ? points : points.toReversed()).map(({ x, y }) => [x, y, z]);
}

/** A face with each corner a little farther from its middle. */
export function spread(facet: Facet, distance: number): Facet {
  const [x = 0, y = 0, z = 0] = [0, 1, 2].map(
    (axis) => facet.reduce((sum, corner) => sum + corner[axis]!, 0) / facet.length,
  );
  return facet.map(([atX, atY, atZ]) => {
    const share = distance / Math.hypot(atX - x, atY - y, atZ - z);
    return [atX + (atX - x) * share, atY + (atY - y) * share, atZ + (atZ - z) * share];
  });
}
