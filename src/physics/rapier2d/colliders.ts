import type RAPIER from "@dimforge/rapier2d-compat";
import type { Block, Material } from "../../collision/blocks.ts";
import { checkCollision, type Collision } from "../../collision/collision.ts";
import type { Convex } from "../../collision/convex.ts";
import { LIQUID, sidesFacing, SOLID } from "../../collision/part.ts";
import type { MapPlace } from "../../collision/piece.ts";
import { gridKey } from "../../core/chunk-store.ts";
import { badArgument } from "../../core/errors.ts";
import type { Point } from "../../core/geometry.ts";
import { groupBy } from "../../core/group-by.ts";
import { flatShapes, heightsOf } from "../flat-shapes.ts";
import { checkColliderOptions, type FlatColliderOptions } from "../options.ts";
import { coversOf, type Edge, exposedEdges, nameOf } from "../outline.ts";
import { placeNear } from "../place-of.ts";
import type { RapierAdapter } from "../rapier/adapter.ts";
import { canBuild, type ColliderSpec, signatureOf, sturdy } from "../rapier/collider-spec.ts";
import { RapierColliders, type RapierOptions } from "../rapier/rapier-colliders.ts";
import type { Collider, Rapier, RapierWorld, Vector } from "../rapier/rapier-types.ts";

/** How to make colliders for Rapier in two dimensions. */
export interface Rapier2dColliderOptions extends RapierOptions, FlatColliderOptions {}

/** A map's fixed colliders in a two-dimensional Rapier world, whose y runs down as the map's does. */
export interface Rapier2dColliders extends RapierAdapter<
  RAPIER.Collider,
  RAPIER.RigidBody,
  RAPIER.Vector,
  RAPIER.PhysicsHooks
> {
  /** A point of the world from one of the ground. */
  toWorld(point: Readonly<Point>): RAPIER.Vector;
  /** A point of the ground from one of the world. */
  toGround(point: RAPIER.Vector): Point;
}

/**
 * Adds a map's solids to a two-dimensional Rapier world.
 *
 * Each block of solids is three colliders, so a query may report more than one. Beside a sharp corner at which an
 * outline ends or crosses itself, Rapier can take an open point to be inside. `collision.solidAt` is exact.
 *
 * @example
 * const colliders = createRapier2dColliders(createCollision(map), RAPIER, world, { pixelsPerMeter: 16 });
 * colliders.sync();
 * world.step(events, colliders.hooks);
 */
export function createRapier2dColliders(
  collision: Collision,
  rapier: typeof RAPIER,
  world: RAPIER.World,
  options: Rapier2dColliderOptions = {},
): Rapier2dColliders {
  checkColliderOptions("createRapier2dColliders", options, ["z", "pixelsPerMeter", "collisionGroups"]);
  if (rapier && "ConvexPolyhedron" in rapier)
    throw badArgument("This Rapier has three dimensions. Use tilewright/rapier3d.");
  return new Rapier2dColliderSet(checkCollision(collision), rapier, world, { ...options });
}

class Rapier2dColliderSet extends RapierColliders {
  readonly #rapier: typeof RAPIER;
  readonly #options: Rapier2dColliderOptions;

  constructor(
    collision: Collision,
    rapier: typeof RAPIER,
    world: RAPIER.World,
    options: Rapier2dColliderOptions,
  ) {
    super(collision, rapier as unknown as Rapier, world as unknown as RapierWorld, options);
    this.#rapier = rapier;
    this.#options = options;
    this.start();
  }

  toWorld({ x, y }: Readonly<Point>): RAPIER.Vector {
    return { x: x / this.pixelsPerMeter, y: y / this.pixelsPerMeter };
  }

  toGround({ x, y }: RAPIER.Vector): Point {
    return { x: x * this.pixelsPerMeter, y: y * this.pixelsPerMeter };
  }

