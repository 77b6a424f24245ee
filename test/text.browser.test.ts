import { loadMap } from "tilewright";
import { expect, test } from "vitest";

const layered = (name) =>
  `{"tileWidth":1,"tileHeight":1,"mapWidth":1,"mapHeight":1,"tilesetSrc":"a","layers":[{"name":"${name}","data":[0]}]}`;
const xml = (name) =>
  `<?xml version="1.0" encoding="Shift_JIS"?><map width="1" height="1" tilewidth="1" tileheight="1"><group name="${name}"/></map>`;

test.for([
  ["“Île”", `// Typed.\n${layered("\x93\xcele\x94")}`],
  ["地面", xml("\x92\x6e\x96\xca")],
])("a page reads %s from a legacy encoding", async ([name, file]) => {
  const bytes = Uint8Array.from(file, (char) => char.charCodeAt(0));
  const map = await loadMap(bytes, { images: { a: new OffscreenCanvas(1, 1) } });
  expect(map.layers[0].name).toBe(name);
});
