import { zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { crc32 } from "../../src/formats/tiled/checksums.ts";
import { blocks, CLEAR, pngOf, RED } from "../support/canvas.ts";
import { csvLayer, load, TILESET, tmx } from "../support/files.ts";
import { BACK_ENDS, drawOnce } from "../support/picture.ts";

const ascii = (text) => [...new TextEncoder().encode(text)];
const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function withChunk(png, type, data) {
  const body = [...ascii(type), ...data];
  return Uint8Array.from([
    ...png.subarray(0, 33),
    ...word(data.length),
    ...body,
    ...word(crc32(Uint8Array.from(body))),
    ...png.subarray(33),
  ]);
}

/** The smallest profile that a decoder honours: sRGB's primaries, with linear curves. */
function linearProfile() {
  const xyz = (...values) => [
    ...ascii("XYZ "),
    ...word(0),
    ...values.flatMap((value) => word(Math.round(value * 65536))),
  ];
  const curve = [...ascii("curv"), ...word(0), ...word(0)];
  const tags = Object.entries({
    rXYZ: xyz(0.436, 0.222, 0.014),
    gXYZ: xyz(0.385, 0.717, 0.097),
    bXYZ: xyz(0.143, 0.061, 0.714),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let end = 132 + tags.length * 12;
  const table = tags.flatMap(([name, data]) => [
    ...ascii(name),
    ...word((end += data.length) - data.length),
    ...word(data.length),
  ]);
  const header = new Uint8Array(128);
  header.set([...word(end), ...word(0), ...word(0x02000000), ...ascii("mntrRGB XYZ ")]);
  header.set(ascii("acsp"), 36);
  header.set(xyz(0.9642, 1, 0.8249).slice(8), 68);
  return Uint8Array.from([...header, ...word(tags.length), ...table, ...tags.flatMap(([, data]) => data)]);
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const draw = async (files, tileset = TILESET) => {
    const { map, warnings } = await load({ "map.tmx": tmx(tileset + csvLayer("1,0,0,0")), ...files });
    expect(warnings).toEqual([]);
    return drawOnce(backEnd, map);
  };

  test.for([
    ["gAMA", word(100000)],
    ["cHRM", [31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600].flatMap(word)],
    ["iCCP", [...ascii("linear"), 0, 0, ...zlibSync(linearProfile())]],
  ])("a PNG with a %s chunk is decoded with no colour conversion", async ([type, data]) => {
    const picture = await draw({ "tiles.png": withChunk(pngOf(blocks([["#804020"]], 16)), type, data) });
    expect(picture.at(8, 8)).toBe("#804020");
  });

  test("an image can be embedded, or a data URL", async () => {
    const url = blocks([[RED]], 16).toDataURL("image/png");
    const embedded = `<image format="png"><data encoding="base64">\n  ${url.split(",")[1]}\n</data></image>`;
    for (const image of [embedded, `<image source="${url}"/>`]) {
      expect((await draw({}, TILESET.replace(/<image.*\/>/, image))).colors()).toEqual([CLEAR, RED]);
    }
  });

  test.for(["image/jpeg", "image/webp"])("%s is read", async (type) => {
    const bytes = Uint8Array.from(
      atob(
        blocks([["#808080"]], 16)
          .toDataURL(type)
          .split(",")[1],
      ),
      (char) => char.charCodeAt(0),
    );
    const [red] = (await draw({ "tiles.png": bytes })).rgba(8, 8);
    expect(Math.abs(red - 128)).toBeLessThan(3);
  });

  test.for(['width="16" height="16"', 'viewBox="0 0 16 16" width="100%"'])(
    "SVG with %s is read",
    async (size) => {
      const svg = `<!--${" ".repeat(2000)}--><svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="16" height="16" fill="red"/></svg>`;
      expect((await draw({ "tiles.png": svg })).at(8, 8)).toBe(RED);
    },
  );
});
