import type { MapChange } from "../core/changes.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { type Match, matches } from "./find-objects.ts";
import { type GroundObject, readObject } from "./ground-object.ts";
import type { ObjectQuery } from "./query.ts";
import type { Spawn, Spawns } from "./spawns.ts";

/** The fields of a map or a layer that bear on where its objects are, or on whether a query finds them. */
const PLACING = new Set(["x", "y", "z", "scale", "skewX", "skewY", "offsetX", "offsetY", "name"]);

/** Keeps the entities of a map or a world, which are spawned already, in step with it. Returns what stops that. */
export function follow(spawns: Spawns, source: TileMap | World, query: ObjectQuery): () => void {
  if (!isWorld(source)) return followMap(spawns, source, query);
  const stops = new Map(source.maps.map((map) => [map, followMap(spawns, map, query)]));
  let isStopped = false;
  const stopLoads = source.on("load", ({ map }) => {
    spawns.add(matches([map], query));
    // A factory may have ended the game, or dropped the map.
    if (!isStopped && source.entryOf(map)) stops.set(map, followMap(spawns, map, query));
  });
  const stopUnloads = source.on("unload", ({ map }) => {
    stops.get(map)?.();
    stops.delete(map);
  });
  return () => {
    isStopped = true;
    for (const stop of [stopLoads, stopUnloads, ...stops.values()]) stop();
  };
}

function followMap(spawns: Spawns, map: TileMap, query: ObjectQuery): () => void {
  const wanted = (among?: MapObject[]): Match[] =>
    [...matches([map], query, among)].filter(([, object]) => spawns.canMake(object));
  /** Each object that has had an entity, as its factory left it: what a factory does to its object is no news to it. */
  const states = new Map<MapObject, string>();
  const remember = (among?: MapObject[]): void => {
    for (const match of wanted(among)) states.set(match[1], stateOf(readObject(...match)));
  };
  remember();

  return map.onChange((changes) => {
    const among = changes.some(mayMoveAny) ? undefined : objectsOf(changes);
    if (among?.length === 0) return;
    const found = new Map(wanted(among).map((match) => [match[1], match]));
    const stale: Spawn[] = [];
    const fresh: Match[] = [];
    const changed: [Spawn, GroundObject][] = [];
    for (const source of among ?? states.keys()) {
      const spawn = spawns.of(source);
      if (!found.has(source) && states.delete(source) && spawn) stale.push(spawn);
    }
    for (const [source, match] of found) {
      const spawn = spawns.of(source);
      if (!states.has(source)) fresh.push(match);
      // One that the game has despawned stays so.
      else if (spawn) {
        const object = readObject(...match);
        if (stateOf(object) === states.get(source)) continue;
        if (spawn.factory.update && object.className === spawn.object.className)
          changed.push([spawn, object]);
        else {
          stale.push(spawn);
          fresh.push(match);
          states.delete(source);
        }
      }
    }

    spawns.remove(stale);
    spawns.add(fresh);
    for (const [spawn, object] of changed) {
      const isRelinked = JSON.stringify(object.properties) !== JSON.stringify(spawn.object.properties);
      spawns.update(spawn, object);
      if (isRelinked) spawns.link(spawn);
    }
    if (stale.length + fresh.length > 0) spawns.mendLinks(map);
    remember(among);
  });
}

function mayMoveAny(change: MapChange): boolean {
  if ("object" in change || ("layer" in change && change.layer.type === "tile")) return false;
  // A layer's elevation is one of its properties.
  if (change.type === "layer" && change.field === "properties") return true;
  return change.type === "map" || change.type === "layer" ? PLACING.has(change.field) : true;
}

function objectsOf(changes: readonly MapChange[]): MapObject[] {
  return [...new Set(changes.flatMap((change) => ("object" in change ? change.object : [])))];
}

/** Text that differs if an entity would have been made differently. */
function stateOf({ source, layer, ...fields }: GroundObject): string {
  return JSON.stringify([fields, layer.id, source.opacity, source.text]);
}
