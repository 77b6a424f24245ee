import { spawn } from "node:child_process";
import type { Command } from "commander";
import { nodePlatform } from "../node/platform.ts";
import { isInside } from "../node/find-file.ts";
import { type MapFlags, numberFlag } from "./map-argument.ts";
import { say } from "./terminal.ts";

/** The flags of a command that serves a page. */
export interface ServeFlags extends MapFlags {
  port?: number;
  open: boolean;
}

/** Gives a command the flags for serving a page. `usual` says which port it takes unasked. */
export function takeServeFlags(command: Command, usual: string): Command {
  const isPort = (port: number): boolean => Number.isInteger(port) && port >= 0 && port <= 65535;
  return command
    .option(
      "--port <n>",
      `the port on 127.0.0.1 (default: ${usual}, or any free one)`,
      numberFlag("a port from 0 to 65535", isPort),
    )
    .option("--no-open", "only print the URL");
}

/** Prints a page's URL, and opens it unless the flags say not to. */
export async function announce(url: string, doing: string, folder: string, flags: ServeFlags): Promise<void> {
  const project =
    flags.project === undefined && (await nodePlatform.findProject!(`${folder}/map`, flags.root));
  if (project && !isInside(folder, project))
    say(`${project} lies outside the folder. To use its classes, name it with --project.`);
  console.log(url);
  say(`${doing}. Press Ctrl+C to stop.`);
  if (!flags.open) return;
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [opener = "xdg-open", ...before] = openers[process.platform] ?? [];
  spawn(opener, [...before, url], { stdio: "ignore", detached: true })
    .on("error", () => say("No browser could be started; open the URL above."))
    .unref();
}
