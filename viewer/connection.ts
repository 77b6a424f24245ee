import { loadMap, type TileMap, TilewrightError } from "tilewright";

interface MapState {
  location: string;
  project?: string;
  keepColumns?: boolean;
  error?: string;
  warnings: string[];
}

/** A map as it is on disk now. */
export interface Loaded {
  map: TileMap;
  warnings: string[];
}

function apiUrl(route: string, parameters: Record<string, string> = {}): string {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  return `/api/${route}?${new URLSearchParams({ ...parameters, token })}`;
}

async function get(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (response.ok) return response;
  throw new TilewrightError(response.status === 404 ? "not-found" : "unreadable", await response.text());
}

/** Loads the map that the command is serving. */
export async function fetchMap(signal: AbortSignal): Promise<Loaded> {
  const state = (await (await get(apiUrl("map"), signal)).json()) as MapState;
  // The panel is narrow, and the user knows where the map is.
  const folder = state.location.replace(/[^/]*$/, "");
  const shorten = (message: string): string => (folder === "/" ? message : message.replaceAll(folder, ""));
  if (state.error !== undefined) throw new Error(shorten(state.error));
  const warnings = new Set(state.warnings);
  const map = await loadMap(state.location, {
    signal,
    project: state.project,
    keepColumns: state.keepColumns,
    read: async (file) =>
      new Uint8Array(await (await get(apiUrl("file", { location: file }), signal)).arrayBuffer()),
    onWarning: (warning) => warnings.add(warning.message),
  });
  return { map, warnings: Array.from(warnings, shorten) };
}

/** Calls back when a file of the map changes, and when the command stops. */
export function watchServer(onChange: () => void, onStop: () => void): void {
  const changes = new EventSource(apiUrl("changes"));
  changes.addEventListener("message", onChange);
  changes.addEventListener("open", () => {
    changes.addEventListener("error", () => {
      changes.close();
      onStop();
    });
  });
}
