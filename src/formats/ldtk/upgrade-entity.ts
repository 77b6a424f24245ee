import { count } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Fields, Source } from "../source.ts";
import { atlasOf } from "./atlas.ts";
import { definitionOf, findDefinition } from "./definitions.ts";
import { position } from "./scalars.ts";

const ENTITY = schemaOf({ x: position, y: position });

/** A tile by its tileset's uid and its id, either of which may be null. */
type Icon = readonly [tileset: Source, id: Source];

/** By the uid of a field that picks its entity's picture, then by the field's value. */
type Icons = ReadonlyMap<unknown, ReadonlyMap<unknown, Icon> | undefined>;

const iconsByProject = new WeakMap<Source, Icons>();

/** An entity from before LDtk 0.4, which has `x` and `y` and leaves its picture to be found in the definitions. */
export function upgradeEntity(project: Source, entity: Source): Fields {
  const { x, y } = entity.parse(ENTITY);
  const definition = definitionOf(project, "entities", entity.at("defUid"));
  const fields = entity.at("fieldInstances").items().map(upgradeField);
  const icons = iconsOf(project);
  const picked = fields.map(({ defUid, __value: value }) => icons.get(defUid)?.get([value].flat()[0]));
  const own: Icon = [definition.at("tilesetId"), definition.at("tileId")];
  const icon = [...picked, definition.get("renderMode") === "Tile" ? own : undefined].find((each) =>
    each?.every(({ absent }) => !absent),
  );
  return {
    ...(entity.value as Fields),
    px: [x, y],
    fieldInstances: fields,
    __tile: icon && tileOf(project, icon),
  };
}

/** LDtk 0.1.7 has another key for a field's value, and writes a point as `"5,8"`. */
function upgradeField(field: Source): Fields {
  const value = field.get("__values") ?? field.get("__value");
  const toPoint = (point: unknown): unknown => {
    const [cx, cy] = typeof point === "string" ? point.split(",") : [];
    return cx === undefined ? point : { cx, cy };
  };
  const type = field.get("__type");
  const items = type === "Array<Point>" && Array.isArray(value) ? value.map(toPoint) : value;
  return { ...(field.value as Fields), __value: type === "Point" ? toPoint(value) : items };
}

function iconsOf(project: Source): Icons {
  let icons = iconsByProject.get(project);
  if (icons) return icons;
  const defs = project.at("defs");
  const enums = new Map<unknown, Map<unknown, Icon>>();
  for (const type of [...defs.at("enums").items(), ...defs.at("externalEnums").items()]) {
    const values = type.at("values").items();
    enums.set(
      type.get("uid"),
      new Map(values.map((value) => [value.get("id"), [type.at("iconTilesetUid"), value.at("tileId")]])),
    );
  }
  const fields = defs
    .at("entities")
    .items()
    .flatMap((entity) => entity.at("fieldDefs").items())
    .filter((field) => field.get("editorDisplayMode") === "EntityTile");
  icons = new Map(
    fields.map((field) => [field.get("uid"), enums.get(field.at("type").at("params").items()[0]?.value)]),
  );
  iconsByProject.set(project, icons);
  return icons;
}

function tileOf(project: Source, [uid, id]: Icon): Fields | undefined {
  const tileset = findDefinition(project, "tilesets", uid);
  const atlas = tileset && atlasOf(project, tileset);
  return (
    atlas && { tilesetUid: atlas.uid, srcRect: [...atlas.cornerOf(id.parse(count)), atlas.size, atlas.size] }
  );
}
