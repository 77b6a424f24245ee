import { quote } from "../../core/errors.ts";
import { groupBy } from "../../core/group-by.ts";
import { boolean, integer, maybe, text } from "../../formats/scalars.ts";
import { schemaOf } from "../../formats/schema.ts";
import type { Source } from "../../formats/source.ts";
import { type Declarations, literal, type Member, noDeclarations, recordOf, unionOf } from "./print.ts";

const FIELD = schemaOf({ identifier: text, __type: text, canBeNull: maybe(boolean) });
const VALUE = schemaOf({ value: maybe(integer), identifier: maybe(text) });

const TILE = "{ tileset: string; x: number; y: number; width: number; height: number }";

/** What `formats/ldtk/fields.ts` makes of each kind of field. */
const KINDS = new Map([
  ["Int", "number"],
  ["Float", "number"],
  ["Bool", "boolean"],
  ["String", "string"],
  ["Multilines", "string"],
  ["Color", "string"],
  ["FilePath", "string"],
  ["Point", "{ cx: number; cy: number; x: number; y: number }"],
  ["Tile", TILE],
  [
    "EntityRef",
    "{ entityIid: string; layerIid: string; levelIid: string; worldIid: string; object: number }",
  ],
]);

/** Declares the enums, the entities and the named IntGrid values of an LDtk project. */
export async function declareLdtk(project: Source): Promise<Declarations> {
  const declared = noDeclarations();
  const defs = project.at("defs");
  for (const type of [...defs.at("enums").items(), ...defs.at("externalEnums").items()]) {
    const values = type.at("values").map((value) => value.at("id").parse(text));
    declared.enums.set(nameOf(type), { values, type: unionOf(values.map(literal)) });
  }
  const placed = groupBy(await entitiesOf(project), (entity) => entity.get("defUid"));
  for (const [name, alike] of groupBy(defs.at("entities").items(), nameOf)) {
    const types = alike.map((each) => entityType(each, placed.get(each.get("uid")) ?? [], declared.enums));
    declared.classes.set(name, unionOf(types));
    if (name !== "") declared.objects.set(name, `Classes[${literal(name)}]`);
  }
  const values = defs.at("layers").items().flatMap(valuesOf);
  for (const [name, alike] of groupBy(values, (value) => value.name))
    declared.tiles.set(name, unionOf(alike.map(({ type }) => type)));
  return declared;
}

function nameOf(definition: Source): string {
  return definition.at("identifier").parse(text);
}

/** Every entity of every level. */
async function entitiesOf(project: Source): Promise<Source[]> {
  const levels = [project, ...project.at("worlds").items()].flatMap((world) => world.at("levels").items());
  const layers: Source[][] = [];
  for (const level of levels) {
    const link = level.at("externalRelPath");
    const path = level.at("layerInstances").absent ? link.parse(maybe(text)) : undefined;
    const whole = path ? await project.context.document(path, link.place, "level") : level;
    layers.push(whole.at("layerInstances").items());
  }
  return layers.flat().flatMap((layer) => layer.at("entityInstances").items());
}

function entityType(definition: Source, placed: readonly Source[], enums: Declarations["enums"]): string {
  const members = new Map<string, Member>([
    ["ldtk:iid", { type: "string", optional: placed.some((entity) => entity.at("iid").absent) }],
    ["ldtk:pivotX", { type: "number" }],
    ["ldtk:pivotY", { type: "number" }],
    ["ldtk:tags", { type: "string[]", optional: true }],
    ["ldtk:tile", { type: TILE, optional: true }],
  ]);
  // LDtk saves a level even if a required field is empty, so the levels have the last word.
  const given = groupBy(
    placed.flatMap((entity) => entity.at("fieldInstances").items()),
    (field) => field.get("__identifier"),
  );
  for (const field of definition.at("fieldDefs").items()) {
    const { identifier: name, __type: kind, canBeNull = true } = field.parse(FIELD);
    const itemKind = /^Array<(.*)>$/.exec(kind)?.[1];
    const values = (given.get(name) ?? []).map((each) => each.get("__values") ?? each.get("__value") ?? null);
    const type = typeOfKind(itemKind ?? kind, values.flat(), enums);
    if (type === undefined) {
      field
        .at("__type")
        .warn("unsupported", `Field ${quote(name)} has the unknown type ${quote(kind)}, so it is left out.`);
      continue;
    }
    const lacking = values.length < placed.length;
    if (itemKind === undefined) {
      members.set(name, { type, optional: canBeNull || lacking || values.includes(null) });
    } else {
      const hasGaps = canBeNull || values.some((list) => Array.isArray(list) && list.includes(null));
      members.set(name, { type: hasGaps ? `Array<${type} | "">` : `Array<${type}>`, optional: lacking });
    }
  }
  return recordOf(members);
}

function typeOfKind(
  kind: string,
  values: readonly unknown[],
  enums: Declarations["enums"],
): string | undefined {
  const name = /^(?:Local|Extern)Enum\.(.*)$/.exec(kind)?.[1];
  if (name === undefined) return KINDS.get(kind);
  if (!enums.has(name)) return "string";
  // A level keeps a value that its enum has lost or renamed.
  const known = new Set(enums.get(name)!.values);
  const strays = values.filter((value): value is string => typeof value === "string" && !known.has(value));
  return unionOf([`Enums[${literal(name)}]`, ...strays.map(literal)]);
}

/** The tiles that stand for a layer's named values. */
function valuesOf(layer: Source): { name: string; type: string }[] {
  const groups = new Map(
    layer
      .at("intGridValuesGroups")
      .map((group) => [group.get("uid"), group.at("identifier").parse(maybe(text))]),
  );
  const layerName = layer.at("identifier").parse(maybe(text));
  return layer
    .at("intGridValues")
    .items()
    .flatMap((item, index) => {
      const { value = index + 1, identifier: name } = item.parse(VALUE);
      if (!name) return [];
      const marks = [name, groups.get(item.get("groupUid")), layerName && `${layerName}:${value}`];
      const members = new Map<string, Member>(
        marks.flatMap((mark) => (mark ? [[mark, { type: "true" }]] : [])),
      );
      members
        .set("ldtk:value", { type: literal(value) })
        .set("ldtk:color", { type: "string", optional: true });
      return [{ name, type: recordOf(members) }];
    });
}
