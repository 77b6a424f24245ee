import * as fc from "fast-check";
import { GroupLayer, ImageLayer, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { png } from "./files.ts";

const int = (min, max) => fc.integer({ min, max });
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const few = (item, maxLength = 3) => fc.array(item, { maxLength });

export const SHEET = png(32, 32);
const sheet = (name = "art/tiles.png") => ({
  width: 32,
  height: 32,
  pixels: undefined,
  source: name,
  location: name,
});

const text = fc.oneof(
  fc.constantFrom(
    "",
    " ",
    "Ground",
    "__proto__",
    "a\r\nb",
    "\n",
    "\t<&\"'>",
    " é⚓🙂 ",
    "0",
    "true",
    "]]>",
    "a/b\\c",
  ),
  fc.string({ maxLength: 6 }),
);
const number = fc.oneof(
  int(-9, 9),
  fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0),
);
const color = fc.constantFrom("#102030", "#ff000080", "#00000000");

/** `members` stands for a class's value, which is made as it is set. */
const { property } = fc.letrec((tie) => ({
  property: fc.oneof(
    { maxDepth: 2, depthSize: "small" },
    fc.record({ type: fc.constant("string"), value: text, customType: fc.constantFrom(undefined, "Mood") }),
    fc.record({ type: fc.constantFrom("int", "object", "float"), value: int(0, 9) }),
    fc.record({ type: fc.constant("float"), value: number }),
    fc.record({ type: fc.constant("bool"), value: fc.boolean() }),
    fc.record({ type: fc.constant("color"), value: color }),
    fc.constant({ type: "file", value: "sound/a b.ogg", location: "sound/a b.ogg" }),
    fc.record({ type: fc.constant("list"), value: few(tie("property")) }),
    fc.record({
      type: fc.constant("class"),
      customType: fc.constantFrom(undefined, "Stats"),
      members: few(fc.tuple(text, tie("property"))),
    }),
  ),
}));
const properties = few(fc.tuple(text, property), 2);

const gid = fc.oneof(
  int(1, 18),
  fc.tuple(int(1, 18), int(0, 15)).map(([id, flips]) => id + flips * 2 ** 28),
  fc.constant(70_000),
);
const points = few(fc.record({ x: number, y: number }), 4);
const shape = fc.oneof(
  fc.record({ shape: fc.constantFrom("rectangle", "ellipse", "capsule", "point") }),
  fc.record({ shape: fc.constantFrom("polygon", "polyline"), points }),
);
const object = (kinds) =>
  fc.record({
    fields: some({
      name: text,
      className: text,
      x: number,
      y: number,
      rotation: number,
      opacity: number,
      visible: fc.boolean(),
    }),
    kind: kinds,
    size: fc.record({ width: int(1, 40), height: int(1, 40) }),
    properties,
  });
const words = fc.record(
  {
    text,
    fontSize: int(1, 30),
    wrap: fc.boolean(),
    kerning: fc.boolean(),
    color,
    align: fc.constantFrom("left", "justify"),
  },
  { requiredKeys: ["text"] },
);

const common = some({
  className: text,
  visible: fc.boolean(),
  locked: fc.boolean(),
  opacity: number,
  tint: color,
  offsetX: number,
  parallaxY: number,
  blendMode: fc.constantFrom("normal", "add", "soft-light"),
  flash: number,
  flashColor: color,
});
const { layer } = fc.letrec((tie) => ({
  layer: fc.record({
    name: text,
    common,
    properties,
    content: fc.oneof(
      { maxDepth: 2 },
      fc.record({
        type: fc.constant("tile"),
        marks: fc.boolean(),
        fills: few(
          fc.record({ gid, col: int(-300, 20), row: int(-20, 20), width: int(1, 310), height: int(1, 9) }),
          6,
        ),
        data: few(
          fc.tuple(
            int(0, 2),
            int(0, 2),
            fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
          ),
        ),
      }),
      fc.record({
        type: fc.constant("object"),
        fields: some({ drawOrder: fc.constantFrom("index", "topdown"), color }),
        objects: few(object(fc.oneof(shape, fc.record({ gid }), fc.record({ text: words })))),
      }),
      fc.record({
        type: fc.constant("image"),
        fields: some({ repeatX: fc.boolean(), image: fc.constant(sheet()) }),
      }),
      fc.record({ type: fc.constant("group"), layers: few(tie("layer")) }),
    ),
  }),
}));

