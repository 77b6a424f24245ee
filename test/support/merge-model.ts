// A map as a flat list of facts, in which a place is on the base's ground and a tile is a sheet's column and row. So
// a resize, or a wider sheet, changes one fact. Nothing here uses the code that merges.

import { png } from "./files.ts";

const [WIDTH, HEIGHT] = [8, 6];

/** For each orientation: its keys, how far a cell's objects are from the first cell's, and the same for its picture. */
export const GRIDS = {
  orthogonal: { ground: (col, row) => [col * 16, row * 8] },
  isometric: {
    ground: (col, row) => [col * 8, row * 8],
    picture: (col, row, height) => [(col - row - height) * 8, (col + row) * 4],
  },
  staggered: { keys: { staggeraxis: "y" }, ground: (col, row) => [col * 16, row * 4] },
  hexagonal: { keys: { staggeraxis: "x", hexsidelength: 4 }, ground: (col, row) => [col * 10, row * 8] },
  oblique: {
    keys: { skewx: 3 },
    ground: (col, row) => [col * 16, row * 8],
    picture: (col, row) => [col * 16 + row * 3, row * 8],
  },
};

/** Things of a kind, such as "layer", as the starts of their keys. */
export const thingsOf = (facts, kind, type) =>
  [...facts.keys()].filter(
    (key) => key.split("/").length === 2 && key.startsWith(kind) && (!type || facts.get(key) === type),
  );
const partsOf = (facts, thing, part) =>
  [...facts]
    .filter(([key]) => key.startsWith(`${thing}/${part}/`))
    .map(([key, value]) => [key.split("/").at(-1), value]);
const numbers = (text) => text.split(",").map(Number);
export const edgesOf = (facts) =>
  ["left", "top", "right", "bottom"].map((edge) => facts.get(`map/it/edge/${edge}`));
export const isInside = ([left, top, right, bottom], cell) => {
  const [col, row] = numbers(cell);
  return col >= left && col < right && row >= top && row < bottom;
};

/** Picks from a seeded run of numbers. */
export function diceOf(seed) {
  let state = seed;
  const int = (count) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % count;
  };
  return { int, pick: (list) => list[int(list.length || 1)] };
}

/** A map to start from. `facts` may be changed; `ids` and `order` say how a file lists its layers and objects. */
export function baseOf(dice, plain) {
  const version = {
    facts: new Map(),
    ids: new Map(),
    order: [],
    next: { layer: 1, object: 1 },
    side: "base",
    plain,
  };
  for (const [edge, at] of Object.entries({ left: 0, top: 0, right: WIDTH, bottom: HEIGHT }))
    version.facts.set(`map/it/edge/${edge}`, at);
  for (const name of plain ? ["own"] : ["own", "filed", "spare"]) addSheet(version, name);
  // Plain ground and empty layers tell less of how a map was resized.
  const ground = dice.pick([undefined, tileIn(version, dice, "own")]);
  for (const share of dice.pick([
    [10, 3, 1],
    [10, 3, 1],
    [10, 0],
    [2, 0],
  ])) {
    const layer = add(version, "layer", "tilelayer");
    for (let cell = 0; cell < WIDTH * HEIGHT; cell++)
      if (dice.int(10) < share)
        version.facts.set(
          `${layer}/cell/${cell % WIDTH},${Math.floor(cell / WIDTH)}`,
          (share === 10 && ground) || tileIn(version, dice, dice.pick(["own", plain ? "own" : "filed"])),
        );
  }
  if (!plain)
    for (const type of ["group", "objectgroup", "objectgroup", "imagelayer"]) add(version, "layer", type);
  for (const edit of [
    "addObject",
    "addObject",
    "addInstance",
    "addInstance",
    "override",
    "data",
    "property",
    "unknown",
    "tileData",
  ])
    EDITS[edit](version, dice);
  return version;
}

function addSheet({ facts }, name) {
  facts.set(`set/${name}`, "sheet").set(`set/${name}/size/columns`, 4).set(`set/${name}/size/rows`, 3);
}

function add(version, kind, type) {
  const id = version.next[kind]++;
  const thing = `${kind}/${version.side}${id}`;
  version.ids.set(thing, id);
  version.order.push(thing);
  version.facts
    .set(thing, type)
    .set(`${thing}/field/name`, type === "instance" ? undefined : `${version.side}${id}`);
  if (type === "imagelayer") version.facts.set(`${thing}/place/x`, 5).set(`${thing}/place/y`, 7);
  return thing;
}

