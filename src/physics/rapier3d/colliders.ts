import type RAPIER from "@dimforge/rapier3d-compat";
import type { Block, Material, Merged } from "../../collision/blocks.ts";
import { checkCollision, type Collision } from "../../collision/collision.ts";
import type { Box } from "../../collision/convex.ts";
import { FLOOR, LIQUID, sidesFacing, SOLID } from "../../collision/part.ts";
import type { MapPlace } from "../../collision/piece.ts";
import type { GroundPoint } from "../../collision/raycast.ts";
import { badArgument, checkChoice } from "../../core/errors.ts";
import type { Point } from "../../core/geometry.ts";
import { groupBy } from "../../core/group-by.ts";
import { checkColliderOptions } from "../options.ts";
import { nameOf } from "../outline.ts";
import { placeNear } from "../place-of.ts";
import type { RapierAdapter } from "../rapier/adapter.ts";
import { canBuild, type ColliderSpec, signatureOf, sturdy } from "../rapier/collider-spec.ts";
import { RapierColliders, type RapierOptions } from "../rapier/rapier-colliders.ts";
import type { Collider, Rapier, RapierWorld, Vector } from "../rapier/rapier-types.ts";
import { prismsOf } from "./prisms.ts";
import { type Corner, type Facet, levelFacet, spread, wallFacet, wallsOf } from "./surface.ts";

/** How to make colliders for Rapier in three dimensions. */
export interface Rapier3dColliderOptions extends RapierOptions {
  /**
   * The world's up axis. With `y` (the default) the ground's y is the world's z; with `z` the axes are the ground's
   * own. With `z`, also call your character controller's `setUp`.
   */
  up?: "y" | "z" | undefined;
  /** Whether floors are made too. Default: true. */
  floors?: boolean | undefined;
}

/** A map's fixed colliders in a three-dimensional Rapier world. */
export interface Rapier3dColliders extends RapierAdapter<
  RAPIER.Collider,
  RAPIER.RigidBody,
  RAPIER.Vector,
  RAPIER.PhysicsHooks
> {
  /** A point of the world from one of the ground. */
  toWorld(point: GroundPoint): RAPIER.Vector;
  /** A point of the ground, with its height, from one of the world. */
  toGround(point: RAPIER.Vector): Point & { z: number };
}

/**
 * Adds a map's solids and floors to a three-dimensional Rapier world.
 *
 * Solids rise `blockHeight` from their layer. A floor with no room under it is filled down to the one below, to make a
 * step. A bridge is a sixteenth of a cell thick, and the lowest floors are a whole cell thick. A solid `outside` rises
 * four cells over the highest block.
 *
 * On an infinite map, an `emptyGround` floor is an endless half-space. If the map has a sunken layer, that floor
 * reaches only as far as the blocks of 32x32 cells that hold something.
 *
 * @example
 * const colliders = createRapier3dColliders(createCollision(map), RAPIER, world, { up: "y" });
 * colliders.sync();
 * world.step();
 */
export function createRapier3dColliders(
  collision: Collision,
  rapier: typeof RAPIER,
  world: RAPIER.World,
  options: Rapier3dColliderOptions = {},
): Rapier3dColliders {
  checkColliderOptions("createRapier3dColliders", options, [
    "up",
    "floors",
    "pixelsPerMeter",
    "collisionGroups",
  ]);
  checkChoice("an up axis", options.up ?? "y", ["y", "z"]);
  if (rapier && "ConvexPolygon" in rapier)
    throw badArgument("This Rapier has two dimensions. Use tilewright/rapier2d.");
  return new Rapier3dColliderSet(checkCollision(collision), rapier, world, { ...options });
}

/**
 * In metres: how far each face's corners are moved out, so that no two faces share any. Rapier lets contacts lean at an edge
 * that is shared, and near a joint that makes bodies snag or veer.
 */
const APART = 1e-4;
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };

