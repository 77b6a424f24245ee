import type { Properties } from "./properties.ts";

/** One terrain of a Wang set. */
export interface WangColor {
  readonly name: string;
  readonly className: string;
  /** The CSS colour that marks it in an editor. */
  readonly color: string | undefined;
  /** The local id of the tile that stands for it, or -1. */
  readonly tile: number;
  /** Its relative chance of being picked. */
  readonly probability: number;
  readonly properties: Properties;
}

/** A set of terrains, and which of them each tile shows at its corners and edges. */
export interface WangSet {
  readonly name: string;
  readonly className: string;
  readonly type: "corner" | "edge" | "mixed";
  /** The local id of the tile that stands for the set, or -1. */
  readonly tile: number;
  readonly colors: readonly WangColor[];
  /** By local id, eight marks clockwise from the top edge: 0 for none, 1 for the first colour. */
  readonly tiles: ReadonlyMap<number, readonly number[]>;
  readonly properties: Properties;
}
