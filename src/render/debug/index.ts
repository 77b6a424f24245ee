export { DebugOverlay, type DebugOverlayOptions } from "./debug-overlay.ts";
