import { loadMap, type LoadOptions, loadWorld, TilewrightError } from "tilewright";
import { folderOf, type Loaded, type LoadRequest, nameOf } from "./loader.ts";

interface MapState {
  location: string;
  level?: string;
  world?: { name: string; files: string[]; choices: string[] };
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
export async function fetchMap({ signal, world: chosen, warnings }: LoadRequest): Promise<Loaded> {
  const state = (await (await get(apiUrl("map"), signal)).json()) as MapState;
  warnings.folder = folderOf(state.location);
  if (state.error !== undefined) throw new Error(state.error);
  const { level, world } = state;
  // The chosen world may have been renamed since.
  const name = world?.choices.find((each) => each === chosen) ?? world?.name;
  if (name === world?.name) for (const warning of state.warnings) warnings.add(warning);
  const options: LoadOptions = {
    signal,
    project: state.project,
    keepColumns: state.keepColumns,
    read: async (file, reading) =>
      new Uint8Array(await (await get(apiUrl("file", { location: file }), reading.signal)).arrayBuffer()),
    onWarning: ({ message }) => warnings.add(message),
  };
  const shown = await (world
    ? loadWorld(state.location, { ...options, world: name, files: world.files })
    : loadMap(state.location, { ...options, level }));
  const file = nameOf(state.location);
  return { shown, name: level ? `${file}: ${level}` : file };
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
