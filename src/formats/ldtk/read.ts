import { quote } from "../../core/errors.ts";
import { infer, type Properties } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import { fillCovers } from "../../grid/stacks/covers.ts";
import { maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { foreign } from "../tiled/foreign-types.ts";
import { readArt } from "./art.ts";
import { readBackground } from "./background.ts";
import { type Entity, readEntities } from "./entities.ts";
import { readFields } from "./fields.ts";
import { type Instance, readInstance, roleOf } from "./instance.ts";
import { readIntGrid } from "./int-grid.ts";
import { layoutOf } from "./layout.ts";
import { findLevel, type Level, levelsOf } from "./levels.ts";
import { Palette } from "./palette.ts";
import { withScaling } from "./parallax.ts";
import type { LdtkReading } from "./reading.ts";
import { color } from "./scalars.ts";
import { upgradeLayers } from "./upgrade.ts";
import "../common-code.ts";

const CONTENT = schemaOf({ __bgColor: maybe(color) });
const NEIGHBOUR = schemaOf({ dir: text, levelIid: maybe(text), levelUid: maybe(text) });

/** Reads one level of an LDtk project, by iid, identifier, `World/Level` or uid, or else the first. */
export async function readLdtkLevel(project: Source, wanted: string | undefined): Promise<TileMap> {
  const level = findLevel(project, wanted);
  const source = await contentOf(level);
  const { __bgColor: background = oldColorOf(project) } = source.parse(CONTENT);
  const listed = source.at("layerInstances");
  if (listed.absent) throw listed.mismatch("a list");
  const instances = upgradeLayers(project, listed).map((item) => readInstance(project, item));

  const map = new TileMap({
    ...layoutOf(level, instances),
    backgroundColor: background?.toLowerCase(),
    // LDtk's layers line up when the view is at the middle of the level.
    parallaxOriginX: level.width / 2,
    parallaxOriginY: level.height / 2,
  });
  map.format = "ldtk";
  const entities = await addLayers(
    { project, map, palette: new Palette(project, map), levelSize: level },
    level,
    source,
    instances,
  );

  const ids = new Map(entities.flatMap(({ iid, object }) => (iid === undefined ? [] : [[iid, object.id]])));
  for (const { source: entity, instance, object } of entities) {
    const origin = { x: instance.look.offsetX, y: instance.look.offsetY };
    readFields(entity, object.properties, { project, ids, grid: instance.grid, origin });
  }
  readFields(source, map.properties, { project, ids, grid: map.tileWidth, origin: { x: 0, y: 0 } });
  describeLevel(project, level, map.properties);
  fillCovers(map);
  return map;
}

/** Before LDtk 0.6 a project has one colour for all its levels. Since then, that key colours the editor round them. */
function oldColorOf(project: Source): string | undefined {
  return project.get("worldLayout") === undefined ? project.at("bgColor").parse(maybe(color)) : undefined;
}

/** What holds a level's layers: its entry in the project, or its own file. */
async function contentOf({ source, name }: Level): Promise<Source> {
  const path = source.at("externalRelPath");
  if (path.absent || !source.at("layerInstances").absent) return source;
  return source.context.document(path.parse(text), path.place, `file of level ${quote(name)}`);
}

/** Adds a level's layers to its map, back to front, and returns their entities. */
async function addLayers(
  reading: LdtkReading,
  level: Level,
  source: Source,
  instances: readonly Instance[],
): Promise<Entity[]> {
  const { map } = reading;
  // The first tileset starts at gid 1, so the cells of the IntGrid that is read first are the values themselves.
  const rank = (instance: Instance): number => (roleOf(instance) === "collision" ? 0 : 1);
  const values = new Map<Instance, TileLayer>();
  for (const instance of instances
    .filter(({ type }) => type === "IntGrid")
    .toSorted((a, b) => rank(a) - rank(b)))
    values.set(instance, await readIntGrid(reading, instance));

  const background = await readBackground(reading, level, source);
  if (background) map.addLayer(background);
  const entities: Entity[][] = [];
  for (const instance of instances.toReversed()) {
    if (instance.type === "Entities") {
      const read = await readEntities(reading, instance);
      map.addLayer(withScaling(read.layer, instance));
      entities.push(read.entities);
    } else {
      for (const layer of [values.get(instance), await readArt(reading, instance)])
        if (layer) map.addLayer(withScaling(layer, instance));
    }
  }
  return entities.flat();
}

/** No LDtk name holds a colon, so these are no field's. */
function describeLevel(project: Source, level: Level, into: Properties): void {
  const { byId } = levelsOf(project);
  const neighbours = level.source
    .at("__neighbours")
    .items()
    .map((item) => {
      const { dir, levelUid = "", levelIid: iid = levelUid } = item.parse(NEIGHBOUR);
      return { dir, iid, identifier: byId.get(iid)?.name ?? "" };
    });
  into
    .set("ldtk:identifier", level.name)
    .set("ldtk:iid", level.id)
    .set("ldtk:world", level.world)
    .set("ldtk:worldX", level.x)
    .set("ldtk:worldY", level.y)
    .set("ldtk:worldDepth", level.depth)
    .set("ldtk:width", level.width)
    .set("ldtk:height", level.height)
    .setTyped("ldtk:neighbours", foreign(infer(neighbours)));
}
