export {
  type CanvasRenderer,
  type CanvasTarget,
  createCanvasRenderer,
  type DrawMapOptions,
  type DrawTileOptions,
} from "./renderer.ts";
