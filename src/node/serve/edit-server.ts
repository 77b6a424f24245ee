import type { IncomingMessage, ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import { TilewrightError } from "../../core/errors.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { crc32 } from "../../formats/tiled/checksums.ts";
import type { LoadOptions } from "../../io/options.ts";
import { EditedFolder } from "./edited-folder.ts";
import { listFolder } from "./listing.ts";
import { type LocalServer, type Route, sendBytes, sendJson, sendText, serveLocally } from "./local-server.ts";

const PAGE_FOLDER = fileURLToPath(new URL("../../../dist/editor", import.meta.url));
const STATUS: Partial<Record<TilewrightError["code"], number>> = {
  "not-found": 404,
  forbidden: 403,
  limit: 413,
};

/** Serves the editor on a folder, whose path is absolute, and has it open `first` if that is given. */
export function serveEditor(
  folder: string,
  first: string | undefined,
  options: LoadOptions,
  port?: number,
): Promise<LocalServer> {
  const edited = new EditedFolder(folder, options);
  const { project, keepColumns, level } = options;
  const routes: Record<string, Route> = {
    "GET /api/folder": async (_query, response) =>
      sendJson(response, { folder, first, level, project, keepColumns, files: await listFolder(folder) }),

    async "GET /api/file"(query, response) {
      const map = query.get("for");
      const opened = map === null ? undefined : { location: map, level: query.get("level") ?? undefined };
      const { bytes, stamp } = await edited.read(query.get("location") ?? "", opened);
      sendBytes(response.setHeader("x-stamp", stamp), bytes);
    },

    async "PUT /api/file"(query, response, request) {
      const stamp = await edited.write(
        query.get("location") ?? "",
        await bodyOf(request),
        query.get("stamp") ?? "",
      );
      if (stamp === undefined) sendText(response, 412, "The file has changed on disk.");
      else sendJson(response, stamp);
    },

    async "GET /api/writable"(query, response) {
      await edited.checkWrite(query.get("location") ?? "");
      sendJson(response, true);
    },

    async "POST /api/stamps"(_query, response, request) {
      const locations = (await bodyOf(request)).toString().split("\0");
      const stamps = [];
      for (const location of locations) stamps.push(await edited.stamp(location));
      sendJson(response, stamps);
    },
  };
  // The browser keeps unsaved work by port, so each folder has its own, which is the same each time.
  const usualPort = 5200 + (crc32(new TextEncoder().encode(folder)) % 700);
  const guarded = Object.entries(routes).map(([name, route]) => [name, withErrors(route)] as const);
  return serveLocally({ pageFolder: PAGE_FOLDER, routes: Object.fromEntries(guarded), usualPort, port });
}

function withErrors(route: Route): Route {
  return (query, response: ServerResponse, request) =>
    route(query, response, request).catch((error: unknown) => {
      if (!(error instanceof TilewrightError)) throw error;
      sendText(response, STATUS[error.code] ?? 422, error.reason);
    });
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of request as AsyncIterable<Buffer>) {
    if ((size += part.length) <= DEFAULT_LIMITS.fileBytes) parts.push(part);
  }
  if (size > DEFAULT_LIMITS.fileBytes)
    throw new TilewrightError("limit", "It is over 256 MiB, and so could not be opened again.");
  return Buffer.concat(parts);
}
