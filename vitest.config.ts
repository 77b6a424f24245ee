import { availableParallelism } from "node:os";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import type { ProjectConfig } from "vitest/node";
import { SlowFirst } from "./test/support/slow-first.ts";
import { firefoxProvider } from "./tools/browser/firefox.ts";
import { browserSetup } from "./tools/browser/launch.ts";
import { sourceAliases } from "./tools/source-aliases.ts";

const shared = {
  // Importing the library again for each file would take longer than most of them do.
  isolate: false,
  setupFiles: ["test/support/seed.ts"],
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

const inFirefox = { ...shared, globalSetup: "test/firefox/install.ts" };

const inPage = {
  resolve: { alias: sourceAliases("browser") },
  // Found late, these would make Vite reload the page in mid-test.
  optimizeDeps: {
    include: [
      "valibot",
      "fflate",
      "pako",
      "fzstd",
      "@rgrove/parse-xml",
      "fast-check",
      "pixi.js",
      "phaser",
      "phaser3",
      "three",
      "react",
      "react-dom/client",
      "poly-decomp-es",
      "color-name",
      "jsonc-parser/lib/esm/main.js",
      "re2js",
      "@exodus/bytes/encoding.js",
      "encoding-sniffer/sniffer",
    ],
    exclude: ["@napi-rs/canvas"],
  },
};

/** The tests that work a whole page with a pointer and keys. They take as long as all the rest. */
const PAGES = [
  "test/editor/*.test.ts",
  "test/viewer.test.ts",
  "test/games*.test.ts",
  "test/docs/guides.test.ts",
];

/** The drawing tests that Firefox runs as a smoke test, on each of `BACK_ENDS`. Before a release it runs the rest too. */
const FIREFOX_SMOKE =
  "test/drawing/{tiles,layers,objects,images,sprites,overview,aseprite,turned.browser}.test.ts";

export default defineConfig(async ({ mode }) => {
  const atFullLength = mode === "release";
  const { options: launchOptions } = await browserSetup(atFullLength ? "full" : "light");
  const inChromium = (name: string, include: string[]): ProjectConfig => ({
    ...shared,
    name,
    include,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({ launchOptions }),
      instances: [{ browser: "chromium" }],
    },
  });
  return {
    test: {
      provide: { atFullLength, launchOptions },
      // The default leaves a core free, which is half of a small machine.
      maxWorkers: Math.max(2, availableParallelism() - 1),
      sequence: { sequencer: SlowFirst },
      projects: [
        {
          resolve: { alias: sourceAliases("node") },
          test: {
            ...shared,
            name: "node",
            include: ["src/**/*.test.ts", "test/**/*.test.ts"],
            exclude: ["**/*.browser.test.ts", "test/firefox/**", ...PAGES],
          },
        },
        { resolve: { alias: sourceAliases("node") }, test: { ...shared, name: "pages", include: PAGES } },
        // The drawing tests run on Skia in Node, and here on each other back end.
        { ...inPage, test: inChromium("chromium", ["test/drawing/*.test.ts", "test/**/*.browser.test.ts"]) },
        {
          ...inPage,
          resolve: { alias: [...inPage.resolve.alias, { find: /^phaser$/, replacement: "phaser3" }] },
          test: inChromium("phaser3", ["test/phaser/*.browser.test.ts"]),
        },
        {
          ...inPage,
          test: {
            ...inFirefox,
            name: "firefox",
            include: [
              atFullLength ? "test/drawing/*.test.ts" : FIREFOX_SMOKE,
              "test/phaser/drawing.browser.test.ts",
            ],
            // It expects a translucent grey to be read back as Chromium rounds it, and Firefox gives one level less.
            exclude: ["test/drawing/canvas.test.ts"],
            browser: {
              enabled: true,
              headless: true,
              screenshotFailures: false,
              provider: firefoxProvider,
              instances: [{ browser: "firefox" }],
            },
          },
        },
        {
          resolve: { alias: sourceAliases("node") },
          test: { ...inFirefox, name: "firefox-pages", include: ["test/firefox/*.test.ts"] },
        },
      ],
    },
  };
});
