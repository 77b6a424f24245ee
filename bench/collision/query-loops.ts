import { MapObject, ObjectLayer, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import { type Collision, createCollision } from "tilewright/collision";
import { seeded } from "../frames/workload.ts";
import { cave, CELL, mapOf } from "./maps.ts";

const SIDE = 256;
/** How many queries a loop makes. */
export const POINTS = 20_000;

/** A cave with flipped slopes, water, ladders, a raised floor and objects, so that every branch of a query runs. */
function makeCollision(): Collision {
  const random = seeded(11);
  const tileset = new Tileset({ image: { width: 5 * CELL, height: CELL }, tileWidth: CELL });
  ["solid", "water", "ladder"].forEach((name, id) => tileset.tile(id).properties.set(name, true));
  tileset.tile(3).shapes = [
    new MapObject({
      points: [
        { x: 0, y: CELL },
        { x: CELL, y: 0 },
        { x: CELL, y: CELL },
      ],
    }),
  ];
  const map = new TileMap({ width: SIDE, height: SIDE, tilesets: [tileset], x: 0.5 });
  const others = [0, 0, 0, 2, 3, 4, withFlips(4, { horizontal: true })];
  map.addLayer(new TileLayer("Cave")).write(
    map.bounds!,
    Array.from(cave(SIDE), (rock) => rock || others[Math.floor(random() * others.length)]!),
  );
  map.addLayer(new TileLayer("Deck", { elevation: 24 })).fill(5, { col: 0, row: 0, width: SIDE, height: 64 });
  const objects = map.addLayer(new ObjectLayer("Collision"));
  for (let made = 0; made < 300; made++)
    objects.addObject({
      x: random() * SIDE * CELL,
      y: random() * SIDE * CELL,
      width: 40,
      height: 20,
      rotation: 30,
    });
  return createCollision(map);
}

/** For each kind of point query, a loop that makes it at random points. */
export function makeQueryLoops(): Record<string, () => void> {
  const collision = makeCollision();
  const plain = createCollision(mapOf(cave(SIDE)));
  const random = seeded(12);
  const points = Float64Array.from({ length: POINTS + 1 }, () => random() * SIDE * CELL);
  const at = points.map(Math.floor);
  const liquid = { surface: 0.5, depth: 0.5, bottom: 0.5 };
  const sum = new Float64Array(1);
  // A loop each, as a game would have, so that no call site sees more than one method.
  const loops: Record<string, () => void> = {
    solidAt() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += Number(collision.solidAt(at[index]!, at[index + 1]!));
    },
    "solidAt, one tile layer"() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += Number(plain.solidAt(at[index]!, at[index + 1]!));
    },
    ladderAt() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += Number(collision.ladderAt(at[index]!, at[index + 1]!));
    },
    liquidAt() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += collision.liquidAt(at[index]!, at[index + 1]!, undefined, liquid) ? liquid.depth : 0;
    },
    floorAt() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += collision.floorAt(at[index]!, at[index + 1]!, 30.5);
    },
    floorBelow() {
      for (let index = 0; index < POINTS; index++)
        sum[0]! += collision.floorBelow(at[index]!, at[index + 1]!);
    },
  };
  // A game may ask at whole pixels for a long time before its first fraction, and V8 then compiles the queries again.
  for (const loop of Object.values(loops)) for (let pass = 0; pass < 10; pass++) loop();
  at.set(points);
  return loops;
}
