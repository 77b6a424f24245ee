import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { build, type Rolldown } from "vite";
import { sourceAliases } from "../source-aliases.ts";

/** A page being served on loopback. */
export interface ServedPage {
  url: string;
  close(): void;
}

/** Bundles a script as a user's build would, and returns its files by name. The first is `main.js`. */
export async function bundle(entry: string): Promise<Map<string, string>> {
  const { output } = (await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: sourceAliases("browser") },
    build: {
      write: false,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: entry,
        output: { entryFileNames: "main.js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  })) as Rolldown.RolldownOutput;
  return new Map(output.flatMap((file) => (file.type === "chunk" ? [[file.fileName, file.code]] : [])));
}

/** Serves a page that runs a script, and under `/files/` the contents of a folder. */
export async function servePage(entry: string, folder?: string): Promise<ServedPage> {
  const scripts = await bundle(entry);
  const contentOf = async (name: string): Promise<[type: string, body: string | Uint8Array]> => {
    if (name === "")
      return [
        "text/html",
        '<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>',
      ];
    if (scripts.has(name)) return ["text/javascript", scripts.get(name)!];
    const relative = path.normalize(name.replace(/^files\//, ""));
    if (folder === undefined || !name.startsWith("files/") || relative.startsWith(".."))
      throw new Error("Not served.");
    return ["application/octet-stream", await readFile(path.join(folder, relative))];
  };

  const server = createServer((request, response) => {
    // Isolation gives the page a finer clock.
    const isolated = {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    };
    contentOf(decodeURIComponent(new URL(request.url!, "http://127.0.0.1").pathname.slice(1))).then(
      ([type, body]) => response.writeHead(200, { "content-type": type, ...isolated }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
