import type { LoadImageOptions, LoadOptions } from "./options.ts";
import type { LoadWorldOptions } from "./world-options.ts";

// What each loader takes, so that a misspelt option is an error. A misspelt `root` would confine nothing.

export const IMAGE_OPTIONS: readonly (keyof LoadImageOptions)[] = [
  "read",
  "signal",
  "limits",
  "root",
  "allowNetwork",
];

const COMMON = [
  ...IMAGE_OPTIONS,
  "location",
  "images",
  "decodeImages",
  "project",
  "keepColumns",
  "links",
  "onProgress",
  "onWarning",
] as const;

export const MAP_OPTIONS: readonly (keyof LoadOptions)[] = [...COMMON, "level", "layers", "region"];

export const WORLD_OPTIONS: readonly (keyof LoadWorldOptions)[] = [...COMMON, "world", "files", "margin"];
