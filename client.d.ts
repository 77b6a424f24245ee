// The types of the maps that the Vite plugin imports. Add "tilewright/client" to `types` in tsconfig.json.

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
