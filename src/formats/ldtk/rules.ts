import { quote, TilewrightError } from "../../core/errors.ts";
import type { PropertyValues } from "../../core/properties.ts";
import {
  type Pair,
  printRules,
  type Rule,
  type RuleGroup,
  RULES,
  type RuleSet,
  type RuleTile,
  SEED,
} from "../../core/rule-set.ts";
import { boolean, count, integer, maybe, number, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { type Atlas, atlasOf } from "./atlas.ts";
import { definitionOf, findDefinition } from "./definitions.ts";
import type { Instance } from "./instance.ts";
import type { LdtkReading } from "./reading.ts";
import { fraction, size } from "./scalars.ts";
import { gidsOf } from "./tiles.ts";

const [whole, flag] = [maybe(integer), maybe(boolean)];
const LAYER = schemaOf({ identifier: text, gridSize: size });
const VALUE = schemaOf({ value: whole, groupUid: whole });
const GROUP = schemaOf({
  uid: whole,
  name: maybe(text),
  active: flag,
  isOptional: flag,
  biomeRequirementMode: whole,
});
const RULE = schemaOf({
  uid: integer,
  active: flag,
  breakOnMatch: flag,
  flipX: flag,
  flipY: flag,
  chance: maybe(number),
  alpha: maybe(fraction),
  outOfBoundsValue: whole,
  xModulo: whole,
  yModulo: whole,
  xOffset: whole,
  yOffset: whole,
  tileXOffset: whole,
  tileYOffset: whole,
  tileRandomXMin: whole,
  tileRandomXMax: whole,
  tileRandomYMin: whole,
  tileRandomYMax: whole,
  pivotX: maybe(number),
  pivotY: maybe(number),
  perlinActive: flag,
  perlinSeed: whole,
  perlinScale: maybe(number),
  perlinOctaves: whole,
});

/** The rules of a layer, as the model keeps them. */
export interface LayerRules {
  readonly properties: PropertyValues;
  /** Whether they may paint more than one tile layer can hold. */
  readonly mayStack: boolean;
}

/** Reads the rules that paint a layer, if any do. A level with bad ones still opens, and running them gives the error. */
export async function readRules(reading: LdtkReading, instance: Instance): Promise<LayerRules | undefined> {
  try {
    const rules = await readRuleSet(reading, instance);
    if (!rules) return undefined;
    const seed = instance.source.at("seed").parse(whole) ?? 0;
    return { properties: { [RULES]: printRules(rules), [SEED]: seed }, mayStack: mayStack(rules) };
  } catch (error) {
    if (!(error instanceof TilewrightError) || error.code !== "invalid") throw error;
    const fault = `${error.path}: ${error.reason}`;
    instance.definition.warn("invalid", `The rules of layer ${quote(instance.name)} can't be run. ${fault}`);
    return { properties: { [RULES]: JSON.stringify({ fault }) }, mayStack: false };
  }
}

async function readRuleSet(reading: LdtkReading, instance: Instance): Promise<RuleSet | undefined> {
  const { project, map, levelSize } = reading;
  const { source, definition, type, name, grid, look, shift } = instance;
  const [tileset, from] = [source.at("__tilesetDefUid"), definition.at("autoSourceLayerDefUid")];
  if (tileset.absent || (type !== "IntGrid" && (type !== "AutoLayer" || from.absent))) return undefined;
  const atlas = atlasOf(project, definitionOf(project, "tilesets", tileset));
  const groups = readGroups(instance, atlas);
  if (groups.length === 0) return undefined;
  const values = type === "IntGrid" ? definition : definitionOf(project, "layers", from);
  const blocker = definition.at("autoTilesKilledByOtherLayerUid");
  const blocking = blocker.absent ? undefined : findDefinition(project, "layers", blocker)?.parse(LAYER);
  const biome = definition.get("biomeFieldUid");
  const field = project
    .at("defs")
    .at("levelFields")
    .items()
    .find((item) => item.get("uid") === biome);

  const ids = [
    ...new Set(
      groups.flatMap(({ rules }) => rules.flatMap(({ choices }) => choices.flat().map(([id]) => id))),
    ),
  ];
  const parts = `${atlas.name} parts for ${name}`;
  const corners = ids.map((id) => atlas.cornerOf(id)).map(([x, y]) => ({ x, y }));
  const gids = await gidsOf(reading, atlas, corners, source, parts);
  const own = new Map(
    ids.map((id, index) => {
      const found = map.resolve(gids[index]!)!;
      return [id, found.tileset.name === parts ? ~found.id : found.id];
    }),
  );
  const opaque = atlas.source.at("cachedPixelData").at("opaqueTiles").parse(maybe(text)) ?? "";
  const isSince = (version: string): boolean =>
    (project.at("jsonVersion").parse(maybe(text)) ?? version).localeCompare(version, "en", {
      numeric: true,
    }) >= 0;

  return {
    source: values === definition ? name : values.parse(LAYER).identifier,
    grid,
    size: atlas.size,
    pivot: instance.tilePivot,
    sheet: atlas.name,
    parts,
    offset: [look.offsetX, look.offsetY],
    shift,
    overhang: [map.width * map.tileWidth - levelSize.width, map.height * map.tileHeight - levelSize.height],
    opaque: ids.filter((id) => opaque[id] === "1").map((id) => own.get(id)!),
    valueGroups: values
      .at("intGridValues")
      .items()
      .flatMap((item, index) => {
        const { value = index + 1, groupUid = 0 } = item.parse(VALUE);
        return [[value, (groupUid + 1) * 1000] as const];
      }),
    picksByFlip: isSince("1.3.4"),
    paintsEachFlip: isSince("1.3.0"),
    needsValuesNear: isSince("1.5.0"),
    biomeField: field?.at("identifier").parse(text),
    blocker: blocking && [blocking.identifier, blocking.gridSize],
    groups: groups.map((group) => ({
      ...group,
      rules: group.rules.map((rule) => ({
        ...rule,
        choices: rule.choices.map((tiles) => tiles.map(([id, x, y]) => [own.get(id)!, x, y] as const)),
      })),
    })),
  };
}

/** The groups that have a rule that can paint. Their tiles still have LDtk's ids. */
function readGroups(instance: Instance, atlas: Atlas): RuleGroup[] {
  const { source, definition } = instance;
  const chosen = new Set(
    source
      .at("optionalRules")
      .items()
      .map((item) => item.parse(integer)),
  );
  const readAll = (list: Source): Rule[] =>
    list.items().flatMap((item) => readRule(item, instance, atlas) ?? []);
  const groups = definition
    .at("autoRuleGroups")
    .items()
    .map((item): RuleGroup => {
      const { uid = -1, name = "", active = true, isOptional, biomeRequirementMode } = item.parse(GROUP);
      const biomes = item
        .at("requiredBiomeValues")
        .items()
        .map((value) => value.parse(text));
      return {
        name,
        on: isOptional ? chosen.has(uid) : active,
        ...(active && biomes.length > 0 && { biomes, needsAll: biomeRequirementMode === 1 }),
        rules: readAll(item.at("rules")),
      };
    });
  // The first versions have no groups.
  groups.push({ name: "", on: true, rules: readAll(definition.at("rules")) });
  return groups.filter(({ rules }) => rules.length > 0);
}

function readRule(source: Source, { grid, tilePivot }: Instance, atlas: Atlas): Rule | undefined {
  const rule = source.parse(RULE);
  const { active = true, chance = 1, alpha = 1, pivotX = 0, pivotY = 0 } = rule;
  const isStamp = source.choice("tileMode", ["Single", "Stamp"]) === "Stamp";
  const checker = source.choice("checker", ["None", "Horizontal", "Vertical"] as const);
  const idsIn = (list: Source): number[] => list.items().map((item) => item.parse(count));
  // Before LDtk 1.5 a rule has one stamp, or single tiles.
  const old = source.at("tileIds");
  const lists = old.absent
    ? source.at("tileRectsIds").items().map(idsIn)
    : isStamp
      ? [idsIn(old)]
      : idsIn(old).map((id) => [id]);
  if (!active || chance <= 0 || lists.every((ids) => ids.length === 0)) return undefined;

  const place = (ids: number[]): RuleTile[] => {
    if (!isStamp) return ids.map((id) => [id, 0, 0]);
    const corners = ids.map((id) => atlas.cornerOf(id));
    const [xs, ys] = [pivotX, pivotY].map((pivot, axis) => {
      const cells = corners.map((corner) => (corner[axis]! - atlas.padding) / (atlas.size + atlas.spacing));
      const [first, last] = [
        cells.reduce((a, b) => Math.min(a, b), Infinity),
        cells.reduce((a, b) => Math.max(a, b), 0),
      ];
      return cells.map((cell) =>
        Math.trunc((cell - first - pivot * (last - first) + tilePivot[axis]!) * grid),
      );
    });
    return ids.map((id, index) => [id, xs![index]!, ys![index]!]);
  };
  return {
    uid: rule.uid,
    pattern: source
      .at("pattern")
      .items()
      .map((item) => item.parse(whole) ?? 0),
    choices: lists.map(place),
    goesOn: !rule.breakOnMatch || undefined,
    flips: (rule.flipX ? 1 : 0) + (rule.flipY ? 2 : 0) || undefined,
    chance: chance < 1 ? chance : undefined,
    alpha: alpha < 1 ? alpha : undefined,
    outside: rule.outOfBoundsValue,
    modulo: pairOf(rule.xModulo, rule.yModulo, 1),
    phase: pairOf(rule.xOffset, rule.yOffset),
    checker: checker === "None" ? undefined : checker,
    offset: pairOf(rule.tileXOffset, rule.tileYOffset),
    scatterX: pairOf(rule.tileRandomXMin, rule.tileRandomXMax),
    scatterY: pairOf(rule.tileRandomYMin, rule.tileRandomYMax),
    noise: rule.perlinActive
      ? [rule.perlinSeed ?? 0, rule.perlinScale ?? 0.2, rule.perlinOctaves ?? 2]
      : undefined,
  };
}

function pairOf(x: number | undefined, y: number | undefined, usual = 0): Pair | undefined {
  return (x ?? usual) === usual && (y ?? usual) === usual ? undefined : [x ?? usual, y ?? usual];
}

function mayStack({ groups, grid, size: side, pivot, offset, shift }: RuleSet): boolean {
  const isLoose = (rule: Rule): boolean =>
    [rule.goesOn, rule.alpha, rule.offset, rule.scatterX, rule.scatterY].some((each) => each !== undefined) ||
    rule.choices.some((tiles) => tiles.length > 1 || tiles.some(([, x, y]) => x !== 0 || y !== 0));
  return (
    side !== grid ||
    pivot.some(Boolean) ||
    offset.join() !== shift.join() ||
    groups.some(({ rules }) => rules.some(isLoose))
  );
}
