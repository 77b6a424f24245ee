import { realpath, stat } from "node:fs/promises";
import path from "node:path";
import type { Command } from "commander";
import { TilewrightError } from "../core/errors.ts";
import { nodePlatform } from "../node/platform.ts";
import { isInside } from "../node/find-file.ts";
import { serveEditor } from "../node/serve/edit-server.ts";
import { loadOptionsOf, takeReadFlags } from "./map-argument.ts";
import { announce, type ServeFlags, takeServeFlags } from "./serving.ts";

const HELP = `
The default project is looked for within the folder that is edited.`;

/** `tilewright edit`. */
export function addEditCommand(program: Command): void {
  const command = program
    .command("edit")
    .description("open the editor on a folder of maps, or on one map and its folder")
    .addHelpText("after", HELP)
    .argument("[place]", "a folder or a map", ".");

  takeReadFlags(takeServeFlags(command, "one that goes with the folder")).action(
    async (place: string, flags: ServeFlags) => {
      const file = await realpath(place).catch(() => {
        throw new TilewrightError(
          "not-found",
          "There is no such folder or map. To start a map, name its folder.",
          { file: place },
        );
      });
      const isMap = !(await stat(file)).isDirectory();
      const folder = nodePlatform.absolute(isMap ? path.dirname(file) : file);
      if (
        flags.root !== undefined &&
        !isInside(await realpath(flags.root).catch(() => path.resolve(flags.root!)), folder)
      )
        throw new TilewrightError("forbidden", `It lies outside the root, ${path.resolve(flags.root)}.`, {
          file: place,
        });
      const project = flags.project && nodePlatform.absolute(flags.project);
      const first = isMap ? nodePlatform.absolute(file) : undefined;
      const { url } = await serveEditor(folder, first, { ...loadOptionsOf(flags), project }, flags.port);
      await announce(url, `Editing ${folder}`, folder, flags);
    },
  );
}
