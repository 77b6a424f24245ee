export { MapContainer, type PixiActor, type PixiActorOptions, type UpdateOptions } from "./map-container.ts";
