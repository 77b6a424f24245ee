// The types of the maps and tilesets that the Vite plugin imports. Add "tilewright/client" to `types` in tsconfig.json.

declare module "*.tmx" {
  const load: import("tilewright").MapLoader;
  export default load;
}

declare module "*.tmj" {
  const load: import("tilewright").MapLoader;
  export default load;
}

declare module "*.twmap" {
  const load: import("tilewright").MapLoader;
  export default load;
}

declare module "*?map" {
  const load: import("tilewright").MapLoader;
  export default load;
}

declare module "*&map" {
  const load: import("tilewright").MapLoader;
  export default load;
}

declare module "*.tsj" {
  const load: (
    options?: Omit<import("tilewright").MapLoaderOptions, "saved">,
  ) => Promise<import("tilewright").Tileset>;
  export default load;
}

declare module "*?tileset" {
  const load: (
    options?: Omit<import("tilewright").MapLoaderOptions, "saved">,
  ) => Promise<import("tilewright").Tileset>;
  export default load;
}
