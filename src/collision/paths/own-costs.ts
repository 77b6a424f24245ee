import { badArgument, quote } from "../../core/errors.ts";
import type { Properties } from "../../core/properties.ts";
import type { Box } from "../convex.ts";
import { checkAmount } from "../options.ts";
import { BLOCKING, LIQUID } from "../part.ts";
import type { Piece } from "../piece.ts";

/**
 * What one kind of agent pays to enter a cell, in place of the map's costs. A key is the class of a tile or object, the
 * name of a property that is true, `name=value`, `solid`, `liquid`, or `*` for all ground that no other key names.
 * `Infinity` shuts ground, and any other cost opens what is solid. The frontmost thing that is named counts. Keys match
 * floor tiles, and whatever is solid, liquid or has a cost.
 *
 * @example const boat = { water: 1, "*": Infinity };
 */
export type Costs = Readonly<Record<string, number>>;

/** Reads an agent's costs off the pieces of a map. */
export class OwnCosts {
  /** The same for costs that say the same. */
  readonly key: string;
  readonly lowest: number;
  /** Whether some ground is shut. */
  readonly shuts: boolean;
  readonly #costs: ReadonlyMap<string, number>;
  readonly #properties: { name: string; text: string; cost: number }[];

  constructor(costs: Costs) {
    if (typeof costs !== "object" || costs === null || Symbol.iterator in costs)
      throw badArgument(`costs must be a record, such as { water: 1 }, not ${quote(costs)}.`);
    const entries = Object.entries(costs);
    const amounts = entries.map(([key, cost]) => checkAmount(`The cost of ${quote(key)}`, cost));
    this.key = JSON.stringify(entries.map(String));
    this.lowest = Math.min(...amounts);
    this.shuts = amounts.includes(Infinity);
    this.#costs = new Map(entries);
    this.#properties = entries.map(([key, cost]) => {
      const [name = "", ...value] = key.split("=");
      return { name, text: value.length > 0 ? value.join("=") : "true", cost };
    });
  }

  /** Whether a piece blocks others, but not this agent. */
  passes(piece: Piece): boolean {
    return (piece.part.flags & BLOCKING) !== 0 && (this.#ofPiece(piece) ?? Infinity) < Infinity;
  }

  /** The cost at a point of a floor, among the first `count` of some pieces, or undefined if the map's cost holds. */
  at(pieces: readonly Piece[], count: number, point: Box, z: number): number | undefined {
    for (let index = count - 1; index >= 0; index--) {
      const piece = pieces[index]!;
      const isThere = piece.z === z || (piece.part.flags & BLOCKING && piece.z < z && piece.topZ > z);
      const cost = isThere && piece.holdsCorner(point) ? this.#ofPiece(piece) : undefined;
      if (cost !== undefined) return cost;
    }
    return this.#costs.get("*");
  }

  #ofPiece({ layer, object, col, row, part: { flags } }: Piece): number | undefined {
    if (!layer) return undefined;
    const gid = layer.type === "tile" ? (layer.marks ? 0 : layer.get(col, row)) : object!.gid;
    const found = gid === 0 ? undefined : layer.map?.resolve(gid);
    const tile = found?.tileset.tiles.get(found.id);
    const own = layer.type === "tile" ? undefined : object;
    const className = own?.className || tile?.className;
    return (
      (className ? this.#costs.get(className) : undefined) ??
      this.#byProperty(own?.properties, tile?.properties, found?.tileset.properties) ??
      (flags & LIQUID ? this.#costs.get("liquid") : undefined) ??
      (flags & BLOCKING ? this.#costs.get("solid") : undefined)
    );
  }

  #byProperty(object?: Properties, tile?: Properties, tileset?: Properties): number | undefined {
    for (const { name, text, cost } of this.#properties) {
      const value = object?.get(name) ?? tile?.get(name) ?? tileset?.get(name);
      // `solid` is asked last, so that solid water can have a cost of its own.
      if (name !== "solid" && value !== undefined && typeof value !== "object" && String(value) === text)
        return cost;
    }
    return undefined;
  }
}
