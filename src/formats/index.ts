export { isWritable, MAP_FORMATS } from "../core/map-formats.ts";
export { type FileKind, isWorldName, kindsByName } from "./kind/by-name.ts";
export { identifyFile } from "./kind/identify-file.ts";
