import { badArgument } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import { FROM_ABOVE, type Projection } from "../core/projection.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformPoint, translate } from "./affine.ts";
import type { Grid } from "./grid.ts";
import { gridOf } from "./grid-of.ts";
import { boxAround } from "./rect.ts";

/** A projection, null for none, or `authored` for the map's own. */
export type ProjectionChoice = Projection | null | "authored";

/** One map seen through one projection. The view is measured in the map's own pixels; as authored, it is the picture. */
export class MapView {
  /** From a step on the ground to one in the view. */
  readonly axes: Readonly<Affine>;
  readonly lift: number;
  /** Whether the projection differs from the map's own in more than its lift. */
  readonly crossed: boolean;
  /** Whether diamonds are shown as flat squares, in which the sides of raised blocks have no place. */
  readonly topsOnly: boolean;
  /** From the map's own ground to the view. */
  readonly fromGround: Readonly<Affine>;
  readonly fromPicture: Readonly<Affine>;
  readonly toPicture: Readonly<Affine>;
  /** From a cell's anchor to the point of the picture at which its tile stands: amid a diamond, and under a square. */
  readonly foot: Readonly<Point>;
  /** How far up the view a cell's outline reaches from that point. */
  readonly cellRise: number;
  /** Half the width of a cell that shows as a diamond, and otherwise 0. */
  readonly diamondReach: number;

  constructor(map: TileMap, { xAxis, yAxis, lift }: Projection) {
    const grid = gridOf(map);
    const own = grid.projection;
    const axes = (this.axes = { a: xAxis.x, b: xAxis.y, c: yAxis.x, d: yAxis.y, e: 0, f: 0 });
    this.lift = lift;
    this.crossed = (["a", "b", "c", "d"] as const).some((key) => Math.abs(axes[key] - own[key]) > 1e-12);
    this.topsOnly = map.orientation === "isometric" && lift === 0 && axes.b === 0 && axes.c === 0;
    this.fromGround = { ...axes, e: own.e, f: own.f };
    this.fromPicture = this.crossed ? multiply(this.fromGround, invert(own), identity()) : identity();
    this.toPicture = this.crossed ? invert(this.fromPicture) : identity();

    const outline = grid.outline(0, 0);
    const { x, y, width, height } = boxAround(outline);
    const staggered = map.orientation === "staggered" || map.orientation === "hexagonal";
    const foot = { x: x + width / 2, y: y + (!staggered && axes.b === 0 ? height : height / 2) };
    const fromAnchor = translate(identity(), -grid.anchorX(0, 0), -grid.anchorY(0, 0), identity());
    this.foot = transformPoint(multiply(fromAnchor, own, fromAnchor), foot.x, foot.y);
    const shown = boxAround(outline.map((at) => transformPoint(axes, at.x - foot.x, at.y - foot.y)));
    const diamonds = staggered
      ? map.orientation === "staggered" && !this.crossed
      : axes.a === -axes.c && axes.b === axes.d;
    this.cellRise = -shown.y;
    this.diamondReach = diamonds ? shown.width / 2 : 0;
  }
}

/** Enough for a main view, a minimap and a switch between them, but a projection may change with every frame. */
const VIEWS_KEPT = 4;
const views = new WeakMap<Grid, MapView[]>();

/** A map seen through a projection. Equal projections give the same object, so caches can be keyed on it. */
export function viewOf(map: TileMap, choice: ProjectionChoice = "authored"): MapView {
  const projection = checkProjection((choice === "authored" ? map.projection : choice) ?? FROM_ABOVE);
  const { xAxis, yAxis } = projection;
  let known = views.get(gridOf(map));
  if (!known) views.set(gridOf(map), (known = []));
  for (const view of known) {
    const { a, b, c, d } = view.axes;
    if (a === xAxis.x && b === xAxis.y && c === yAxis.x && d === yAxis.y && view.lift === projection.lift)
      return view;
  }
  if (known.unshift(new MapView(map, projection)) > VIEWS_KEPT) known.pop();
  return known[0]!;
}

/** Returns the value if it is a projection that can be undone, and throws otherwise. */
export function checkProjection(projection: Projection): Projection {
  const { xAxis, yAxis, lift } = projection;
  const area = xAxis?.x * yAxis?.y - xAxis?.y * yAxis?.x;
  if (area !== 0 && Number.isFinite(area + lift)) return projection;
  throw badArgument(
    'A projection is "authored", null, what isometricProjection() gives, or { xAxis, yAxis, lift } with axes that are not in line.',
  );
}
