import { type Fields, isFields } from "../../source.ts";
import { numberIn, versionNumber, type Writing } from "./writing.ts";

/** The version that a file of ours states if it had none: the format has not changed its number since. */
const VERSION = "1.10";

/** The keys that {@link versionsOf} and {@link editorSettingsOf} take care of. */
export const HEADER_KEYS = ["version", "tiledversion", "editorsettings"];

/** The versions that a map's or tileset's file states. They stay as they were, so that saving changes no more than it must. */
export function versionsOf(retained: Fields | undefined, { dialect }: Writing): Fields {
  const { version, tiledversion } = retained ?? {};
  if (dialect === "binary") return { version, tiledversion };
  // Other readers tell the JSON from before 1.2, with its other form of properties, by its version.
  const outdated = version === undefined || (dialect === "json" && versionNumber(version) < 102);
  return { version: outdated ? VERSION : version, tiledversion };
}

/** The settings that Tiled keeps in a file. The place that it exports to is a path, and so follows the file. */
export function editorSettingsOf(retained: Fields | undefined, writing: Writing): unknown {
  const settings = retained?.editorsettings;
  if (!isFields(settings)) return settings;
  const { chunksize, export: exported } = settings;
  const target = isFields(exported) && typeof exported.target === "string" ? exported.target : "";
  const location = target && writing.context.locate(target, writing.tileset);
  return {
    ...settings,
    chunksize: isFields(chunksize)
      ? Object.assign({ width: 0 }, chunksize, {
          width: numberIn(chunksize, "width"),
          height: numberIn(chunksize, "height"),
        })
      : chunksize,
    export: location
      ? Object.assign({ target }, exported, { target: writing.context.refer(location, target) })
      : exported,
  };
}
