import path from "node:path";
import type { ResolvedConfig } from "vite";
import { badArgument, checkKeys, quote } from "../core/errors.ts";
import type { LoadOptions } from "../io/options.ts";
import { nodePlatform } from "../node/platform.ts";
import { writeTypes } from "../node/write-types.ts";

/** A file of types for the plugin to keep up to date. Its paths start from Vite's root. */
export interface TypesOptions {
  /** The `.tiled-project` or the LDtk project. */
  project: string;
  /** The `.ts` file to write. */
  output: string;
  /**
   * Promises that every map is loaded with the Tiled project, as imported maps are, so that no member of a class is
   * optional. Default: false.
   */
  defaults?: boolean | undefined;
}

/** One file of types, and the files that it is made from. */
export class FreshTypes {
  /** Every file that has been read for it. */
  readonly inputs = new Set<string>();
  readonly #options: TypesOptions;
  readonly #reading: Pick<LoadOptions, "root" | "limits">;
  #last: Promise<unknown> = Promise.resolve();

  constructor(options: TypesOptions, { root, limits }: LoadOptions) {
    if (typeof options?.project !== "string" || typeof options.output !== "string")
      throw badArgument(
        `The Vite plugin's types must be like { project: "game.tiled-project", output: "src/map-types.ts" }, not ${quote(options)}.`,
      );
    checkKeys("The Vite plugin's types", options, ["project", "output", "defaults"]);
    this.#options = options;
    this.#reading = { root, limits };
  }

  /** Writes the file if it is out of date. Calls take turns, so an older project never has the last word. */
  refresh({ root, logger }: ResolvedConfig, watch: (file: string) => void): Promise<unknown> {
    const { project, output, defaults } = this.#options;
    const write = (): Promise<unknown> =>
      writeTypes(path.resolve(root, project), path.resolve(root, output), {
        ...this.#reading,
        defaults,
        onWarning: ({ message }) => logger.warn(message),
        onRead: (location) => {
          const file = nodePlatform.absolute(location);
          this.inputs.add(file);
          watch(file);
        },
      });
    return (this.#last = this.#last.then(write, write));
  }
}
