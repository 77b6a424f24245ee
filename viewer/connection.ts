import { loadMap, type LoadOptions, loadWorld, TilewrightError } from "tilewright";
import type { Loaded } from "./loader.ts";

interface MapState {
  location: string;
  level?: string;
  world?: { name: string; files: string[] };
  project?: string;
  keepColumns?: boolean;
  error?: string;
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

/** Loads the map, or opens the world, that the command is serving. */
export async function fetchMap(signal: AbortSignal): Promise<Loaded> {
  const state = (await (await get(apiUrl("map"), signal)).json()) as MapState;
  // The panel is narrow, and the user knows where the map is.
  const folder = state.location.replace(/[^/]*$/, "");
  const shorten = (message: string): string => (folder === "/" ? message : message.replaceAll(folder, ""));
  if (state.error !== undefined) throw new Error(shorten(state.error));
  const warnings = new Set(state.warnings);
  const options: LoadOptions = {
    signal,
    project: state.project,
    keepColumns: state.keepColumns,
    read: async (file, reading) =>
      new Uint8Array(await (await get(apiUrl("file", { location: file }), reading.signal)).arrayBuffer()),
    onWarning: (warning) => warnings.add(warning.message),
  };
  const { level, world } = state;
  const shown = await (world
    ? loadWorld(state.location, { ...options, world: world.name, files: world.files })
    : loadMap(state.location, { ...options, level }));
  const file = state.location.slice(folder.length);
  return { shown, name: level ? `${file}: ${level}` : file, warnings: Array.from(warnings, shorten) };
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
