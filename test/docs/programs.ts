// A page's code fails if it has not ended after 30 s, so code for Node must close its servers and sockets.

import { readdirSync, readFileSync } from "node:fs";
import { ROOT } from "../support/command.ts";

/** The pages that a newcomer copies from. Their code gets no help: it must import and declare all that it uses. */
const WHOLE = [
  "README.md",
  "docs/getting-started.md",
  "docs/vite.md",
  "docs/server.md",
  "docs/phaser.md",
  "docs/phaser-physics.md",
  "docs/three.md",
  "docs/react.md",
];

/** What the other pages' code may take as given, with its type. `givens.js` makes each. */
const GIVENS = {
  map: "TileMap",
  town: "TileMap",
  ruin: "TileMap",
  east: "TileMap",
  west: "TileMap",
  gid: "number",
  hero: "Sprite",
  sprite: "Sprite",
  camera: "Camera",
  renderer: "Renderer",
  canvas: "HTMLCanvasElement",
  context: "CanvasRenderingContext2D",
  image: "MapImage",
  collision: "Collision",
  spawner: "Spawner",
  time: "number",
  elapsed: "number",
};

/** Declares the givens, and passes on the exports that pages use without importing them again and again. */
export const GIVEN_TYPES = `
  import type { Camera, MapImage, Renderer, Spawner, Sprite, TileMap } from "tilewright";
  import type { Collision } from "tilewright/collision";
  export * from "tilewright";
  export * from "tilewright/collision";
  export * from "tilewright/webgl";
  export * from "tilewright/canvas";
  ${Object.entries(GIVENS)
    .map(([name, type]) => `export declare const ${name}: ${type};`)
    .join("\n")}`;

const COMMON = [
  "Camera",
  "createCanvasRenderer",
  "createCollision",
  "createWebGLRenderer",
  "findObject",
  "findObjects",
  "findPath",
  "loadMap",
  "saveMap",
];
const IMPORT = /^import (.*?) from (".*?");.*\n/gm;

/**
 * Each page's `ts` and `tsx` blocks as programs, by name. A block sees what those before it declare, unless it begins by
 * importing another engine. After `ts`, `node` marks a block that runs only there, and `config` one that is only compiled.
 */
export function programsOf() {
  const pages = readdirSync(`${ROOT}docs`).filter((name) => name.endsWith(".md"));
  return new Map(["README.md", ...pages.map((name) => `docs/${name}`)].flatMap((page) => programsIn(page)));
}

/** The programs of one page. `ending` is one more block for each, with which a test can reach what they declare. */
export function programsIn(page, ending) {
  const text = readFileSync(ROOT + page, "utf8").replaceAll("\r", "");
  const blocks = new Map();
  let part = 1;
  for (const [, kind, code] of text.matchAll(/^```tsx? ?(\w*)\n([^]*?)^```/gm)) {
    if (/^import (?:\* as )?[A-Z]/.test(code)) part++;
    const name = `${page.replace(/^docs\/|\.md$/g, "")}-${part}.${kind || "browser"}`;
    blocks.set(name, [...(blocks.get(name) ?? []), code]);
  }
  return Array.from(blocks, ([name, code]) => [
    name,
    join(ending ? [...code, ending] : code, !WHOLE.includes(page)),
  ]);
}

function join(blocks, helped) {
  const imports = new Map();
  for (const [, clause, from] of blocks.join("").matchAll(IMPORT)) {
    const names = clause.startsWith("{")
      ? clause
          .slice(1, -1)
          .split(",")
          .map((name) => `{ ${name.trim()} }`)
      : [clause];
    for (const name of names) if (!imports.has(name)) imports.set(name, from);
  }
  const bodies = blocks.map((block) => block.replace(IMPORT, ""));
  const used = helped
    ? [...Object.keys(GIVENS), ...COMMON].filter((name) => new RegExp(`\\b${name}\\b`).test(bodies.join("")))
    : [];
  for (const name of used) if (!imports.has(`{ ${name} }`)) imports.set(`{ ${name} }`, '"./givens.js"');
  const head = Array.from(imports, ([clause, from]) => `import ${clause} from ${from};\n`).join("");
  // An empty scope comes first, so that a block can declare a name that is also given.
  const scopes = helped ? ["", ...bodies] : bodies;
  return `${head}${scopes.join("{\n")}${"}\n".repeat(scopes.length - 1)}export {};\n`;
}