class Rapier3dColliderSet extends RapierColliders {
  readonly #rapier: typeof RAPIER;
  readonly #options: Rapier3dColliderOptions;

  constructor(
    collision: Collision,
    rapier: typeof RAPIER,
    world: RAPIER.World,
    options: Rapier3dColliderOptions,
  ) {
    super(collision, rapier as unknown as Rapier, world as unknown as RapierWorld, options);
    this.#rapier = rapier;
    this.#options = options;
    this.start();
  }

  toWorld({ x, y, z = 0 }: GroundPoint): RAPIER.Vector {
    return this.#swap({ x, y, z }, 1 / this.pixelsPerMeter);
  }

  toGround(point: RAPIER.Vector): Point & { z: number } {
    return this.#swap(point, this.pixelsPerMeter);
  }

  placeOf(first: Collider | number, second: Collider | number | Vector): MapPlace | undefined {
    const touch = this.touchOf(first, second);
    if (!touch) return undefined;
    const { map } = this.collision;
    const { x, y, z } = this.toGround(touch.point as RAPIER.Vector);
    const { flags } = touch.own.material;
    const place = placeNear(
      this.finder,
      flags === SOLID ? SOLID | FLOOR : flags,
      (x - map.x) / map.scale,
      (y - map.y) / map.scale,
      (z - map.z) / map.scale,
    );
    return place ?? { layer: undefined, cell: undefined, object: undefined };
  }

  protected override regions(within?: readonly Box[]): Box[] {
    const { solids } = this.collision;
    const areas = within ? new Set(within.flatMap((box) => solids.areasNear(box))) : solids.areas;
    return [...super.regions(within), ...(solids.finite ? areas : [])];
  }

  /** A floor that is everywhere on an infinite map has no last block. As a half-space it would fill a sunken layer. */
  protected override endlessSpecs(): readonly ColliderSpec[] {
    const { solids } = this.collision;
    if (
      solids.finite ||
      !solids.levelIsFloor ||
      this.#options.floors === false ||
      solids.layers.some(({ z, idle }) => z < 0 && !idle)
    )
      return super.endlessSpecs();
    const shape = (): RAPIER.Shape => new this.#rapier.HalfSpace(this.#swap({ x: 0, y: 0, z: 1 }, 1));
    const material = { flags: SOLID, z: -Infinity, topZ: 0, friction: undefined, restitution: undefined };
    return [{ key: "floor", signature: [], role: "surface", material, shape }];
  }