const tile = fc.record({
  id: int(0, 3),
  fields: some({ className: text, probability: number }),
  fps: fc.constantFrom(undefined, 4, 3),
  shapes: few(object(shape), 2),
  properties,
});
const tileset = fc.record({
  collection: fc.boolean(),
  fields: some({
    name: text,
    className: text,
    offsetX: int(-4, 4),
    objectAlignment: fc.constantFrom("center", "topleft"),
    renderSize: fc.constant("grid"),
    fillMode: fc.constant("preserve-aspect-fit"),
    margin: int(0, 2),
    spacing: int(0, 2),
    columns: int(2, 3),
  }),
  tiles: few(tile),
  properties,
});

/** Plans for maps that use every part of the model. */
export const anyMap = fc.record({
  layout: fc.record({
    orientation: fc.constantFrom("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
    width: int(3, 40),
    height: int(3, 40),
    tileWidth: int(8, 20),
    tileHeight: int(8, 20),
    infinite: fc.boolean(),
    renderOrder: fc.constantFrom("right-down", "left-up"),
    staggerAxis: fc.constantFrom("x", "y"),
    staggerIndex: fc.constantFrom("odd", "even"),
    hexSideLength: int(0, 4),
    skewX: int(-3, 3),
  }),
  fields: some({
    className: text,
    backgroundColor: color,
    parallaxOriginX: number,
    x: number,
    z: number,
    scale: int(1, 3),
  }),
  properties,
  tilesets: few(tileset),
  layers: few(layer, 4),
});

function typed({ members, ...rest }) {
  if (rest.type === "list") return { ...rest, value: rest.value.map(typed) };
  return members ? { ...rest, value: withProperties(new TileLayer(""), members).properties } : rest;
}

function withProperties(owner, list) {
  for (const [name, each] of list) owner.properties.setTyped(name, typed(each));
  return owner;
}

const addObject = (holder, plan) =>
  withProperties(holder.addObject({ ...plan.fields, ...plan.kind, ...plan.size }), plan.properties);

function addLayer(parent, plan) {
  const { type, fields, marks, fills = [], data = [], objects = [], layers = [] } = plan.content;
  const Kind = { tile: TileLayer, object: ObjectLayer, image: ImageLayer, group: GroupLayer }[type];
  const made = parent.addLayer(
    withProperties(new Kind(plan.name, { ...plan.common, ...fields, marks }), plan.properties),
  );
  for (const { gid: value, ...region } of fills) made.fill(value, region);
  for (const cell of data) made.setData(...cell);
  for (const each of objects) addObject(made, each);
  for (const each of layers) addLayer(made, each);
}

function buildTileset(plan, index) {
  const image = sheet(`art/${index}/tiles.png`);
  const made = withProperties(
    new Tileset({ ...plan.fields, ...(!plan.collection && { image, tileWidth: 8 }) }),
    plan.properties,
  );
  for (let id = 0; plan.collection && id < 4; id++)
    made.addTile(image, { rect: id % 2 ? { x: id, y: 0, width: 8, height: 9 } : undefined });
  for (const { id, fields, fps, shapes, properties: list } of plan.tiles) {
    const holder = new ObjectLayer("");
    withProperties(
      Object.assign(made.tile(id), fields, { shapes: shapes.map((each) => addObject(holder, each)) }),
      list,
    );
    if (fps) made.setAnimation(id, { tiles: [1, 2], fps });
  }
  return made;
}

export function buildAnyMap(plan) {
  const map = withProperties(
    new TileMap({ ...plan.layout, ...plan.fields, tilesets: plan.tilesets.map(buildTileset) }),
    plan.properties,
  );
  for (const each of plan.layers) addLayer(map, each);
  return map;
}

/** Options with which such a map is written and read: every image is the one sheet. */
export const IN_MEMORY = { read: async () => SHEET, onWarning() {} };
