import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import type { Platform } from "../io/platform.ts";
import { type GenerateOptions, generateTypes } from "../project/types/generate.ts";
import { HEADER } from "../project/types/print.ts";
import { planWrite, replaceFiles } from "./atomic-write.ts";
import { nodePlatform } from "./platform.ts";

/** How to write types. */
export interface WriteTypesOptions extends Omit<GenerateOptions, "typesOnly"> {
  /** Hears of each file that is tried, even if the reading fails. */
  onRead?: (file: string) => void;
  /** Whether only to find out if the file is up to date. */
  dryRun?: boolean | undefined;
}

/** Brings a file of a project's types up to date, and tells whether it was out of date. It replaces no other file. */
export async function writeTypes(
  project: string,
  output: string,
  { onRead, dryRun, ...options }: WriteTypesOptions,
): Promise<boolean> {
  if (!/\.[cm]?ts$/.test(output))
    throw badArgument(`The name of a file of types must end in .ts, and ${quote(output)} does not.`);
  const platform: Platform = {
    ...nodePlatform,
    createReader(setup) {
      const read = nodePlatform.createReader(setup);
      return (location, reading) => {
        onRead?.(location);
        return read(location, reading);
      };
    },
  };
  const typesOnly = /\.d\.[cm]?ts$/.test(output);
  const text = await generateTypes(platform, project, { ...options, typesOnly });
  const write = await planWrite(nodePlatform.absolute(output), Buffer.from(text));
  // Git may have checked it out with other line ends.
  const old = new TextDecoder().decode(write.old).replaceAll("\r\n", "\n");
  if (old === text) return false;
  if (old !== "" && !old.startsWith(HEADER))
    throw new TilewrightError(
      "conflict",
      "This file was not written by `tilewright types`, so it is left as it is. Choose another name, or delete it.",
      { file: write.location },
    );
  if (!dryRun) await replaceFiles([write]);
  return true;
}
