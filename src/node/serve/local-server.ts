import { randomBytes, timingSafeEqual } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { messageOf, TilewrightError } from "../../core/errors.ts";

/** Answers a request under `/api/` whose token has been checked. */
export type Route = (
  query: URLSearchParams,
  response: ServerResponse,
  request: IncomingMessage,
) => Promise<void>;

/** What to serve, and where. */
export interface LocalSite {
  /** A built page, in one flat folder. */
  readonly pageFolder: string;
  /** By method and path, such as `GET /api/file`. */
  readonly routes: Readonly<Record<string, Route>>;
  /** The port to try if none is given. If it is taken, any free one will do. */
  readonly usualPort: number;
  readonly port: number | undefined;
}

/** A running server. */
export interface LocalServer {
  /** The page's URL, with its token. */
  readonly url: string;
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
  "content-security-policy":
    "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' data:; frame-ancestors 'none'",
};

/**
 * Serves a built page, and an API, on loopback. Any web page that the user has open can send requests there, so
 * Host and Origin must be ours, and the API needs the token in the URL.
 */
export async function serveLocally({ pageFolder, routes, usualPort, port }: LocalSite): Promise<LocalServer> {
  const token = randomBytes(16).toString("hex");
  const pageFiles = await readdir(pageFolder);

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { host = "", origin } = request.headers;
    if (
      !/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) ||
      (origin !== undefined && origin !== `http://${host}`)
    ) {
      return sendText(response, 403, "This server answers only its own page.");
    }
    const url = new URL(request.url ?? "/", `http://${host}`);
    const route = routes[`${request.method} ${url.pathname}`];
    if (!route && request.method !== "GET" && request.method !== "HEAD")
      return sendText(response, 405, "That can't be done here.");
    if (route) {
      const given = Buffer.from(url.searchParams.get("token") ?? "");
      if (given.length === token.length && timingSafeEqual(given, Buffer.from(token)))
        return route(url.searchParams, response, request);
      return sendText(response, 401, "Open the whole URL that the command printed, with its token.");
    }
    const name = url.pathname === "/" ? "index.html" : url.pathname.slice(1);
    if (!pageFiles.includes(name)) return sendText(response, 404, "Not found.");
    const body = await readFile(path.join(pageFolder, name));
    response.writeHead(200, { "content-type": mediaTypeOf(name) }).end(body);
  };

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    answer(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : sendText(response, 500, messageOf(error)),
    );
  });
  await listen(server, port ?? usualPort).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(server, 0);
    const cause = error.code === "EADDRINUSE" ? "is in use" : `can't be used (${error.code})`;
    throw new TilewrightError(
      "unavailable",
      `Port ${port} ${cause}. Choose another with --port, or leave that out.`,
    );
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** The content type of one of a built page's files. */
export function mediaTypeOf(name: string): string {
  return `${TYPES[path.extname(name)] ?? "text/plain"}; charset=utf-8`;
}

/** Ends a response with a line of plain text. */
export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(text);
}

/** Ends a response with a value. */
export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
}

/** Ends a response with a file, which no browser will run or show. */
export function sendBytes(response: ServerResponse, bytes: Uint8Array): void {
  response.writeHead(200, { "content-type": "application/octet-stream" }).end(bytes);
}

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", resolve);
  });
}
