import type { Json } from "../../core/json.ts";
import { FIRST_PEER_ID } from "./directory.ts";
import {
  type CellArea,
  type Delta,
  idOfKey,
  isAdded,
  isShifted,
  type ItemDelta,
  type Patch,
  PATCH_VERSION,
  type Slot,
} from "./patch.ts";
import { shortName } from "./tile-names.ts";
import { defined } from "./write-value.ts";

/** Gives a delta the form that is sent and stored. */
export function writePatch(delta: Delta): Patch {
  const refer = (key: string): string => {
    const label = labelOfLayer(delta, key);
    // A peer's id is no other layer's in any version of the map.
    return label === undefined || idOfKey(key) >= FIRST_PEER_ID ? key : `${key}:${label}`;
  };
  const writeSlot = (slot: Slot | null): Json =>
    slot && [slot[0] && refer(slot[0]), slot[1], ...(slot[2] ? [refer(slot[2])] : [])];
  const writeItem = ({ place, label, values }: ItemDelta): Json =>
    defined({ place: place?.map(writeSlot), label, ...Object.fromEntries(values) });
  const placesObjects = [...delta.objects.values()].some(({ values }) => values.has("x") || values.has("y"));
  const parts = defined({
    tileSize: placesObjects ? delta.tileSize : undefined,
    shift: isShifted(delta.shift) ? [delta.shift.col, delta.shift.row] : undefined,
    map: recordOf(delta.map, (pair) => pair),
    tilesets:
      delta.tilesets.length > 0
        ? delta.tilesets.map(({ key, values, tiles }) =>
            defined({
              key,
              ...Object.fromEntries(values),
              tiles: recordOf(tiles, (tile) => Object.fromEntries(tile)),
            }),
          )
        : undefined,
    layers: recordOf(delta.layers, writeItem, refer),
    objects: recordOf(delta.objects, writeItem),
    cells: recordOf(delta.cells, (areas) => areas.map(writeArea), refer),
    data: recordOf(delta.data, (cells) => Object.fromEntries(cells), refer),
  });
  return {
    v: PATCH_VERSION,
    ...(delta.size && Object.keys(parts).length > 0 && { size: delta.size }),
    ...parts,
  };
}

/** A layer's own change of name says best what it is called. */
function labelOfLayer({ layers, labels }: Delta, key: string): string | undefined {
  const item = layers.get(key);
  const names = item?.values.get("name");
  if (!names && !item?.place?.includes(null)) return labels.get(key);
  return shortName((names?.[Number(isAdded(item))] as string | null | undefined) ?? "");
}

function writeArea({ col, row, width, height, tokens: [before, after] }: CellArea): Json {
  const isOneCell = width * height === 1 && before[0] !== null && after[0] !== null;
  return isOneCell ? [col, row, before[0]!, after[0]!] : [col, row, width, height, before, after];
}

function recordOf<T>(
  entries: ReadonlyMap<string, T>,
  write: (value: T) => Json,
  rename = (key: string): string => key,
): Json | undefined {
  return entries.size > 0
    ? Object.fromEntries(Array.from(entries, ([key, value]) => [rename(key), write(value)]))
    : undefined;
}
