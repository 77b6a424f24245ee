import { loadMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { expect, test } from "vitest";
import { folderWith } from "../../test/support/folder.ts";

const classOf = (name, members) => ({
  type: "class",
  name,
  useAs: ["tile", "object"],
  members: Object.entries(members).map(([key, value]) => ({ name: key, type: "string", value })),
});
const set = (value, ...names) =>
  `<properties>${names.map((name) => `<property name="${name}" value="${value}"/>`).join("")}</properties>`;

test("a tile object reads its own values, its template's, its tile's, and then those of one class", async () => {
  const at = folderWith({
    "p.tiled-project": JSON.stringify({
      propertyTypes: [
        classOf("Wall", { solid: "true", d: "Wall" }),
        classOf("Door", { c: "Door", d: "Door" }),
      ],
    }),
    "t.tsx": `<tileset tilewidth="16" tileheight="16"><image source="t.png" width="16" height="16"/>
      <tile id="0" type="Wall">${set("tile", "a", "b", "c")}</tile></tileset>`,
    "t.tx": `<template><tileset firstgid="1" source="t.tsx"/><object type="Decor" gid="1">${set("template", "a", "b")}</object></template>`,
    "m.tmx": `<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
      <objectgroup name="O"><object id="1" gid="1" x="0" y="16"/><object id="2" gid="1" type="Door" x="16" y="16"/>
      <object id="3" gid="1" type="Decor" x="32" y="16"/><object id="4" template="t.tx" x="48" y="16">${set("own", "a")}</object></objectgroup></map>`,
  });
  const map = await loadMap(at("m.tmx"), { onWarning() {} });
  const { objects } = map.objectLayer("O");
  expect(objects.map(({ properties }) => properties.toJSON())).toEqual([
    { a: "tile", b: "tile", c: "tile", d: "Wall", solid: "true" },
    { a: "tile", b: "tile", c: "tile", d: "Door" },
    { a: "tile", b: "tile", c: "tile" },
    { a: "own", b: "template", c: "tile" },
  ]);
  const collision = createCollision(map);
  expect([8, 24, 40, 56].map((x) => collision.solidAt(x, 8))).toEqual([true, false, false, false]);
  objects[2].className = "";
  expect([objects[2].properties.get("d"), collision.solidAt(40, 8)]).toEqual(["Wall", true]);
});
