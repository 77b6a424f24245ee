import { fileURLToPath } from "node:url";

/** Points the package's own entry points at its source, so that pages and tests can import them as users do. */
export function sourceAliases(platform: "browser" | "node"): { find: RegExp; replacement: string }[] {
  const entries = {
    tilewright: platform === "node" ? "node/package-root.ts" : "index.ts",
    "tilewright/webgl": "render/webgl/index.ts",
    "tilewright/canvas": "render/canvas/index.ts",
    "tilewright/pixi": "render/pixi/index.ts",
    "tilewright/phaser": "phaser/index.ts",
    "tilewright/light": "light/index.ts",
    "tilewright/debug": "debug/index.ts",
    "tilewright/edit": "edit/index.ts",
    "tilewright/project": "project/index.ts",
    "tilewright/formats": "formats/index.ts",
    "tilewright/collision": "collision/index.ts",
    "tilewright/matter": "physics/matter/index.ts",
    "tilewright/rapier2d": "physics/rapier2d/index.ts",
    "tilewright/rapier3d": "physics/rapier3d/index.ts",
    "tilewright/vite": "vite/index.ts",
    "tilewright/node": "node/index.ts",
  };
  return Object.entries(entries).map(([name, file]) => ({
    find: new RegExp(`^${name}$`),
    replacement: fileURLToPath(new URL(`../src/${file}`, import.meta.url)),
  }));
}
