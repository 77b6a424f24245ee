import { expect, test } from "vitest";
import { defaultsOf } from "./value-keys.ts";
import { valueSchema } from "./value-schemas.ts";

test.each(["map", "tileset", "tile", "object", "tile layer", "object layer", "image layer", "group layer"])(
  "a patch can hold every field of a %s",
  (kind) => {
    const fields = [...defaultsOf(kind).keys()];
    expect(fields).toContain("className");
    expect(fields.filter((field) => !valueSchema(kind, field))).toEqual([]);
  },
);
