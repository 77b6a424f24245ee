import type { Merged } from "../../collision/blocks.ts";
import type { Convex, ConvexSide } from "../../collision/convex.ts";
import type { Piece } from "../../collision/piece.ts";
import { coversOf, type Edge, exposedEdges } from "../outline.ts";

/** A point of the map's own ground, with its height. */
export interface Corner {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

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
  const levels = new Set<number>();
  for (const { material } of prisms) levels.add(material.z).add(material.topZ);
  for (const { z, topZ } of solids) levels.add(z).add(topZ);
  const heights = [...levels].toSorted((a, b) => a - b);
  const walls: Wall[] = [];
  heights.slice(1).forEach((topZ, index) => {
    const z = heights[index]!;
    const spans = (each: { z: number; topZ: number }): boolean => each.z <= z && each.topZ >= topZ;
    const shapes = prisms.filter(({ material }) => spans(material)).map(({ shape }) => shape);
    if (shapes.length === 0) return;
    for (const { from, to, line } of exposedEdges(shapes, coversOf(solids.filter(spans)), wanted))
      walls.push({ from, to, line, z, topZ });
  });
  return walls;
}

/** A wall as a face. */
export function wallFacet({ from, to, z, topZ }: Wall): Facet {
  return [
    { x: from.x, y: from.y, z },
    { x: to.x, y: to.y, z },
    { x: to.x, y: to.y, z: topZ },
    { x: from.x, y: from.y, z: topZ },
  ];
}

/** A shape as a face that looks up or down. */
export function levelFacet({ points }: Convex, z: number, up: boolean): Facet {
  return (up ? points : points.toReversed()).map(({ x, y }) => ({ x, y, z }));
}

/** A face with each corner a little farther from its middle. */
export function spread(facet: Facet, distance: number): Facet {
  const sum = { x: 0, y: 0, z: 0 };
  for (const { x, y, z } of facet) {
    sum.x += x;
    sum.y += y;
    sum.z += z;
  }
  return facet.map(({ x, y, z }) => {
    const dx = x - sum.x / facet.length;
    const dy = y - sum.y / facet.length;
    const dz = z - sum.z / facet.length;
    const share = distance / Math.sqrt(dx * dx + dy * dy + dz * dz);
    return { x: x + dx * share, y: y + dy * share, z: z + dz * share };
  });
}
