import { tilewright } from "tilewright/vite";
import { defineConfig } from "vite";

export default defineConfig({
  // Lets code import maps, and swaps a saved map into the running game.
  plugins: [tilewright()],
  // The built game works in any folder of a web server.
  base: "./",
});
