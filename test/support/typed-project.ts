import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { ROOT } from "./command.ts";
import { folderWith } from "./folder.ts";

export const classType = (name, members, useAs = ["property", "object", "tile"]) => ({
  type: "class",
  name,
  useAs,
  members,
});
export const enumType = (name, values, storageType = "string", valuesAsFlags = false) => ({
  type: "enum",
  name,
  values,
  storageType,
  valuesAsFlags,
});
export const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });

/** A Tiled project with every kind of member. */
export const GAME = {
  propertyTypes: [
    enumType("Lock", ["Red", "Green", "Blue"], "int", true),
    enumType("Element", ["Fire", "Ice"], "string", true),
    enumType("Facing", ["Left", "Right"]),
    enumType("Size", ["Small", "Large"], "int"),
    classType("Stats", [member("life", "int", 3), member("size", "int", 1, "Size")], ["property"]),
    classType("Coin", [member("value", "int", 1)], ["object"]),
    classType("Lava", [member("damage", "float", 0.5)], ["tile"]),
    classType("Marker", []),
    classType("Door", [
      member("locks", "int", 5, "Lock"),
      member("resists", "string", "", "Element"),
      member("facing", "string", "Left", "Facing"),
      member("stale", "string", "Up", "Facing"),
      member("stats", "class", { life: 9 }, "Stats"),
      member("gone", "class", { a: 1 }, "Deleted"),
      member("open", "bool", false),
      member("tint", "color", ""),
      member("sound", "file", "creak.ogg"),
      member("to", "object", 0),
      member("loot", "list", [{ type: "int", value: 1 }]),
    ]),
  ],
};

/** A folder in which the built package is installed. */
export function typedFolder(files) {
  const at = folderWith({ "package.json": { type: "module" }, ...files });
  mkdirSync(at("node_modules"));
  symlinkSync(ROOT, at("node_modules/tilewright"), "junction");
  for (const name of ["phaser", "tsx"])
    symlinkSync(`${ROOT}node_modules/${name}`, at(`node_modules/${name}`), "junction");
  return at;
}

/** What `tsc` has to say of some files of a folder. */
export function compile(at, ...files) {
  const flags =
    "--noEmit --strict --skipLibCheck --noUncheckedIndexedAccess --module nodenext --target es2023";
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [`${ROOT}node_modules/typescript/bin/tsc`, ...flags.split(" "), ...files],
    { cwd: at(), encoding: "utf8" },
  );
  return status === 0 ? "" : `${status}: ${stdout}${stderr}`;
}
