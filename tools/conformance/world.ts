import path from "node:path";
import { Camera, loadWorld } from "tilewright";
import type { ManifestEntry } from "./manifest.ts";

/** How a loaded world differs from what the manifest says of its maps, objects and frame. */
export async function checkWorld(file: string, entry: ManifestEntry): Promise<string[]> {
  const world = await loadWorld(file, { decodeImages: false, onWarning: () => undefined });
  const maps = await Promise.all(world.entries.map((each) => world.load(each)));
  const places = (list: { file: string; x: number; y: number }[] | undefined): string[] | undefined =>
    list?.map(({ file: name, x, y }) => `${path.posix.normalize(name)} at ${x}, ${y}`);
  const objects = maps
    .flatMap((map) => map.allLayers())
    .flatMap((layer) => (layer.type === "object" ? layer.objects : []));
  const frame = new Camera({ width: 0, height: 0 }).boundsOf(world);

  const facts: [what: string, actual: unknown, expected: unknown][] = [
    [
      "the list of maps",
      places(world.entries.map(({ name, x, y }) => ({ file: name, x, y }))),
      places(entry.maps),
    ],
    ["the number of objects", objects.length, entry.objects],
    ...(["x", "y", "width", "height"] as const).map((side): [string, unknown, unknown] => [
      `the frame's ${side}`,
      frame[side],
      entry.frame?.[side],
    ]),
  ];
  return facts
    .map(([what, actual, expected]) => [what, JSON.stringify(actual), JSON.stringify(expected)] as const)
    .filter(([, actual, expected]) => expected !== undefined && actual !== expected)
    .map(([what, actual, expected]) => `${what} is ${actual}, not ${expected}`);
}
