import type { ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import { messageOf } from "../../core/errors.ts";
import { type LocalServer, type Route, sendBytes, sendJson, sendText, serveLocally } from "./local-server.ts";
import { WatchedMap, type WatchOptions } from "./watched-map.ts";

const PAGE_FOLDER = fileURLToPath(new URL("../../../dist/viewer", import.meta.url));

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

  const routes: Record<string, Route> = {
    async "GET /api/map"(_query, response) {
      const { files: _files, error, ...summary } = await map.reading;
      const { keepColumns } = options;
      sendJson(response, {
        ...summary,
        keepColumns,
        error: error === undefined ? undefined : messageOf(error),
      });
    },
    async "GET /api/file"(query, response) {
      const file =
        (await map.reading).files.get(query.get("location") ?? "") ?? "the map does not refer to this file.";
      if (typeof file === "string") sendText(response, 404, file);
      else sendBytes(response, file);
    },
    async "GET /api/changes"(_query, response) {
      listeners.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => listeners.delete(response)).write(": listening\n\n");
    },
  };

  try {
    const { error, warnings } = await map.reading;
    if (error !== undefined) throw error as Error;
    const server = await serveLocally({ pageFolder: PAGE_FOLDER, routes, usualPort: 5180, port });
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
