export { diffMaps } from "./compare/diff.ts";
export type { MapDifference, MergeConflict, Whereabouts } from "./compare/findings.ts";
export { mergeMaps, type MergeOptions, type MergeResult } from "./compare/merge.ts";
export {
  exportLayer,
  importLayer,
  type ImportLayerOptions,
  linkLayer,
  type LinkLayerOptions,
} from "./shared-layers.ts";
