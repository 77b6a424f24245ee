// Serves the front page: the games, which import the package from its source, the viewer and the editor.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { tilewright } from "tilewright/vite";
import { createServer, type Plugin } from "vite";
import { nodePlatform } from "../src/node/platform.ts";
import { serveEditor } from "../src/node/serve/edit-server.ts";
import { mediaTypeOf } from "../src/node/serve/local-server.ts";
import { sourceAliases } from "./source-aliases.ts";

const DEFAULT_PORT = 5180;
/** The packages that pages import. One that Vite found by itself, and late, would make it reload the page. */
const PACKAGES = [
  "@dimforge/rapier3d-compat",
  "@exodus/bytes/encoding.js",
  "@rgrove/parse-xml",
  "color-name",
  "encoding-sniffer/sniffer",
  "fflate",
  "fzstd",
  "matter-js",
  "pako",
  "phaser",
  "pixi.js",
  "poly-decomp-es",
  "re2js",
  "valibot",
];

const inRepository = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));
const root = nodePlatform.absolute(inRepository("examples"));

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a port from 0 to 65535.");
}

const command = new Command("npm start --")
  .option("--port <n>", `the port on 127.0.0.1 (default: ${DEFAULT_PORT}, or any free one)`, parsePort)
  .option("--no-open", "only print the URL")
  .parse();
const { port, open } = command.opts<{ port?: number; open: boolean }>();

/** The viewer as it is built, and a way in to the editor, which has a server of its own. */
const tools: Plugin = {
  name: "tools",
  configureServer({ middlewares }) {
    let editor: ReturnType<typeof serveEditor> | undefined;
    // A page's own links start from its folder, so its address must end in a slash.
    middlewares.use(({ url = "/" }, response, next) => {
      const [, folder, query = ""] = /^\/([\w-]+)(\?.*)?$/.exec(url) ?? [];
      if (folder === "viewer" || (folder && existsSync(`${root}/${folder}/index.html`)))
        response.writeHead(302, { location: `/${folder}/${query}` }).end();
      else next();
    });
    middlewares.use("/editor", (_request, response, next) => {
      editor ??= serveEditor(root, `${root}/town/town.json`, {});
      editor.then(({ url }) => response.writeHead(302, { location: url }).end(), next);
    });
    middlewares.use("/viewer", ({ url = "/" }, response, next) => {
      const name = path.basename(url.split("?")[0]!) || "index.html";
      readFile(inRepository(`dist/viewer/${name}`)).then(
        (body) => response.writeHead(200, { "content-type": mediaTypeOf(name) }).end(body),
        () => next(),
      );
    });
  },
};

const server = await createServer({
  configFile: false,
  root,
  appType: "mpa",
  logLevel: "warn",
  clearScreen: false,
  cacheDir: inRepository("node_modules/.vite-examples"),
  plugins: [tilewright(), tools],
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
console.error("Serving the games, the viewer and the editor. Press Ctrl+C to stop.");
