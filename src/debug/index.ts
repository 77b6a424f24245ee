export { DebugOverlay, type DebugOverlayOptions } from "./debug-overlay.ts";
export { CollisionOverlay, type CollisionOverlayOptions } from "./collision-overlay.ts";
