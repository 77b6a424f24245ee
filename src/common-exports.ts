// What the package's root exports on every platform. The loaders are added by index.ts and node/package-root.ts.

export type { AnimationInput, AnimationFrame, TileRef } from "./core/animation.ts";
export type { ChunkInput } from "./core/cell-input.ts";
export type { ChangeListener, MapChange } from "./core/changes.ts";
export type { ClassType, CustomType, EnumType } from "./core/custom-types.ts";
export { type ErrorCode, TilewrightError } from "./core/errors.ts";
export type { Cell, Point, Rect, Region } from "./core/geometry.ts";
export { type Flips, flipsOf, withFlips } from "./core/gid.ts";
export { GroupLayer } from "./core/group-layer.ts";
export type { ImagePixels, MapImage } from "./core/image.ts";
export { ImageLayer, type ImageLayerOptions } from "./core/image-layer.ts";
export { type BlendMode, elevationOf, type Layer, type LayerOptions, type LayerRole } from "./core/layer.ts";
export type { LayerLink } from "./core/layer-link.ts";
export type { Limits } from "./core/limits.ts";
export type { MapLayout, Orientation } from "./core/map-layout.ts";
export {
  MapObject,
  type MapObjectOptions,
  type ObjectShape,
  type ObjectTemplate,
  type ObjectText,
} from "./core/map-object.ts";
export { ObjectLayer, type ObjectLayerOptions } from "./core/object-layer.ts";
export { isometricProjection, type Projection } from "./core/projection.ts";
export { Properties, type Property, type PropertyValue, type PropertyValues } from "./core/properties.ts";
export type { Tile } from "./core/tile.ts";
export { TileLayer, type TileLayerOptions } from "./core/tile-layer.ts";
export { type MapFormat, type MapFromCellsOptions, TileMap, type TileMapOptions } from "./core/tile-map.ts";
export { type ObjectAlignment, Tileset, type TilesetOptions, type TileSource } from "./core/tileset.ts";
export type { MapTileset, ResolvedTile } from "./core/tileset-list.ts";
export type { WangColor, WangSet } from "./core/wang.ts";
export { cellToGround, groundToCell } from "./grid/ground.ts";
export { mapFrame } from "./grid/map-frame.ts";
export type { LoadImageOptions, LoadOptions, LoadProgress, MapSource, ResourceReader } from "./io/options.ts";
export type { LoadWorldOptions } from "./io/world-options.ts";
export type { EncodeOptions, ResourceWriter, SaveOptions } from "./io/save/options.ts";
export { Camera, type CameraOptions } from "./render/camera.ts";
export type { FollowOptions } from "./render/camera-motion.ts";
export type { Overlay } from "./render/overlay.ts";
export type { PickedCell } from "./render/pick.ts";
export type { DrawOptions, DrawStats, Renderer, RendererOptions } from "./render/renderer.ts";
export { Sprite, type SpriteOptions, type SpritePicture } from "./render/sprite.ts";
export type { SpriteAnimation } from "./render/sprite-frames.ts";
export type { WorldEntry } from "./world/entry.ts";
export type { WorldEvents } from "./world/events.ts";
export type { World } from "./world/world.ts";
export * from "./objects/index.ts";
export type { MapLoader, MapLoaderOptions } from "./io/map-loader.ts";
