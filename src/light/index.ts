export { daylight } from "./daylight.ts";
export type { Viewer } from "./fog-watcher.ts";
export { Fog, type FogOptions, type FogState } from "./fog.ts";
export { Light, type LightOptions } from "./light.ts";
export { Lighting, type LightingOptions } from "./lighting.ts";
