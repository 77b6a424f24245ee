import { spawn } from "node:child_process";
import type { Command } from "commander";
import { serveViewer } from "../node/view-server.ts";
import {
  inspectArgument,
  loadOptionsOf,
  numberFlag,
  takeMapOrWorld,
  type WorldFlags,
} from "./map-argument.ts";
import { say } from "./terminal.ts";

interface ViewFlags extends WorldFlags {
  port?: number;
  open: boolean;
}

/** `tilewright view`. */
export function addViewCommand(program: Command): void {
  const isPort = (port: number): boolean => Number.isInteger(port) && port >= 0 && port <= 65535;
  const command = program
    .command("view")
    .description("show a map or a world in the browser, and again whenever its files change")
    .option(
      "--port <n>",
      "the port on 127.0.0.1 (default: 5180, or any free one)",
      numberFlag("a port from 0 to 65535", isPort),
    )
    .option("--no-open", "only print the URL");

  takeMapOrWorld(command).action(async (location: string, flags: ViewFlags) => {
    const { worlds } = await inspectArgument(location, flags);
    const { world, level, port } = flags;
    const { url, warnings } = await serveViewer(location, { ...loadOptionsOf(flags), world }, port);
    if (worlds.length > 1 && (world ?? level) === undefined)
      say(`The project has several worlds. To choose, add --world with one of: ${worlds.join(", ")}.`);
    for (const warning of warnings) say(`warning: ${warning}`);
    console.log(url);
    say(`Showing ${location}. Press Ctrl+C to stop.`);
    if (flags.open) openInBrowser(url);
  });
}

function openInBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [opener = "xdg-open", ...before] = openers[process.platform] ?? [];
  spawn(opener, [...before, url], { stdio: "ignore", detached: true })
    .on("error", () => say("No browser could be started; open the URL above."))
    .unref();
}
