export { type Collision, createCollision, type Liquid } from "./collision.ts";
export { GridWalker, type GridWalkerOptions, walkerAt, type WalkOptions } from "./movers/grid-walker.ts";
export { keepApart } from "./movers/keep-apart.ts";
export type { Contact } from "./movers/mover.ts";
export { type SideMoveOptions, SideMover, type SideMoverOptions } from "./movers/side-mover.ts";
export { TopDownMover, type TopDownMoverOptions } from "./movers/top-down-mover.ts";
export type { WalkerEvents } from "./movers/walker-events.ts";
export type { CollisionOptions } from "./options.ts";
export type { SolidReason } from "./part.ts";
export type { Agent } from "./paths/agent.ts";
export type { FieldPlace } from "./paths/field-goals.ts";
export {
  findPath,
  findReachable,
  type PathCell,
  type PathOptions,
  type ReachableCell,
  type SearchOptions,
} from "./paths/find-path.ts";
export { FlowField, type FlowFieldOptions } from "./paths/flow-field.ts";
export { findOpenCell } from "./paths/open-cell.ts";
export type { Costs } from "./paths/own-costs.ts";
export { type StraightenOptions, straightenPath, type Waypoint } from "./paths/straighten.ts";
export type { Direction } from "./paths/topology.ts";
export type { MapPlace } from "./piece.ts";
export { findCollisionProblems } from "./problems.ts";
export type { GroundPoint, RayHit } from "./raycast.ts";
export { type CollisionRules, DEFAULT_RULES } from "./rules.ts";
export type { CollisionShape } from "./shapes-in.ts";
export { findVisible, type SightOptions } from "./sight/find-visible.ts";
export type { VisibleCells } from "./sight/visible-cells.ts";
export type { TileAt } from "./tiles-at.ts";
