import { TileLayer } from "tilewright";
import { expect, test } from "vitest";

test("a value tells its type, and a new value keeps the old type where it fits", () => {
  const { properties } = new TileLayer("L", {
    properties: { hp: 3, speed: 1.5, loot: ["key", { gold: 2 }] },
  });
  properties
    .setTyped("glow", { type: "color", value: "#ff0000" })
    .set("glow", "#00ff00")
    .set("speed", 2)
    .set("hp", 2.5);
  expect([...properties].map(([name, { type }]) => `${name} ${type}`)).toEqual([
    "hp float",
    "speed float",
    "loot list",
    "glow color",
  ]);
  expect(properties.toJSON()).toEqual({ hp: 2.5, speed: 2, loot: ["key", { gold: 2 }], glow: "#00ff00" });
  expect([properties.delete("hp"), properties.has("hp")]).toEqual([true, false]);
});

test("any name is only a name", () => {
  const { properties } = new TileLayer("L");
  expect(properties.get("constructor")).toBeUndefined();
  properties.set("__proto__", { polluted: true });
  expect(JSON.stringify(properties)).toBe('{"__proto__":{"polluted":true}}');
  expect(properties.toJSON().polluted).toBeUndefined();
});

test("types are kept down through classes and lists", () => {
  const { properties } = new TileLayer("L", { properties: { boss: { speed: 1.5 } } });
  properties.setTyped("boss", { ...properties.getTyped("boss"), customType: "Enemy" });
  properties.setTyped("doors", { type: "list", value: [{ type: "object", value: 4 }] });
  properties.set("boss", { speed: 2 }).set("doors", [5, 6]);
  const boss = properties.getTyped("boss");
  expect([boss.customType, boss.value.getTyped("speed").type]).toEqual(["Enemy", "float"]);
  expect(properties.getTyped("doors").value).toMatchObject([
    { type: "object", value: 5 },
    { type: "object", value: 6 },
  ]);
});
