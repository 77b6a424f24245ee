import { quote } from "../../../core/errors.ts";
import { ID_MASK } from "../../../core/gid.ts";
import { MapObject, type ObjectTemplate, type ObjectText } from "../../../core/map-object.ts";
import { Properties } from "../../../core/properties.ts";
import { retainedOf } from "../../../core/retained.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import type { Fields } from "../../source.ts";
import { OBJECT, TEMPLATE, TEXT } from "../objects.ts";
import { describeProperties } from "./properties.ts";
import { Rounding } from "./rounding.ts";
import { pathOfTileset } from "./tileset-path.ts";
import { partIn, unless, type Writing } from "./writing.ts";

const SHAPE_KEYS = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
const BLANK = new MapObject();

/** Describes an object of a layer, or a collision shape of a tile. An instance states only what it overrides. */
export function describeObject(object: MapObject, writing: Writing, placed = true): Fields {
  const template = usableTemplate(object, writing);
  const base = template?.object ?? BLANK;
  const overridden = (...keys: string[]): boolean =>
    template ? keys.some((key) => object.overrides?.includes(key)) : writing.dialect === "json";
  const own = <K extends keyof MapObject>(field: K, ...keys: string[]): MapObject[K] | undefined =>
    overridden(field, ...keys) ? object[field] : unless(object[field], base[field]);

  const sized = overridden("width", "height") || object.width !== base.width || object.height !== base.height;
  const size = (side: number): number | undefined => (sized ? writing.inJson(side, 0) : undefined);
  const shaped = !template || overridden(...SHAPE_KEYS) || !haveSameShape(object, base);
  // A `.twmap` may lack a template's tileset, so there every object has its own gid.
  const inherits =
    template &&
    writing.dialect !== "binary" &&
    !overridden("gid") &&
    object.gid === gidIn(object.layer?.map, template);
  const gid = object.layer && writing.recutIds ? writing.recutIds.gid(object.gid) : object.gid;
  const rounding = new Rounding(writing);
  const shape = shaped && describeShape(object, writing, rounding);
  const fields: Fields = {
    id: object.id || undefined,
    template: template && writing.context.refer(template.location),
    name: own("name"),
    ...writing.className(own("className", "type", "class")),
    gid: inherits ? undefined : gid || undefined,
    x: placed ? writing.inText(object.x, 0) : undefined,
    y: placed ? writing.inText(object.y, 0) : undefined,
    width: size(object.width),
    height: size(object.height),
    rotation: own("rotation"),
    opacity: template || writing.version >= 112 ? own("opacity") : unless(object.opacity, 1),
    visible: own("visible"),
    properties: describeProperties(
      template || !object.template ? object.properties : withInherited(object),
      writing,
      { exact: rounding.exact },
    ),
    ...shape,
  };
  if (template && writing.dialect === "binary" && object.gid && !overridden("gid")) fields.inheritsgid = true;
  return writing.carry(fields, object.retained, OBJECT, "text");
}

/** Describes a template's own file. */
export function describeTemplate(template: ObjectTemplate, writing: Writing): Fields {
  const { tileset } = template;
  const fields = {
    type: writing.inJson("template", "template"),
    tileset: tileset && {
      firstgid: tileset.firstgid,
      source: pathOfTileset(tileset, tileset.source, writing),
    },
    object: describeObject(template.object, writing, false),
  };
  return writing.carry(fields, retainedOf(template), TEMPLATE);
}

/** The object's template, unless it has no file or the object differs from it in a way that Tiled can't state. */
function usableTemplate(object: MapObject, { context }: Writing): ObjectTemplate | undefined {
  const { template } = object;
  if (!template || !context.hasFile(template)) return undefined;
  const base = template.object;
  const cleared =
    (base.name && !object.name) ||
    (base.className && !object.className) ||
    (base.gid && !object.gid && object.layer) ||
    (base.shape !== "rectangle" && object.shape === "rectangle") ||
    ((object.width !== base.width || object.height !== base.height) &&
      !(object.width > 0 && object.height > 0));
  if (!cleared) return template;
  context.warn(
    `Object ${object.id} is detached from its template, since an instance can't clear a name, class, shape or size. Its values are kept; the template is ${quote(template.location)}.`,
  );
  return undefined;
}

function withInherited(object: MapObject): Properties {
  const properties = object.template ? withInherited(object.template.object) : new Properties();
  for (const [name, property] of object.properties.own()) properties.setTyped(name, property);
  return properties;
}

/** The gid that an instance gets from its template, if that can be told. */
function gidIn(map: TileMap | undefined, { object, tileset, ownFile }: ObjectTemplate): number | undefined {
  if (!tileset)
    return object.template && !object.gid
      ? gidIn(map, object.template)
      : ownFile?.state === "missing"
        ? 0
        : undefined;
  const entry = map?.tilesets.find((each) => each.tileset.location === tileset.location);
  return (
    entry && ((object.gid & ~ID_MASK) | ((object.gid & ID_MASK) - tileset.firstgid + entry.firstgid)) >>> 0
  );
}

function haveSameShape(a: MapObject, b: MapObject): boolean {
  return JSON.stringify([a.shape, a.points, a.text]) === JSON.stringify([b.shape, b.points, b.text]);
}

function describeShape(
  { shape, points, text, retained }: MapObject,
  writing: Writing,
  rounding: Rounding,
): Fields {
  const finite = (value: number): number => writing.finite(value, "coordinate");
  if (shape === "polygon" || shape === "polyline")
    return { [shape]: points.map(({ x, y }) => ({ x: finite(x), y: finite(y) })) };
  if (shape !== "text") return shape === "rectangle" || shape === "tile" ? {} : { [shape]: true };
  const fields = writing.carry(
    describeText(text ?? { text: "" }, writing, rounding),
    partIn(retained, "text"),
    TEXT,
  );
  return { text: { ...fields, color: unless(fields.color, "#000000") } };
}

function describeText(text: ObjectText, writing: Writing, rounding: Rounding): Fields {
  return {
    fontfamily: unless(text.fontFamily, "sans-serif"),
    pixelsize: unless(rounding.whole({ fontSize: text.fontSize ?? 16 }, 1).fontSize, 16),
    wrap: text.wrap || undefined,
    color: writing.color(text.color),
    bold: text.bold || undefined,
    italic: text.italic || undefined,
    underline: text.underline || undefined,
    strikeout: text.strikeout || undefined,
    kerning: unless(text.kerning, true),
    halign: unless(text.align, "left"),
    valign: unless(text.verticalAlign, "top"),
    text: text.text,
  };
}
