import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { loadMap } from "tilewright";
import { expect, onTestFinished, test, vi } from "vitest";
import { png, TILESET, tmx } from "../../test/support/files.ts";
import { folderWith } from "../../test/support/folder.ts";

test("a path in the wrong letter case is warned of on a disk that ignores case", async () => {
  const at = folderWith({
    "art/tiles.png": png(64, 64),
    "right.tmx": tmx(TILESET.replace("tiles.png", "art/tiles.png")),
    "file.tmx": tmx(TILESET.replace("tiles.png", "art/Tiles.png")),
    "folder.tmx": tmx(TILESET.replace("tiles.png", "Art/tiles.png")),
  });
  // Such a disk answers to any spelling, and lists the one that it has.
  const { stat } = fs;
  const spy = vi
    .spyOn(fs, "stat")
    .mockImplementation((file) =>
      stat(file.startsWith(at()) ? at(file.slice(at().length).toLowerCase()) : file),
    );
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });

  const warnings = [];
  for (const name of ["right.tmx", "file.tmx", "folder.tmx"])
    await loadMap(at(name), { onWarning: ({ code, file }) => warnings.push([code, file]) });
  expect(spy).toHaveBeenCalledWith(at("art/Tiles.png"));
  expect(warnings).toEqual([
    ["path-case", at("art/Tiles.png")],
    ["path-case", at("Art/tiles.png")],
  ]);
});