function remove(version, thing) {
  for (const [key, value] of version.facts) {
    if (key === thing || key.startsWith(`${thing}/`)) version.facts.delete(key);
    else if (key.endsWith("/field/parent") && value === thing)
      remove(version, key.replace("/field/parent", ""));
    else if (key.endsWith("/field/target") && value === thing) version.facts.delete(key);
  }
}

function tileIn({ facts }, dice, set = dice.pick(thingsOf(facts, "set")).slice(4)) {
  const [columns, rows] = ["columns", "rows"].map((side) => facts.get(`set/${set}/size/${side}`));
  return `${set} ${dice.int(columns)},${dice.int(rows)} ${dice.int(4) === 0 ? 1 : 0}`;
}

function cellIn({ facts }, dice) {
  const [left, top, right, bottom] = edgesOf(facts);
  return `${left + dice.int(right - left)},${top + dice.int(bottom - top)}`;
}

function addObject(version, dice, type) {
  const layer = dice.pick(thingsOf(version.facts, "layer", "objectgroup"));
  if (!layer) return;
  const object = add(version, "object", type);
  version.facts
    .set(`${object}/field/parent`, layer)
    .set(`${object}/place/x`, dice.int(999) / 10)
    .set(`${object}/place/y`, dice.int(40));
  if (type === "tile") version.facts.set(`${object}/field/tile`, tileIn(version, dice));
}

/** An edit of one fact of some thing, if the map has one of those. */
const setting = (things, fact, value) => (version, dice) => {
  const thing = dice.pick(things(version.facts, version));
  if (thing) version.facts.set(`${thing}/${fact(version, dice)}`, value(version, dice, thing));
};
const tileLayers = (facts) => thingsOf(facts, "layer", "tilelayer");
const objects = (facts) => thingsOf(facts, "object");
const owners = (facts, { plain }) => [
  "map/it",
  ...thingsOf(facts, "layer"),
  ...objects(facts),
  ...(plain ? [] : ["set/own"]),
];
const word = (_, dice) => dice.pick(["a", "b", "c", undefined]);

