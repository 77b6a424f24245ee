// Serves a folder of example pages, which import the package from its source. See docs/development.md.

import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { createServer } from "vite";
import { sourceAliases } from "./source-aliases.ts";

const DEFAULT_PORT = 5180;
/** The packages that pages import. One that Vite found by itself, and late, would make it reload the page. */
const PACKAGES = ["@rgrove/parse-xml", "fflate", "fzstd", "poly-decomp-es", "valibot"];

const inRepository = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a port from 0 to 65535.");
}

const command = new Command("serve")
  .argument("<folder>", "a folder in examples/ that has an index.html")
  .option("--port <n>", `the port on 127.0.0.1 (default: ${DEFAULT_PORT}, or any free one)`, parsePort)
  .option("--no-open", "only print the URL")
  .parse();
const { port, open } = command.opts<{ port?: number; open: boolean }>();
const folder = command.args[0]!;
const root = path.resolve(folder);
if (!(root + path.sep).startsWith(inRepository("examples/")) || !existsSync(path.join(root, "index.html")))
  command.error(`error: ${folder} is not a folder in examples/ that has an index.html.`);

const server = await createServer({
  configFile: false,
  root,
  appType: "mpa",
  logLevel: "warn",
  clearScreen: false,
  cacheDir: inRepository("node_modules/.vite-examples"),
  resolve: { alias: sourceAliases("browser") },
  optimizeDeps: { noDiscovery: true, include: PACKAGES },
  server: {
    host: "127.0.0.1",
    port: port ?? DEFAULT_PORT,
    strictPort: port !== undefined,
    open,
    cors: false,
    fs: { strict: true, allow: ["examples", "src", "node_modules"].map(inRepository) },
  },
});
await server.listen().catch((error: Error) => command.error(`error: ${error.message}`));
console.log(server.resolvedUrls!.local[0]);
console.error(`Serving ${folder}. Press Ctrl+C to stop.`);
