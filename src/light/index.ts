export { Fog, type FogOptions, type FogState } from "./fog.ts";
export type { Viewer } from "./fog-watcher.ts";
