import { quote } from "../../core/errors.ts";
import { plainName } from "../../core/named-property.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { Tileset } from "../../core/tileset.ts";
import { count, integer, maybe, text, toGid } from "../scalars.ts";
import { Mismatch, schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import type { Instance } from "./instance.ts";
import { createTileLayer, type LdtkReading } from "./reading.ts";
import { color, REACH, size } from "./scalars.ts";

const VALUE = schemaOf({ value: maybe(size), identifier: maybe(text), groupUid: maybe(integer) });
const GROUP = schemaOf({ uid: integer, identifier: maybe(text) });
const OLD_CELL = schemaOf({ coordId: count, v: count });

/** What a layer's definition says of one value. */
interface ValueDefinition {
  readonly name?: string | undefined;
  readonly group?: string | undefined;
  readonly color?: string | undefined;
}

/** Usual names of values that the default collision rules know by another word. */
const MEANINGS = new Map([
  ["wall", "solid"],
  ["walls", "solid"],
  ["solids", "solid"],
  ["ladders", "ladder"],
  ["lava", "liquid"],
  ["onewayplatform", "oneway"],
  ["onewayplatforms", "oneway"],
]);

/** Reads an IntGrid's values into a hidden layer. Each value is a tile with no picture, whose local id is one less. */
export async function readIntGrid(reading: LdtkReading, instance: Instance): Promise<TileLayer> {
  const { map, palette } = reading;
  const { source, definition, name, grid, columns, rows, look } = instance;
  const layer = createTileLayer(reading, source, name, {
    offsetX: look.offsetX,
    offsetY: look.offsetY,
    opacity: look.opacity,
    visible: false,
  });
  // LDtk draws what the rules paint in place of the colours.
  layer.properties.set("ldtk:showsColors", look.visible && source.at("__tilesetDefUid").absent);
  const values = readValues(instance);
  const defined = readDefinitions(definition);
  const unlisted = [...new Set(values)]
    .filter((value) => value > 0 && !defined.has(value))
    .toSorted((a, b) => a - b);
  const { firstgid } = await palette.add(["values", definition.get("uid"), name, unlisted], source, () => {
    for (const value of unlisted) defined.set(value, {});
    return createValueTiles(name, defined);
  });

  const span = grid / map.tileWidth;
  const width = Math.min(map.width, columns * span);
  const height = Math.min(map.height, rows * span);
  const line = new Uint32Array(width);
  for (let row = 0; row < height; row++) {
    const start = Math.floor(row / span) * columns;
    for (let col = 0; col < width; col++) {
      const value = values[start + Math.floor(col / span)]!;
      line[col] = value === 0 ? 0 : firstgid + value - 1;
    }
    layer.write({ col: 0, row, width, height: 1 }, line);
  }
  return layer;
}

function readValues({ source, name, columns, rows }: Instance): Uint32Array {
  const csv = source.at("intGridCsv");
  if (csv.absent && !source.at("intGrid").absent) return readOldValues(source.at("intGrid"), columns * rows);
  if (!Array.isArray(csv.value)) throw csv.mismatch("a list of values");
  const cells: unknown[] = csv.value;
  if (cells.length !== columns * rows) {
    throw csv.error(
      "invalid",
      `Layer ${quote(name)} has ${cells.length} values, but its grid of ${columns}x${rows} needs ${columns * rows}.`,
    );
  }
  return Uint32Array.from(cells, (value, index) => {
    const whole = toGid(value);
    if (whole !== undefined && whole <= REACH) return whole;
    const cell = `Cell (${index % columns}, ${Math.floor(index / columns)}) of layer ${quote(name)}`;
    throw csv.error(
      "invalid",
      `${cell} holds ${quote(value)}. Use 0 for empty, and from 1 to 2^24 for a value.`,
    );
  });
}

/** Before LDtk 0.8, only the cells that hold a value are listed, and values count from 0. */
function readOldValues(list: Source, total: number): Uint32Array {
  list.context.spend("cells", total, list);
  const values = new Uint32Array(total);
  for (const item of list.items()) {
    const cell = item.parse(OLD_CELL);
    if (cell.coordId >= total) throw item.at("coordId").mismatch(`less than ${total}`);
    if (cell.v >= REACH) throw item.at("v").mismatch("less than 2^24");
    values[cell.coordId] = cell.v + 1;
  }
  return values;
}

function readDefinitions(definition: Source): Map<number, ValueDefinition> {
  const groups = new Map<number | undefined, string | undefined>();
  for (const item of definition.at("intGridValuesGroups").items()) {
    const { uid, identifier } = item.parse(GROUP);
    groups.set(uid, identifier);
  }
  return new Map(
    definition
      .at("intGridValues")
      .items()
      .map((item, index) => {
        const { value = index + 1, identifier, groupUid } = item.parse(VALUE);
        // A game does not need the colour, so a bad one is no reason to refuse the level.
        const written = color(item.get("color"));
        const hex = written instanceof Mismatch ? undefined : written;
        return [value, { name: identifier, group: groups.get(groupUid), color: hex }];
      }),
  );
}

function createValueTiles(layer: string, defined: ReadonlyMap<number, ValueDefinition>): Tileset {
  const tileset = new Tileset({ name: `${layer} values`, tileWidth: 1 });
  for (const [value, { name: own, group, color: hex }] of [...defined].toSorted(([a], [b]) => a - b)) {
    const tile = tileset.record(value - 1);
    tile.className = own ?? "";
    for (const name of [own, group, `${layer}:${value}`]) {
      if (name === undefined) continue;
      tile.properties.set(name, true);
      const meaning = MEANINGS.get(plainName(name));
      if (meaning) tile.properties.set(meaning, true);
    }
    tile.properties.set("ldtk:value", value);
    if (hex) tile.properties.setTyped("ldtk:color", { type: "color", value: hex.toLowerCase() });
  }
  return tileset;
}