/** Every kind of edit. */
export const EDITS = {
  paint: setting(
    tileLayers,
    (...args) => `cell/${cellIn(...args)}`,
    (version, dice) => tileIn(version, dice),
  ),
  stroke: (version, dice) => [1, 2, 3, 4].forEach(() => EDITS.paint(version, dice)),
  erase: setting(
    tileLayers,
    (...args) => `cell/${cellIn(...args)}`,
    () => undefined,
  ),
  data: setting(tileLayers, (...args) => `data/${cellIn(...args)}`, word),
  property: setting(owners, (_, dice) => `property/p${dice.int(2)}`, word),
  unknown: setting(owners, (_, dice) => `unknown/u${dice.int(2)}`, word),
  opacity: setting(
    tileLayers,
    () => "field/opacity",
    (_, dice) => dice.pick([0.25, 0.5, undefined]),
  ),
  rename: setting(
    (facts, { plain }) => (plain ? [] : thingsOf(facts, "layer")),
    () => "field/name",
    ({ side }, _, thing) => `${side} ${thing.slice(6)}`,
  ),
  move: setting(
    (facts) => [...objects(facts), ...thingsOf(facts, "layer", "imagelayer")],
    (_, dice) => `place/${dice.pick(["x", "y"])}`,
    (_, dice) => dice.int(12) * 4,
  ),
  retile: setting(
    (facts) => thingsOf(facts, "object", "tile"),
    () => "field/tile",
    (version, dice) => tileIn(version, dice),
  ),
  refer: setting(
    objects,
    () => "field/target",
    ({ facts }, dice) => dice.pick(objects(facts)),
  ),
  // 30 is the template's own.
  override: setting(
    (facts) => thingsOf(facts, "object", "instance"),
    () => "field/rotation",
    (_, dice) => dice.pick([30, 45, 0, undefined]),
  ),
  overrideName: setting(
    (facts) => thingsOf(facts, "object", "instance"),
    () => "field/name",
    (_, dice) => dice.pick(["crate", "box", undefined]),
  ),
  rehome: setting(
    objects,
    () => "field/parent",
    ({ facts }, dice) => dice.pick(thingsOf(facts, "layer", "objectgroup")),
  ),
  regroup: setting(
    tileLayers,
    () => "field/parent",
    ({ facts }, dice) => dice.pick([undefined, ...thingsOf(facts, "layer", "group")]),
  ),
  tileData: setting(
    (_, { plain }) => (plain ? [] : ["set/own"]),
    (version, dice) =>
      `${dice.pick(["tileProperty", "tileUnknown"])}/${tileIn(version, dice, "own").split(" ")[1]}`,
    word,
  ),
  animate: setting(
    () => ["set/own"],
    (version, dice) => `animation/${tileIn(version, dice, "own").split(" ")[1]}`,
    (version, dice) => tileIn(version, dice, "own").split(" ")[1],
  ),
  addObject: (version, dice) => addObject(version, dice, dice.pick(["plain", "tile"])),
  addInstance: (version, dice) => addObject(version, dice, "instance"),
  addLayer(version, dice) {
    const layer = add(
      version,
      "layer",
      version.plain ? "tilelayer" : dice.pick(["tilelayer", "objectgroup", "imagelayer"]),
    );
    if (version.facts.get(layer) === "tilelayer")
      version.facts.set(`${layer}/cell/${cellIn(version, dice)}`, tileIn(version, dice));
  },
  removeLayer: (version, dice) => remove(version, dice.pick(thingsOf(version.facts, "layer")) ?? "none"),
  removeObject: (version, dice) => remove(version, dice.pick(objects(version.facts)) ?? "none"),
  reorder({ order }, dice) {
    order.unshift(...order.splice(dice.int(order.length), 1));
  },
  addTileset(version, dice) {
    if (version.plain) return;
    const name = `${dice.pick(["filed", "held"])}-${version.side}`;
    if (!version.facts.has(`set/${name}`)) addSheet(version, name);
    setting(
      tileLayers,
      (...args) => `cell/${cellIn(...args)}`,
      () => tileIn(version, dice, name),
    )(version, dice);
  },
  removeTileset(version) {
    if (![...version.facts.values()].some((value) => String(value).startsWith("spare ")))
      remove(version, "set/spare");
  },
  resizeSheet({ facts, plain }, dice) {
    const set = plain ? "own" : dice.pick(["own", "filed"]);
    const key = `set/${set}/size/${dice.pick(["columns", "columns", "rows"])}`;
    facts.set(key, Math.max(2, facts.get(key) + dice.pick([1, 2, 3, -1])));
    const has = (tile) =>
      isInside([0, 0, facts.get(`set/${set}/size/columns`), facts.get(`set/${set}/size/rows`)], tile);
    for (const [each, value] of facts) {
      const [, name, part, at] = each.split("/");
      const isOfTile = name === set && /^(?:tile|animation)/.test(part);
      if (isOfTile && !(has(at) && (part !== "animation" || has(value)))) facts.delete(each);
      else if (String(value).startsWith(`${set} `) && !has(value.split(" ")[1]))
        facts.set(each, part === "cell" ? undefined : `${set} 0,0 0`);
    }
  },
  resize({ facts }, dice) {
    const edges = edgesOf(facts).map((at) => at + dice.pick([0, 0, 0, -2, 2]));
    if (edges[2] - edges[0] < 4 || edges[3] - edges[1] < 4) return;
    ["left", "top", "right", "bottom"].forEach((edge, index) =>
      facts.set(`map/it/edge/${edge}`, edges[index]),
    );
    for (const key of facts.keys())
      if (/\/(?:cell|data)\//.test(key) && !isInside(edges, key.split("/")[3])) facts.delete(key);
  },
};

/** A copy of a version with some edits. */
export function edited(base, side, names, dice) {
  const version = { ...structuredClone(base), side };
  for (const name of names) {
    EDITS[name](version, dice);
    for (const [key, value] of version.facts) if (value === undefined) version.facts.delete(key);
  }
  return version;
}

/** What is added to a place on the base's ground to give an object's position, or an image's offset. */
function originOf(orientation, [left, top, , bottom], isImage) {
  const { ground, picture = ground } = GRIDS[orientation];
  const [x, y] = isImage ? picture(left, top, bottom - top) : ground(left, top);
  return { x: -x, y: -y };
}

function idIn(facts, set, tile) {
  const [col, row] = numbers(tile);
  return row * facts.get(`set/${set}/size/columns`) + col;
}

const pngs = new Map();

/** The images, tilesets and template that go with some facts, by location. */
export function filesOf(facts) {
  const files = {
    "crate.tj": { type: "template", object: { name: "crate", rotation: 30, width: 4, height: 4 } },
  };
  for (const set of thingsOf(facts, "set")) {
    const sheet = sheetOf(facts, set);
    const size = `${sheet.imagewidth} ${sheet.imageheight}`;
    if (!pngs.has(size)) pngs.set(size, png(sheet.imagewidth, sheet.imageheight));
    files[sheet.image] = pngs.get(size);
    if (set.includes("filed")) files[`${sheet.name}.tsj`] = { type: "tileset", ...sheet };
  }
  return files;
}

function sheetOf(facts, set) {
  const name = set.slice(4);
  const [columns, rows] = [facts.get(`${set}/size/columns`), facts.get(`${set}/size/rows`)];
  const tiles = new Map();
  const describe = (part, fields) => {
    for (const [tile, value] of partsOf(facts, set, part)) {
      const id = idIn(facts, name, tile);
      tiles.set(id, { id, ...tiles.get(id), ...fields(value) });
    }
  };
  describe("tileProperty", (value) => ({ properties: [{ name: "p", value }] }));
  describe("tileUnknown", (value) => ({ u: value }));
  describe("animation", (frame) => ({ animation: [{ tileid: idIn(facts, name, frame), duration: 100 }] }));
  return {
    name,
    image: `${name}.png`,
    tilewidth: 16,
    tileheight: 8,
    columns,
    tilecount: columns * rows,
    imagewidth: columns * 16,
    imageheight: rows * 8,
    tiles: [...tiles.values()].toSorted((a, b) => a.id - b.id),
    ...extrasOf(facts, set),
  };
}

/** A thing's properties and unknown keys. One property says which thing it is. */
function extrasOf(facts, thing, ...more) {
  const properties = [["is", thing], ...partsOf(facts, thing, "property")].map(([name, value]) => ({
    name,
    value,
  }));
  return { properties: [...properties, ...more], ...Object.fromEntries(partsOf(facts, thing, "unknown")) };
}

/** A version as Tiled's JSON, or if it is plain as layered JSON. */
export function fileOf({ facts, ids, order, next, plain }, orientation) {
  const edges = edgesOf(facts);
  const [left, top, right, bottom] = edges;
  const [width, height] = [right - left, bottom - top];
  let end = 1;
  const firstgids = new Map(
    thingsOf(facts, "set").map((set) => [
      set.slice(4),
      (end += sheetOf(facts, set).tilecount) - sheetOf(facts, set).tilecount,
    ]),
  );
  const gidOf = (tile) => {
    const [set, at, flipped] = tile?.split(" ") ?? [];
    return tile && firstgids.get(set) + idIn(facts, set, at) + flipped * 2 ** 31;
  };
  const within = (parent) =>
    order.filter((thing) => facts.has(thing) && facts.get(`${thing}/field/parent`) === parent);
  const describe = (thing) => {
    const type = facts.get(thing);
    const { name, opacity, rotation, tile, target } = Object.fromEntries(partsOf(facts, thing, "field"));
    const origin = originOf(orientation, edges, type === "imagelayer");
    const [x, y] = ["x", "y"].map((axis) => facts.get(`${thing}/place/${axis}`) + origin[axis]);
    if (thing.startsWith("object")) {
      const reference = target ? [{ name: "target", type: "object", value: ids.get(target) }] : [];
      const kind =
        type === "instance" ? { template: "crate.tj", rotation } : { gid: gidOf(tile), width: 16, height: 8 };
      return { id: ids.get(thing), name, x, y, ...kind, ...extrasOf(facts, thing, ...reference) };
    }
    const layer = { type, id: ids.get(thing), name, opacity, ...extrasOf(facts, thing) };
    if (type === "imagelayer") return { ...layer, offsetx: x, offsety: y };
    if (type !== "tilelayer")
      return { ...layer, [type === "group" ? "layers" : "objects"]: within(thing).map(describe) };
    const data = Array.from(
      { length: width * height },
      (_, at) =>
        gidOf(facts.get(`${thing}/cell/${left + (at % width)},${top + Math.floor(at / width)}`)) ?? 0,
    );
    const cellData = Object.fromEntries(
      partsOf(facts, thing, "data").map(([cell, value]) => [
        [numbers(cell)[0] - left, numbers(cell)[1] - top],
        value,
      ]),
    );
    if (plain) return { ...layer, type: undefined, id: undefined, properties: byName(layer), data, cellData };
    return {
      ...layer,
      data,
      properties: [...layer.properties, { name: "tilewright:cells", value: JSON.stringify(cellData) }],
    };
  };
  const map = { ...extrasOf(facts, "map/it"), layers: within(undefined).map(describe) };
  if (plain) {
    const animations = Object.fromEntries(
      sheetOf(facts, "set/own").tiles.map(({ id, animation: [{ tileid }] }) => [
        id + 1,
        { tiles: [tileid + 1], fps: 10 },
      ]),
    );
    return {
      ...map,
      properties: byName(map),
      tileWidth: 16,
      tileHeight: 8,
      mapWidth: width,
      mapHeight: height,
      tilesetSrc: "own.png",
      animations,
    };
  }
  const tilesets = [...firstgids].map(([name, firstgid]) => ({
    firstgid,
    ...(name.includes("filed") ? { source: `${name}.tsj` } : sheetOf(facts, `set/${name}`)),
  }));
  const counters = { nextlayerid: next.layer, nextobjectid: next.object };
  return {
    ...map,
    type: "map",
    orientation,
    ...GRIDS[orientation].keys,
    width,
    height,
    tilewidth: 16,
    tileheight: 8,
    ...counters,
    tilesets,
  };
}

const byName = ({ properties }) => Object.fromEntries(properties.map(({ name, value }) => [name, value]));

/** The facts of a map whose first cell lies at a given place on the base's ground. */
export function factsOf(map, left, top) {
  const facts = new Map();
  const edges = [left, top, left + map.width, top + map.height];
  const set = (key, value) => value !== undefined && facts.set(key, value);
  ["left", "top", "right", "bottom"].forEach((edge, index) => set(`map/it/edge/${edge}`, edges[index]));
  const nameOf = (item) => item?.properties.get("is");
  const place = ({ columns }, id) => `${id % columns},${Math.floor(id / columns)}`;
  const tileOf = (gid) => {
    const tile = map.resolve(gid);
    return tile ? `${tile.tileset.name} ${place(tile.tileset, tile.id)} ${gid >>> 31}` : `no tile ${gid}`;
  };
  const readExtras = (thing, item) => {
    for (const index of [0, 1]) {
      set(`${thing}/property/p${index}`, item.properties.get(`p${index}`));
      set(`${thing}/unknown/u${index}`, item.retained?.[`u${index}`]);
    }
  };
  const readPlace = (thing, x, y, isImage) => {
    const origin = originOf(map.orientation, edges, isImage);
    for (const [axis, value] of Object.entries({ x, y }))
      set(`${thing}/place/${axis}`, Math.round((value - origin[axis]) * 1000) / 1000 + 0);
  };
  readExtras("map/it", map);
  for (const { tileset } of map.tilesets) {
    const thing = `set/${tileset.name}`;
    facts
      .set(thing, facts.has(thing) ? "twice" : "sheet")
      .set(`${thing}/size/columns`, tileset.columns)
      .set(`${thing}/size/rows`, tileset.tileCount / tileset.columns);
    readExtras(thing, tileset);
    for (const { id, properties, retained, animation } of tileset.tiles.values()) {
      set(`${thing}/tileProperty/${place(tileset, id)}`, properties.get("p"));
      set(`${thing}/tileUnknown/${place(tileset, id)}`, retained?.u);
      set(`${thing}/animation/${place(tileset, id)}`, animation && place(tileset, animation[0].tile));
    }
  }
  const all = map.allLayers().flatMap((layer) => [layer, ...(layer.objects ?? [])]);
  for (const item of all) {
    const thing = nameOf(item);
    const types = { tile: "tilelayer", object: "objectgroup", image: "imagelayer", group: "group" };
    const isSet = (key) => !item.template || item.overrides?.includes(key);
    facts.set(
      thing,
      facts.has(thing)
        ? "twice"
        : (types[item.type] ?? (item.template ? "instance" : item.gid ? "tile" : "plain")),
    );
    readExtras(thing, item);
    set(`${thing}/field/name`, isSet("name") ? item.name : undefined);
    set(`${thing}/field/opacity`, item.opacity === 1 ? undefined : item.opacity);
    set(`${thing}/field/parent`, item.parent === map ? undefined : nameOf(item.parent ?? item.layer));
    if (item.type === "image") readPlace(thing, item.offsetX, item.offsetY, true);
    if (item.type === "tile") {
      item.forEach((gid, col, row) => set(`${thing}/cell/${col + left},${row + top}`, tileOf(gid)));
      for (const { col, row, data } of item.allData()) set(`${thing}/data/${col + left},${row + top}`, data);
    }
    if (item.type) continue;
    readPlace(thing, item.x, item.y, false);
    const target = item.properties.get("target");
    set(
      `${thing}/field/target`,
      target && (nameOf(all.find((each) => !each.type && each.id === target)) ?? "nothing"),
    );
    set(`${thing}/field/tile`, item.gid ? tileOf(item.gid) : undefined);
    set(`${thing}/field/rotation`, item.template && isSet("rotation") ? item.rotation : undefined);
  }
  return { facts, order: all.map(nameOf) };
}
