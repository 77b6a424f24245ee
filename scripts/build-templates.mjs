// Builds dist/templates, from which `tilewright new` copies: the templates, with the town and the hero of the examples.

import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

/** What the templates take from the examples. */
export const ART = {
  map: "examples/town/town.json",
  sheet: "examples/town/village.png",
  hero: "examples/common/hero.png",
};

/** Needs the library built, which turns the town into a Tiled map. */
export async function buildTemplates(root) {
  const library = pathToFileURL(path.join(root, "dist/node/package-root.js"));
  const { cellToGround, loadMap, ObjectLayer, saveMap } = await import(library.href);
  const inCommon = (name) => path.join(root, "dist/templates/common", name);
  cpSync(path.join(root, "templates"), path.join(root, "dist/templates"), { recursive: true });
  cpSync(path.join(root, ART.hero), inCommon("src/hero.png"));
  cpSync(path.join(root, ART.sheet), inCommon("maps/village.png"));

  // Read as if it lay beside the copy of its sheet, so that it names that one.
  const map = await loadMap(JSON.parse(readFileSync(path.join(root, ART.map), "utf8")), {
    location: inCommon("maps/town.json"),
    decodeImages: false,
  });
  // The cells' data is the story of the example.
  const objects = map.tileLayer("Objects");
  for (const { col, row } of Array.from(objects.allData())) objects.setData(col, row, undefined);
  const start = { name: "start", shape: "point", ...cellToGround(map, 14, 12) };
  map.addLayer(new ObjectLayer("Places")).addObject(start);
  map.tilesets[0].tileset.location = inCommon("maps/village.tsx");
  await saveMap(map, inCommon("maps/town.tmx"), { encoding: "csv" });
}
