import { Tileset } from "tilewright";

const BODY = `
...oooo...
..ohhhho..
.ohhhhhho.
.ohhsssso.
.ohssosoo.
.ohssssso.
..oossoo..
.orrrrrro.
osoccccoso
osoccccoso
.ooccccoo.`;
const LEGS = ["..obboboo.\n..obboboo.\n..ooooooo.", "..obbobbo.\n.obbo.obbo\n.oooo.oooo"];
const COLORS: Record<string, string> = {
  o: "#1b1b2a",
  h: "#7a4324",
  s: "#f6c9a0",
  r: "#e4473f",
  c: "#3f86c6",
  b: "#3a3550",
};

/** The size of a frame, in pixels. */
export const HERO = { width: 10, height: 14 };

/** The character that Play drops into a map: tile 0 stands, and tile 1 strides. */
export function drawHero(): Tileset {
  const canvas = new OffscreenCanvas(HERO.width * LEGS.length, HERO.height);
  const context = canvas.getContext("2d")!;
  LEGS.forEach((legs, frame) => {
    `${BODY}\n${legs}`
      .trim()
      .split("\n")
      .forEach((line, y) => {
        line.split("").forEach((char, x) => {
          context.fillStyle = COLORS[char] ?? "transparent";
          context.fillRect(frame * HERO.width + x, y, 1, 1);
        });
      });
  });
  return new Tileset({ image: canvas, tileWidth: HERO.width, tileHeight: HERO.height });
}
