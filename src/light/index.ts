export { daylight } from "./daylight.ts";
export { Fog } from "./fog.ts";
export { Light, type LightOptions } from "./light.ts";
export { Lighting, type LightingOptions } from "./lighting.ts";
