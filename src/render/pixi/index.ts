export {
  MapContainer,
  type PixiActor,
  type PixiActorOptions,
  type PixiUpdateOptions,
} from "./map-container.ts";
