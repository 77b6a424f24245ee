// The library's messages are for programmers. These are the same in the editor's words.

const WORDS: Readonly<Record<string, string>> = {
  wangSets: "terrains",
  className: "class",
  gid: "tile",
  imageRect: "part of the picture",
  objectAlignment: "object alignment",
  renderSize: "tile size setting",
  fillMode: "fill mode",
  transformations: "allowed flips and turns",
  tileOrder: "order of tiles",
  offsetX: "horizontal offset",
  offsetY: "vertical offset",
  parallaxX: "horizontal parallax",
  parallaxY: "vertical parallax",
  parallaxOriginX: "parallax origin",
  parallaxOriginY: "parallax origin",
  repeatX: "horizontal repeat",
  repeatY: "vertical repeat",
  tintColor: "tint",
  backgroundColor: "background colour",
  blendMode: "blend mode",
  drawOrder: "draw order",
  tileWidth: "tile width",
  tileHeight: "tile height",
  "crop it (crop: true, or --crop)": "tick “Leave out tiles that lie outside this map”",
};

/** Quoted names, and words that are part of a path, are the user's own. */
const PARTS = new RegExp(
  String.raw`"(?:[^"\\]|\\.)*"|“[^”]*”|(?<![\w./-])(?:${Object.keys(WORDS).join("|").replaceAll(/[()]/g, "\\$&")})(?![\w/-]|\.\w)`,
  "g",
);

/** A message of the library's, with the names of fields and options as the editor shows them. */
export function inPlainWords(text: string): string {
  return text.replaceAll(PARTS, (part) => WORDS[part] ?? part);
}
