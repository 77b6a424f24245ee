import { expect, test } from "vitest";
import { fileFinder } from "../navigation/file-finder.ts";

test.for([
  ["its own path", "g/art/t.png", ["t.png", "g/art/t.png"], {}, "g/art/t.png"],
  ["a wrong case", "g/Art/T.png", ["g/art/t.png"], {}, "g/art/t.png"],
  ["the right case of two", "g/T.png", ["g/t.png", "g/T.png"], {}, "g/T.png"],
  ["neither of two wrong cases", "g/T.PNG", ["g/t.png", "g/T.png"], {}, undefined],
  ["a name as macOS spells it", "\u00e9.png", ["e\u0301.png"], {}, "e\u0301.png"],
  ["a file with no folder", "../art/t.png", ["m.tmx", "t.png"], { from: "m.tmx" }, "t.png"],
  ["a folder that has lost its parents", "C:/g/art/t.png", ["t.png", "art/t.png"], {}, "art/t.png"],
  ["nothing from another folder", "g/art/t.png", ["g/old/t.png", "old/t.png"], {}, undefined],
  ["nothing from a folder for a file beside the map", "t.png", ["m.tmx", "old/t.png"], {}, undefined],
  ["nothing from a folder whose name ends alike", "../smart/t.png", ["art/t.png"], {}, undefined],
  ["nothing from another game", "b/art/t.png", ["a/art/t.png"], {}, undefined],
  ["nothing for a folder that came without it", "art/t.png", ["t.png", "art/u.png"], {}, undefined],
  ["nothing from the map's folder", "old/m/t.png", ["m/m.tmx", "m/t.png"], { from: "m/m.tmx" }, undefined],
  ["nothing that may be another file", "a/t.png", ["t.png"], { rivals: ["b/t.png"] }, undefined],
  ["nothing that is another file", "a/t.png", ["t.png"], { rivals: ["t.png"] }, undefined],
  ["its own path in spite of rivals", "t.png", ["t.png"], { rivals: ["a/t.png"] }, "t.png"],
  ["what no rival needs", "a/t.png", ["t.png", "b/t.png"], { rivals: ["a/t.png", "b/t.png"] }, "t.png"],
])("finds %s", ([, wanted, paths, hints, expected]) => {
  expect(fileFinder(paths)(wanted, hints)).toBe(expected);
});
