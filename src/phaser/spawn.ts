import * as Phaser from "phaser";
import type { TileMap } from "../core/tile-map.ts";
import { type FactorySteps, readFactories } from "../objects/factory.ts";
import type { ObjectQuery } from "../objects/query.ts";
import { createSpawner, type Spawner } from "../objects/spawner.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import type { TileSprites } from "./tile-sprites.ts";

/** Spawns a map's objects, or those of a world's maps as they come and go, until a game object that shows it is destroyed. */
export function spawnInto(
  display: Phaser.GameObjects.GameObject & { readonly map: TileMap | World },
  sprites: TileSprites,
  factories: object,
  query: ObjectQuery | undefined,
): Spawner {
  const steps = Array.from(readFactories(factories), ([className, own]): [string, FactorySteps<unknown>] => [
    className,
    {
      create: (object) => own.create(object),
      link: (entity, references, object) => own.link?.(entity, references, object),
      ...(own.update && { update: (entity, object) => own.update!(entity, object) }),
      destroy(entity, object) {
        own.destroy?.(entity, object);
        if (entity instanceof Phaser.GameObjects.GameObject) entity.destroy();
        sprites.destroyOf(object.source);
      },
    },
  ]);
  const spawner = createSpawner(Object.fromEntries(steps), { hideObjects: true });
  const { map } = display;
  const spawn = (each: TileMap): unknown =>
    // Not every map of a world has the layer.
    isWorld(map) && typeof query?.layer === "string" && !each.findLayer(query.layer)
      ? undefined
      : spawner.spawn(each, query);
  const stops = isWorld(map)
    ? [map.on("load", (event) => spawn(event.map)), map.on("unload", (event) => spawner.despawn(event.map))]
    : [];
  display.once(Phaser.GameObjects.Events.DESTROY, () => {
    for (const stop of stops) stop();
    spawner.destroy();
  });
  for (const each of isWorld(map) ? map.maps : [map]) spawn(each);
  return spawner;
}
