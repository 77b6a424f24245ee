import { defineConfig } from "vite";
import { sourceAliases } from "../tools/source-aliases.ts";

export default defineConfig({
  base: "./",
  logLevel: "warn",
  resolve: { alias: sourceAliases("browser") },
  build: {
    outDir: "../dist/editor",
    assetsDir: "",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    // One script, so that work can still be kept once the command has stopped.
    rolldownOptions: { output: { codeSplitting: false } },
  },
});
