import { encodeMap, loadMap } from "tilewright";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folder.ts";

test("a .twmap keeps the defaults of a class that shares its name with an enum", async () => {
  const propertyTypes = [
    { name: "Key", type: "class", useAs: ["map"], members: [{ name: "v", type: "int", value: 1 }] },
    { name: "Key", type: "enum", storageType: "string", values: ["A"] },
  ];
  const at = folderWith({
    "a.tiled-project": JSON.stringify({ propertyTypes }),
    "a.tmx": '<map class="Key" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>',
  });
  const again = await loadMap(await encodeMap(await loadMap(at("a.tmx"))));
  expect(again.properties.toJSON()).toEqual({ v: 1 });
});
