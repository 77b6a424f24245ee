import path from "node:path";
import type { Command } from "commander";
import { serveViewer } from "../node/serve/view-server.ts";
import { inspectArgument, loadOptionsOf, takeMapOrWorld, type WorldFlags } from "./map-argument.ts";
import { announce, type ServeFlags, takeServeFlags } from "./serving.ts";
import { say } from "./terminal.ts";

/** `tilewright view`. */
export function addViewCommand(program: Command): void {
  const command = program
    .command("view")
    .description("show a map or a world in the browser, and again whenever its files change");

  takeMapOrWorld(takeServeFlags(command, "5180")).action(
    async (location: string, flags: WorldFlags & ServeFlags) => {
      const { worlds } = await inspectArgument(location, flags);
      const { world, level, port } = flags;
      const { url, warnings } = await serveViewer(location, { ...loadOptionsOf(flags), world }, port);
      if (worlds.length > 1 && (world ?? level) === undefined)
        say(`The project has several worlds. To choose, add --world with one of: ${worlds.join(", ")}.`);
      for (const warning of warnings) say(`warning: ${warning}`);
      await announce(url, `Showing ${location}`, path.dirname(path.resolve(location)), flags);
    },
  );
}