  placeOf(first: Collider | number, second: Collider | number | Vector): MapPlace | undefined {
    const touch = this.touchOf(first, second);
    if (!touch) return undefined;
    const { map, solids } = this.collision;
    const { x, y } = this.toGround(touch.point);
    Object.assign(this.finder, heightsOf(solids, this.#options));
    return placeNear(this.finder, touch.own.material.flags, (x - map.x) / map.scale, (y - map.y) / map.scale);
  }

  protected specsOf(block: Block): ColliderSpec[] {
    const { merged, pieces } = flatShapes(this.set.blocks, block, this.#options);
    const covers = coversOf(pieces.filter(({ part }) => part.flags & SOLID));
    return [...groupBy(merged, ({ material }) => material)].flatMap(([material, group]): ColliderSpec[] => {
      const shapes = group.map(({ shape }) => shape);
      if (material.flags === LIQUID) return this.#compound(block, "sensor", material, shapes);
      if (material.flags !== SOLID)
        return this.#faces(
          block,
          material,
          exposedEdges(shapes, covers, ({ nx, ny }) => (material.flags & sidesFacing(nx, ny)) !== 0),
        );
      return [
        ...this.#outline(block, "surface", material, exposedEdges(shapes, covers)),
        ...this.#compound(
          block,
          "core",
          material,
          shapes.map((shape) => this.coreOf(shape)).filter((core) => core !== undefined),
        ),
        ...this.#compound(block, "volume", material, shapes),
      ];
    });
  }

  /** One collider for each line that one-way faces lie in. */
  #faces(block: Block, material: Material, edges: readonly Edge[]): ColliderSpec[] {
    return [...groupBy(edges, ({ line }) => nameOf(line))].flatMap(([name, group]) => {
      const { line, from } = group[0]!;
      return this.#outline(block, "one-way", material, group).map((spec) => ({
        ...spec,
        key: spec.key + name,
        face: { nx: line.nx, ny: line.ny, ...from },
      }));
    });
  }

  #outline(
    { left, top }: Block,
    role: ColliderSpec["role"],
    material: Material,
    edges: readonly Edge[],
  ): ColliderSpec[] {
    const { scale } = this;
    const vertices: number[] = [];
    // Edges that meet must share a vertex, for Rapier to know the corner between them.
    const known = new Map<number, number>();
    const indexOf = ({ x, y }: Point): number => {
      const key = gridKey(
        Math.round(x * 64) - Math.round(left * 64),
        Math.round(y * 64) - Math.round(top * 64),
      );
      if (!known.has(key)) known.set(key, vertices.push((x - left) * scale, (y - top) * scale) / 2 - 1);
      return known.get(key)!;
    };
    const indices: number[] = [];
    for (const { from, to } of edges) indices.push(indexOf(from), indexOf(to));
    const shape = (): RAPIER.Shape =>
      new this.#rapier.Polyline(
        new Float32Array(vertices),
        new Uint32Array(indices),
        this.#rapier.PolylineFlags.ORIENTED,
      );
    return edges.length === 0
      ? []
      : [
          {
            key: role + JSON.stringify(material),
            signature: vertices.concat(indices, indices.length),
            role,
            material,
            shape,
          },
        ];
  }

  #compound(
    { left, top }: Block,
    role: ColliderSpec["role"],
    material: Material,
    all: readonly Convex[],
  ): ColliderSpec[] {
    const { Compound, ConvexPolygon, Cuboid } = this.#rapier;
    const { scale } = this;
    const parts: { shape: RAPIER.Shape; centre: Point }[] = [];
    for (const given of all) {
      const convex = sturdy(given, scale);
      if (!convex) continue;
      const x = (convex.left + convex.right) / 2;
      const y = (convex.top + convex.bottom) / 2;
      const shape = convex.isBox
        ? new Cuboid((convex.right - x) * scale, (convex.bottom - y) * scale)
        : new ConvexPolygon(
            new Float32Array(convex.points.flatMap((at) => [(at.x - x) * scale, (at.y - y) * scale])),
            false,
          );
      if (convex.isBox || canBuild(shape))
        parts.push({ shape, centre: { x: (x - left) * scale, y: (y - top) * scale } });
    }
    const shape = (): RAPIER.Shape =>
      new Compound(
        parts.map((part) => part.shape),
        parts.map(({ centre }) => centre),
        parts.map(() => 0),
      );
    return parts.length === 0
      ? []
      : [{ key: role + JSON.stringify(material), signature: signatureOf(all), role, material, shape }];
  }
}
