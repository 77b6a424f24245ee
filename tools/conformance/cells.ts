import { createHash } from "node:crypto";
import { mapFrame, type TileLayer, type TileMap } from "tilewright";
import type { ManifestEntry } from "./manifest.ts";

const TYPES = { tile: "tilelayer", object: "objectgroup", image: "imagelayer", group: "group" };

/** How a loaded map differs from what the manifest says of its layers, cells, objects and frame. */
export function checkModel(map: TileMap, entry: ManifestEntry): string[] {
  const problems: string[] = [];
  const expect = (what: string, actual: () => unknown, expected: unknown): void => {
    if (expected !== undefined && actual() !== expected)
      problems.push(`${what} is ${JSON.stringify(actual())}, not ${JSON.stringify(expected)}`);
  };
  const layers = map.allLayers();
  expect("the number of layers", () => layers.length, entry.layers?.length);
  expect(
    "the number of objects",
    () => layers.reduce((sum, layer) => sum + (layer.type === "object" ? layer.objects.length : 0), 0),
    entry.objects,
  );
  for (const side of ["x", "y", "width", "height"] as const)
    expect(`the frame's ${side}`, () => mapFrame(map)[side], entry.frame?.[side]);

  layers.forEach((layer, index) => {
    const listed = entry.layers?.[index];
    expect(`layer ${index}'s name`, () => layer.name, listed?.name);
    expect(`layer ${index}'s type`, () => TYPES[layer.type], listed?.type);
    if (layer.type === "object")
      expect(`layer ${index}'s number of objects`, () => layer.objects.length, listed?.objects);
    if (layer.type !== "tile") return;
    expect(`layer ${index}'s number of cells`, () => cellsOf(layer).length, listed?.nonEmptyCells);
    expect(`layer ${index}'s hash`, () => sha256(layer.read()), listed?.sha256);
    expect(
      `layer ${index}'s hash`,
      () =>
        sha256(
          Uint32Array.from(
            cellsOf(layer)
              .toSorted((a, b) => a[1] - b[1] || a[0] - b[0])
              .flat(),
          ),
        ),
      listed?.cellsSha256,
    );
  });
  return problems;
}

function cellsOf(layer: TileLayer): [col: number, row: number, gid: number][] {
  const cells: [number, number, number][] = [];
  layer.forEach((gid, col, row) => cells.push([col, row, gid]));
  return cells;
}

function sha256(words: Uint32Array): string {
  return createHash("sha256").update(words).digest("hex");
}