  protected specsOf(block: Block): ColliderSpec[] {
    const { floors = true, liquids = false } = this.#options;
    const { merged, solids, tops, bottoms } = prismsOf(this.set.blocks, block, floors, liquids);
    // Each prism keeps its own height, so those of any height can share a collider.
    const kindOf = ({ material: { flags, friction, restitution } }: Merged): string =>
      `${flags} ${friction} ${restitution}`;
    return [...groupBy(merged, kindOf)].flatMap(([kind, prisms]): ColliderSpec[] => {
      const { material } = prisms[0]!;
      if (material.flags === LIQUID) return this.#compound(block, "sensor", kind, prisms);
      if (material.flags !== SOLID) {
        const walls = wallsOf(prisms, solids, ({ nx, ny }) => (material.flags & sidesFacing(nx, ny)) !== 0);
        return [...groupBy(walls, ({ line }) => nameOf(line))].flatMap(([name, group]) => {
          const { line, from } = group[0]!;
          return this.#mesh(block, "one-way", kind + name, material, group.map(wallFacet)).map((spec) => ({
            ...spec,
            face: { nx: line.nx, ny: line.ny, ...from },
          }));
        });
      }
      const facets = [
        ...wallsOf(prisms, solids).map(wallFacet),
        ...tops
          .filter((each) => kindOf(each) === kind)
          .map((each) => levelFacet(each.shape, each.material.topZ, true)),
        ...bottoms
          .filter((each) => kindOf(each) === kind)
          .map((each) => levelFacet(each.shape, each.material.z, false)),
      ];
      const cores: Merged[] = [];
      for (const prism of prisms) {
        const shape = this.coreOf(prism.shape);
        const z = prism.material.z + this.coreDepth;
        const topZ = prism.material.topZ - this.coreDepth;
        if (shape && z < topZ) cores.push({ shape, material: { ...prism.material, z, topZ } });
      }
      return [
        ...this.#mesh(block, "surface", kind, material, facets),
        ...this.#compound(block, "core", kind, cores),
        ...this.#compound(block, "volume", kind, prisms),
      ];
    });
  }

  /** Between the ground's axes and the world's, in either direction. */
  #swap({ x, y, z }: RAPIER.Vector, scale: number): RAPIER.Vector {
    return this.#options.up === "z"
      ? { x: x * scale, y: y * scale, z: z * scale }
      : { x: x * scale, y: z * scale, z: y * scale };
  }

  /** In metres from a point. */
  #coordinates({ x, y, z }: Corner, from: Corner): [number, number, number] {
    const point = this.#swap({ x: x - from.x, y: y - from.y, z: z - from.z }, this.scale);
    return [point.x, point.y, point.z];
  }

  #mesh(
    { left, top }: Block,
    role: ColliderSpec["role"],
    kind: string,
    material: Material,
    facets: readonly Facet[],
  ): ColliderSpec[] {
    const { TriMesh, TriMeshFlags } = this.#rapier;
    const { scale } = this;
    const isZUp = this.#options.up === "z";
    const vertices: number[] = [];
    const indices: number[] = [];
    for (const facet of facets) {
      const first = vertices.length / 3;
      const corners = spread(facet, APART / scale);
      // Swapping two axes is a mirror, which turns faces inside out.
      for (const { x, y, z } of isZUp ? corners : corners.toReversed())
        vertices.push((x - left) * scale, (isZUp ? y - top : z) * scale, (isZUp ? z : y - top) * scale);
      for (let index = 2; index < facet.length; index++)
        indices.push(first, first + index - 1, first + index);
    }
    const shape = (): RAPIER.Shape =>
      new TriMesh(new Float32Array(vertices), new Uint32Array(indices), TriMeshFlags.FIX_INTERNAL_EDGES);
    return facets.length === 0
      ? []
      : [{ key: role + kind, signature: vertices.concat(indices, indices.length), role, material, shape }];
  }

  #compound(
    { left, top }: Block,
    role: ColliderSpec["role"],
    kind: string,
    all: readonly Merged[],
  ): ColliderSpec[] {
    const { Compound, ConvexPolyhedron, Cuboid } = this.#rapier;
    const parts = all.flatMap(({ shape: given, material: { z, topZ } }) => {
      const base = sturdy(given, this.scale);
      if (!base) return [];
      const middle = { x: (base.left + base.right) / 2, y: (base.top + base.bottom) / 2, z: (z + topZ) / 2 };
      const corners = (): Corner[] => [...levelFacet(base, z, true), ...levelFacet(base, topZ, true)];
      const shape = base.isBox
        ? new Cuboid(...this.#coordinates({ x: base.right, y: base.bottom, z: topZ }, middle))
        : new ConvexPolyhedron(
            new Float32Array(corners().flatMap((corner) => this.#coordinates(corner, middle))),
            null,
          );
      const centre = this.#swap({ x: middle.x - left, y: middle.y - top, z: middle.z }, this.scale);
      return base.isBox || canBuild(shape) ? [{ shape, centre }] : [];
    });
    const shape = (): RAPIER.Shape =>
      new Compound(
        parts.map((part) => part.shape),
        parts.map(({ centre }) => centre),
        parts.map(() => UNTURNED),
      );
    const signature = signatureOf(all.map((each) => each.shape));
    for (const { material } of all) signature.push(material.z, material.topZ);
    return parts.length === 0
      ? []
      : [{ key: role + kind, signature, role, material: all[0]!.material, shape }];
  }
}
