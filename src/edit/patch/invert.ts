import { DEFAULT_LIMITS } from "../../core/limits.ts";
import type { ItemDelta, Pair, Patch, ValueChanges } from "./patch.ts";
import { readPatch } from "./read-patch.ts";
import { moveListed, opposite } from "./shifts.ts";
import { writePatch } from "./write-patch.ts";

/**
 * The patch that takes another back.
 *
 * @example applyPatch(map, invertPatch(patch));
 */
export function invertPatch(patch: Patch): Patch {
  const delta = readPatch(patch, DEFAULT_LIMITS);
  const { size, tileSize, map, tilesets, layers, objects, cells, data, labels } = delta;
  const shift = opposite(delta.shift);
  moveListed(delta, shift);
  const after = (field: string, index: 0 | 1): number =>
    map.has(field) ? Number(map.get(field)![1]) : size![index];
  return writePatch({
    size: size && [after("width", 0), after("height", 1)],
    tileSize,
    shift,
    map: invertValues(map),
    tilesets: tilesets.map(({ key, values, tiles }) => ({
      key: swap(key),
      values: invertValues(values),
      tiles: mapValues(tiles, invertValues),
    })),
    layers: mapValues(layers, invertItem),
    objects: mapValues(objects, invertItem),
    cells: mapValues(cells, (areas) =>
      areas.map((area) => ({ ...area, tokens: swap(area.tokens) })).toReversed(),
    ),
    data: mapValues(data, invertValues),
    labels,
  });
}

function invertItem({ place, label, values }: ItemDelta): ItemDelta {
  return { place: place && swap(place), label: label && swap(label), values: invertValues(values) };
}

function invertValues(values: ValueChanges): ValueChanges {
  return mapValues(values, swap);
}

function swap<T>([before, after]: Pair<T>): Pair<T> {
  return [after, before];
}

function mapValues<T>(entries: ReadonlyMap<string, T>, change: (value: T) => T): Map<string, T> {
  return new Map(Array.from(entries, ([key, value]) => [key, change(value)]));
}
