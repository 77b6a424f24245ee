import { defineConfig } from "vite";
import { sourceAliases } from "../tools/source-aliases.ts";

export default defineConfig({
  base: "./",
  logLevel: "warn",
  resolve: { alias: sourceAliases("browser") },
  // The server hands out one flat folder.
  build: { outDir: "../dist/viewer", assetsDir: "", emptyOutDir: true },
});
