import path from "node:path";
import type { Command } from "commander";
import { serveViewer } from "../node/serve/view-server.ts";
import { inspectArgument, loadOptionsOf, takeMapOrWorld, type WorldFlags } from "./map-argument.ts";
import { announce, type ServeFlags, takeServeFlags } from "./serving.ts";
import { say } from "./terminal.ts";

const HELP = `
Drag or use the arrow keys to pan. Scroll, pinch or press + and - to zoom; 1 is
actual size, and 0 fits the map. Switches show layers (marks in red, and an
IntGrid's colours), the grid, chunks, objects, colliders and counters, and a
view from above or as diamonds. World chooses among an LDtk project's worlds.
Without WebGL2, the page draws with Canvas2D.

Warnings lists missing images, and a world's unreadable maps, whose places are
outlined in red. A reload keeps the camera and the switches, and a broken file
leaves the last good map under the error.

If the default port is taken, any free one is used. The server follows the
editor's rules for the map's folder, and serves only the files that the map
needs. The default project is looked for within that folder.

Dropped files stay in the browser. Of a dropped folder, a world opens first, and
the other maps are under Map. A path such as ../art/grass.png matches a dropped
folder "art" or one above it, but no folder of another name. It matches a loose
grass.png unless a grass.png from another folder is needed too. Drop a missing
or damaged file afterwards to add it.`;

/** `tilewright view`. */
export function addViewCommand(program: Command): void {
  const command = program
    .command("view")
    .description("show a map or a world in the browser, and again whenever its files change")
    .addHelpText("after", HELP);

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
