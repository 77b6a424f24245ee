import { expect, test } from "vitest";
import { isometricMap, PLANK_TILE, TERRACE_TILE, WALL_TILE } from "../../../test/support/actors.ts";
import { makeCanvas } from "../../../test/support/canvas.ts";
import { viewOf } from "../../grid/map-view.ts";
import { surfacesLike } from "../surface.ts";
import { ArtTable } from "../tile-art.ts";
import { outlineOf } from "./outline.ts";

test("tiles of one size have the outlines of their pixels, in which the steps of an edge don't count", () => {
  const map = isometricMap();
  const outlines = [PLANK_TILE, TERRACE_TILE, WALL_TILE].map((gid) =>
    outlineOf(new ArtTable(map).inCell(gid), viewOf(map), surfacesLike(makeCanvas())),
  );
  expect(outlines).toEqual([
    { rise: 0, hang: 0 },
    { rise: 0, hang: 32 },
    { rise: 32, hang: 0 },
  ]);
});
