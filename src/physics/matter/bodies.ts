import type Matter from "matter-js";
import type { Material, Merged } from "../../collision/blocks.ts";
import type { Convex } from "../../collision/convex.ts";
import { LIQUID } from "../../collision/part.ts";
import type { TileMap } from "../../core/tile-map.ts";

/** The bodies of one block: one for each material, by a key, with its parts by theirs. */
export type BlockBodies = Map<string, { body: Matter.Body; parts: Map<string, Matter.Body> }>;

/** How to make bodies. */
export interface BodyStyle {
  readonly friction?: number | undefined;
  readonly restitution?: number | undefined;
  readonly collisionFilter?: Matter.ICollisionFilter | undefined;
}

/**
 * Makes and changes the bodies of blocks. A block's shapes are parts of one body, which keeps Matter's broad phase short.
 * An edit swaps only the parts that differ, so that contacts with the rest carry on.
 */
export class BodyMaker {
  /** What each part was made from. */
  readonly shapes = new WeakMap<Matter.Body, Merged>();
  readonly #matter: typeof Matter;
  readonly #world: Matter.Composite;
  readonly #map: TileMap;
  readonly #style: BodyStyle;

  constructor(matter: typeof Matter, world: Matter.Composite, map: TileMap, style: BodyStyle) {
    this.#matter = matter;
    this.#world = world;
    this.#map = map;
    this.#style = style;
  }

  /** Makes a block's bodies those of these shapes. Parts that come or go are added to `changed`. */
  update(old: BlockBodies, merged: readonly Merged[], changed: Matter.Body[]): BlockBodies {
    const { Bounds, Composite } = this.#matter;
    const next: BlockBodies = new Map();
    const keys = new Map(merged.map(({ material }) => [material, ""]));
    for (const material of keys.keys()) keys.set(material, JSON.stringify(material));
    for (const each of merged) {
      const kind = keys.get(each.material)!;
      if (!next.has(kind))
        next.set(kind, { body: old.get(kind)?.body ?? this.#createBody(each.material), parts: new Map() });
      const { body, parts } = next.get(kind)!;
      const key = `${this.#map.scale} ${keyOf(each.shape)}`;
      const kept = old.get(kind)?.parts.get(key);
      const part = kept ?? parts.get(key) ?? this.#createPart(each, body);
      parts.set(key, part);
      if (!kept) changed.push(part);
    }

    for (const [kind, { body, parts }] of old) {
      for (const [key, part] of parts) if (!next.get(kind)?.parts.has(key)) changed.push(part);
      if (!next.has(kind)) Composite.remove(this.#world, body);
    }
    for (const [kind, { body, parts }] of next) {
      body.parts = [body, ...parts.values()];
      const { min, max } = Bounds.create(
        body.parts.slice(1).flatMap(({ bounds }) => [bounds.min, bounds.max]),
      );
      this.#shape(body, [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }]);
      if (!old.has(kind)) Composite.add(this.#world, body);
    }
    return next;
  }

  #createBody({ flags, friction, restitution }: Material): Matter.Body {
    const style = this.#style;
    const body = this.#matter.Body.create({ label: "Map", isStatic: true, isSensor: flags === LIQUID });
    // Being made static resets these.
    body.friction = friction ?? style.friction ?? body.friction;
    body.restitution = restitution ?? style.restitution ?? 0;
    Object.assign(body.collisionFilter, style.collisionFilter);
    return body;
  }

  #createPart(merged: Merged, parent: Matter.Body): Matter.Body {
    const { x, y, scale } = this.#map;
    const part = this.#matter.Body.create({ label: "Map", isStatic: true, isSensor: parent.isSensor });
    Object.assign(part, {
      parent,
      friction: parent.friction,
      restitution: parent.restitution,
      collisionFilter: parent.collisionFilter,
    });
    this.#shape(
      part,
      merged.shape.points.map((point) => ({ x: x + point.x * scale, y: y + point.y * scale })),
    );
    this.shapes.set(part, merged);
    return part;
  }

  /** Gives a body these corners just where they are. Matter's own setter would move them to centre their mass. */
  #shape(body: Matter.Body, corners: Matter.Vector[]): void {
    const { Axes, Bounds, Vertices } = this.#matter;
    const position = Vertices.mean(corners);
    const vertices = Vertices.create(corners, body);
    Object.assign(body, {
      vertices,
      position,
      positionPrev: { x: position.x, y: position.y },
      axes: Axes.fromVertices(vertices),
      bounds: Bounds.create(vertices),
    });
  }
}

function keyOf({ isBox, left, top, right, bottom, points }: Convex): string {
  return isBox ? `${left} ${top} ${right} ${bottom}` : JSON.stringify(points);
}
