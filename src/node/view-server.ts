import type { ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import { messageOf } from "../core/errors.ts";
import { type ApiHandler, type LocalServer, sendText, serveLocally } from "./local-server.ts";
import { WatchedMap, type WatchOptions } from "./watched-map.ts";

const PAGE_FOLDER = fileURLToPath(new URL("../../dist/viewer", import.meta.url));

/** Serves the viewer on one map or world. It hands out only the files that the map needed, and throws if the map can't be read. */
export async function serveViewer(
  location: string,
  options: WatchOptions,
  port?: number,
): Promise<LocalServer & { warnings: readonly string[] }> {
  const map = new WatchedMap(location, options);
  const listeners = new Set<ServerResponse>();
  map.onChange = () => {
    for (const listener of listeners) listener.write("data: change\n\n");
  };

  const api: ApiHandler = async (url, response) => {
    const { files, error, ...summary } = await map.snapshot;
    if (url.pathname === "/api/map") {
      const body = {
        ...summary,
        keepColumns: options.keepColumns,
        error: error === undefined ? undefined : messageOf(error),
      };
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    } else if (url.pathname === "/api/file") {
      const file =
        files.get(url.searchParams.get("location") ?? "") ?? "the map does not refer to this file.";
      if (typeof file === "string") sendText(response, 404, file);
      else response.writeHead(200, { "content-type": "application/octet-stream" }).end(file);
    } else if (url.pathname === "/api/changes") {
      listeners.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => listeners.delete(response)).write(": listening\n\n");
    } else {
      sendText(response, 404, "Not found.");
    }
  };

  try {
    const { error, warnings } = await map.snapshot;
    if (error !== undefined) throw error as Error;
    const server = await serveLocally(PAGE_FOLDER, api, port);
    return {
      url: server.url,
      warnings,
      close() {
        map.close();
        return server.close();
      },
    };
  } catch (error) {
    map.close();
    throw error;
  }
}
