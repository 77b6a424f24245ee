export type { TypesOptions } from "./fresh-types.ts";
export { tilewright, type TilewrightPluginOptions } from "./plugin.ts";
