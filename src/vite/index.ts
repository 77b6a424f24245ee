export { tilewright, type TilewrightPluginOptions } from "./plugin.ts";
