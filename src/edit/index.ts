export {
  applyRules,
  type ApplyRulesOptions,
  emptyLevel,
  followRules,
  type FollowRulesOptions,
} from "./rules/index.ts";
export { diffMaps } from "./compare/diff.ts";
export type { MapDifference, MergeConflict } from "./compare/findings.ts";
export { mergeMaps, type MergeOptions, type MergeResult } from "./compare/merge.ts";
export { EditHistory, type EditHistoryOptions, type Transaction } from "./history/history.ts";
export { pullLink, pushLink } from "./live-links.ts";
export { floodFill, replaceTiles } from "./paint/fill.ts";
export type { Paint, PaintOptions } from "./paint/cell-writer.ts";
export {
  drawEllipse,
  drawLine,
  drawRectangle,
  drawStamp,
  type ShapeOptions,
  type StampOptions,
} from "./paint/shapes.ts";
export { applyPatch, type ApplyPatchOptions, type PatchResult } from "./patch/apply.ts";
export { patchBetween } from "./patch/between.ts";
export { afterBatch, onPatch, type OnPatchOptions, type PatchListener } from "./patch/feed.ts";
export { invertPatch } from "./patch/invert.ts";
export type { Patch } from "./patch/patch.ts";
export { squashPatches } from "./patch/squash.ts";
export { Stamp } from "./paint/stamp.ts";
export { resizeMap } from "./resize.ts";
export {
  exportLayer,
  importLayer,
  type ImportLayerOptions,
  linkLayer,
  type LinkLayerOptions,
} from "./shared-layers.ts";
export { copyTileset, replaceTileset } from "./swap-tilesets.ts";
export { paintTerrain, type Terrain } from "./terrain/paint-terrain.ts";
export { fillTerrain, type FillTerrainOptions } from "./terrain/fill-terrain.ts";
export { terrainAt } from "./terrain/terrain-at.ts";
export type { WorldLayer } from "./terrain/spanning-layer.ts";
export { updateMap } from "./update-map.ts";
export { restoreEdits, type RestoreEditsOptions, saveEdits, type WorldEdits } from "./world/saved-edits.ts";
